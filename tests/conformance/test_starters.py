"""Each starter is built with its real compiler, by the commands that it prints, and checked."""

import json
import os
import re
import shlex
import subprocess
import sys
from itertools import product

import pytest

from sorry_rules import (
    Card,
    initial_state,
    outcomes,
    parse_rules,
    parse_state,
    state_from_json,
    state_to_json,
)
from sorry_rules.conformance import corpus
from sorry_rules.conformance.adapter.starter import STARTERS
from sorry_rules.core.rulebook import meanings
from sorry_rules.core.rules import OPTIONS
from sorry_rules.samples import seatings
from tests.commands import run
from tests.schemas import valid

pytestmark = pytest.mark.slow

MESSAGE = 'no "pawn" \\ \n\t\xe9\U0001f3b2'
LITERAL = json.dumps(MESSAGE, ensure_ascii=False)  # all five languages read this as MESSAGE

# For the top of `outcomes`: a 12 fails, and an 8 gives the position back, with every field set.
MIRRORS = {
    "python": f"""
    if card == "12":
        raise ValueError({LITERAL})
    if card == "8":
        won = [color for color, squares in position.pawns.items() if set(squares) == {{"home"}}]
        return [Board(position.pawns, position.turn, position.saved, won)]
""",
    "js": f"""
  if (card === "12") throw new RangeError({LITERAL});
  if (card === "8") {{
    const {{ pawns, turn, saved }} = position;
    const winners = Object.keys(pawns).filter((c) => pawns[c].every((s) => s === "home"));
    return [{{ pawns, turn, saved, winners }}];
  }}
""",
    "java": f"""
        if (card == Card.TWELVE) throw new IllegalStateException({LITERAL});
        if (card == Card.EIGHT) {{
            Board same = position.board();
            same.turn = position.turn;
            same.saved = position.saved;
            same.winners = new ArrayList<>(same.pawns.keySet());
            same.winners.removeIf(c -> !same.pawns.get(c).stream().allMatch(Square.HOME::equals));
            return List.of(same);
        }}
""",
    "cpp": f"""
    if (card == Card::Twelve) throw std::out_of_range({LITERAL});
    if (card == Card::Eight) {{
        std::vector<Color> won;
        for (const auto& [color, squares] : position.pawns) {{
            if (squares == std::vector(squares.size(), Square::home())) won.push_back(color);
        }}
        return {{Board{{position.pawns, position.turn, position.saved, won}}}};
    }}
""",
    "rust": f"""
    assert!(card != Card::Twelve, {LITERAL});
    if card == Card::Eight {{
        let mut same = position.board();
        let mut won = position.pawns.clone();
        won.retain(|_, squares| squares.iter().all(|&square| square == Square::Home));
        same.turn = Some(position.turn);
        same.saved = Some(position.saved.clone());
        same.winners = Some(won.into_keys().collect());
        return Ok(vec![same]);
    }}
""",
}

# Real rules: a 3 or a 5, for a player who has no pawn on the track and no saved card.
IN_SAFETY = """
        List<Square> own = position.pawns.get(position.turn);
        boolean offTrack = own.stream().noneMatch(square -> square.kind == Square.Kind.TRACK);
        boolean plain = offTrack && !position.saved.contains(position.turn);
        if ((card == Card.THREE || card == Card.FIVE) && plain) {
            List<Board> boards = new ArrayList<>();
            for (List<Square> squares : position.pawns.values()) {
                if (squares.stream().allMatch(Square.HOME::equals)) return boards;
            }
            for (int pawn = 0; pawn < own.size(); pawn++) {
                int reach = own.get(pawn).number + card.number;
                Square target = reach == 6 ? Square.HOME : Square.safe(reach);
                if (own.get(pawn).kind != Square.Kind.SAFE || reach > 6) continue;
                if (reach < 6 && own.contains(target)) continue;
                boards.add(position.board());
                boards.get(boards.size() - 1).pawns.get(position.turn).set(pawn, target);
            }
            if (boards.isEmpty()) boards.add(position.board());
            List<Color> seats = new ArrayList<>(position.pawns.keySet());
            Color next = seats.get((seats.indexOf(position.turn) + 1) % seats.size());
            for (Board board : boards) {
                boolean won = board.pawns.get(position.turn).stream().allMatch(Square.HOME::equals);
                board.turn = won ? position.turn : next;
                board.saved = position.saved;
                board.winners = won ? List.of(position.turn) : List.of();
            }
            return boards;
        }
"""

# The oldest versions that the manual promises, and no warning.
STRICT = {
    "JDK_JAVAC_OPTIONS": "--release 11 -Xlint:all -Werror",
    "RUSTFLAGS": "-D warnings",
    "CARGO_TARGET_DIR": "target",
}


def uncommented(text, after):
    """Removes the comment marks from the paragraph below the line that ends with `after`."""
    top, optional, rest = re.split(rf"(?s)(?<={re.escape(after)}\n)(.*?\n\n)", text)
    return top + re.sub(r"(?m)^( *)(//|#) ", r"\1", optional) + rest


class Built:
    """A starter in `folder`, built. `code` goes at the top of its function."""

    def __init__(self, lang, folder, code="", *, limited=False):
        self.folder = folder
        printed = run("adapter", "--lang", lang, folder).stdout
        _, *build, check = re.findall(r"^    (.*)", printed, re.MULTILINE)
        self.command = shlex.split(check.removeprefix("sorry-rules check -- "))
        if code:
            self._fill_in(folder / STARTERS[lang].file, code)
        if limited:
            path = folder / STARTERS[lang].file
            text = uncommented(path.read_text(encoding="utf-8"), "engine supports.")
            path.write_text(text, encoding="utf-8")
        for command in build:
            done = subprocess.run(
                command,
                shell=True,
                cwd=folder,
                env=os.environ | STRICT,
                capture_output=True,
                text=True,
                check=False,
            )
            assert done.returncode == 0, done.stderr
            assert "warning" not in done.stderr

    @staticmethod
    def _fill_in(path, code):
        """Also removes the comment marks from the optional deck and opening."""
        text = path.read_text(encoding="utf-8")
        text = uncommented(text, "game begins.")
        text = re.sub(r"(?m)^(?=.* A worked case)", lambda _: code, text)
        path.write_text(text, encoding="utf-8")

    def check(self, *flags, status=0):
        args = ["check", "--json", *flags, "--", *self.command]
        return json.loads(run(*args, status=status, in_child=True, cwd=self.folder).stdout)

    def replies(self, lines):
        text = "".join(line + "\n" for line in lines)
        output = subprocess.check_output(self.command, input=text.encode(), cwd=self.folder)
        return [json.loads(line) for line in output.splitlines()]

    def answers(self, cases):
        requests = (
            {"op": "outcomes", "id": id, "state": state_to_json(state), "card": str(card)}
            for id, (state, card) in enumerate(cases)
        )
        replies = self.replies(map(json.dumps, requests))
        assert [reply["id"] for reply in replies] == list(range(len(cases)))
        return replies


@pytest.fixture(scope="module", params=STARTERS)
def untouched(request, tmp_path_factory):
    return Built(request.param, tmp_path_factory.mktemp("untouched"))


@pytest.fixture(scope="module", params=STARTERS)
def mirror(request, tmp_path_factory):
    return Built(request.param, tmp_path_factory.mktemp("mirror"), MIRRORS[request.param])


@pytest.fixture(scope="module")
def positions():
    return list(dict.fromkeys(state_from_json(case["state"]) for case in corpus("family")))


def whole(state):
    data = state_to_json(state)
    fields = {name: data[name] for name in ("pawns", "turn", "saved")}
    return fields | {"winners": list(map(str, state.winners))}


def pawns_in(boards):
    return sorted(sorted((c, sorted(map(str, s))) for c, s in b["pawns"].items()) for b in boards)


@pytest.mark.parametrize("flags", [[], ["--rules", "modern+teams"]])
def test_an_untouched_starter_is_partial(untouched, flags):
    report = untouched.check(*flags)
    assert (report["engine"], report["verdict"], report["findings"]) == ("my-engine", "partial", [])


def test_the_worked_case_is_right_wherever_it_answers(untouched, positions):
    texts = (text.replace(":N", ":2") for option in OPTIONS.values() for text in meanings(option))
    options = ["", *(f"+{text}" for text in texts)]
    presets = ["classic", "family", "modern"]
    rule_sets = {parse_rules("".join(parts)) for parts in product(presets, options)}
    rule_sets |= {parse_rules(f"{rules}+teams") for rules in rule_sets if not rules.teams}
    openings = [initial_state(s, rules=rules) for rules in rule_sets for s in seatings(rules)]
    states = [state.replace(turn=color) for state in openings for color in state.players]
    states.append(parse_state("red=start blue=start saved=red rules=modern+keep-sorry"))
    cases = [*product([*states, *positions], [Card.ONE]), *product(states[:20], Card)]
    answered = 0
    for (state, card), reply in zip(cases, untouched.answers(cases), strict=True):
        if "unsupported" not in reply:
            answered += 1
            right = map(state_to_json, outcomes(state, card))
            assert pawns_in(reply["outcomes"]) == pawns_in(right), state
    assert 1000 < answered < len(cases)


def test_any_json_is_read_and_the_id_comes_back(untouched):
    ids = [7, 2**40, MESSAGE + "/\b\f\r\x01\u20ac"]
    extra = [-1.5e-30, 0, True, False, None, {}, [], {"a": [[]]}]
    requests = [{"later": extra, "id": id, "op": "try"} for id in ids]
    lines = [json.dumps(each, separators=(" ,\t", " : ")).replace("/", "\\/") for each in requests]
    lines += ["", *(json.dumps(each, ensure_ascii=False) + "\r" for each in requests)]
    replies = untouched.replies(lines)
    assert [reply["id"] for reply in replies] == ids * 2
    assert all(reply["unsupported"] for reply in replies)


def test_hello_has_only_the_name_and_the_rules_at_first(untouched):
    (hello,) = untouched.replies(['{"op": "hello", "protocol": 1}'])
    assert valid("reply", hello) == {"name": "my-engine", "rules": "classic"}


def test_the_commented_deck_and_opening_are_those_of_the_classic_game(mirror):
    (hello,) = mirror.replies(['{"op": "hello", "protocol": 1}'])
    assert hello["deck"] == {str(card): 5 if card is Card.ONE else 4 for card in Card}
    assert hello["opening"] == {"pawns": {"red": ["start"] * 4, "yellow": ["start"] * 4}}


def test_every_field_of_a_board_comes_through(mirror, positions):
    assert any(state.winners for state in positions)
    assert any(whole(state)["saved"] for state in positions)
    replies = mirror.answers([(state, Card.EIGHT) for state in positions])
    for state, reply in zip(positions, replies, strict=True):
        (board,) = reply["outcomes"]
        board["pawns"] = {c: list(map(str, squares)) for c, squares in board["pawns"].items()}
        assert board == whole(state)


def test_an_exception_is_an_error_reply_and_the_engine_goes_on(mirror):
    state = initial_state(2, rules="classic")
    failed, after = mirror.answers([(state, Card.TWELVE), (state, Card.ONE)])
    assert MESSAGE in failed["error"]
    if mirror.command != ["./adapter"]:  # a C++ exception does not know where it was thrown
        assert re.search(r"(?i)engine\.\w+(:|, line )\d+", failed["error"])
    assert len(valid("reply", after)["outcomes"]) == 1


def test_a_filled_in_starter_has_its_whole_outcomes_checked(tmp_path):
    java = Built("java", tmp_path / "right", IN_SAFETY)
    report = java.check("--rules", "family")
    assert (report["verdict"], report["findings"]) == ("partial", [])
    assert not {"turn", "saved", "exact-home"}.intersection(report["untested"])
    state = parse_state("red=safe3,home,home,home blue=7 saved=blue rules=family")
    (reply,) = java.answers([(state, Card.THREE)])
    assert reply["outcomes"] == [whole(after) for after in outcomes(state, 3)]
    assert reply["outcomes"][0]["winners"] == ["red"]

    wrong = Built("java", tmp_path / "wrong", IN_SAFETY.replace(": next", ": position.turn"))
    blamed = {finding["rule"] for finding in wrong.check(status=1)["findings"]}
    assert blamed in ({"turn-order"}, {"draw-again"})


def test_the_python_starter_is_typed(tmp_path):
    run("adapter", "--lang", "python", tmp_path)
    mypy = [sys.executable, "-m", "mypy", "--strict", "."]
    assert subprocess.run(mypy, cwd=tmp_path, check=False).returncode == 0


def test_the_rust_starter_builds_without_cargo(tmp_path):
    run("adapter", "--lang", "rust", tmp_path)
    rustc = ["rustc", "--edition", "2021", "-o", "adapter", "src/main.rs"]
    subprocess.run(rustc, cwd=tmp_path, check=True)
    hello = subprocess.check_output([tmp_path / "adapter"], input=b'{"op": "hello"}\n')
    assert json.loads(hello)["rules"] == "classic"


@pytest.mark.parametrize("lang", STARTERS)
def test_the_file_to_edit_declares_seats_and_cards(lang, tmp_path):
    (hello,) = Built(lang, tmp_path, limited=True).replies(['{"op": "hello", "protocol": 1}'])
    assert (hello["seats"], hello["cards"]) == ([["red", "yellow"]], ["1", "2"])


def test_the_python_starter_does_not_hide_a_module_called_game(tmp_path, monkeypatch):
    (tmp_path / "game.py").write_text("WHY = 'my own game'", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    code = "    import game\n    raise Unsupported(game.WHY)\n"
    (reply,) = Built("python", tmp_path / "starter", code).answers([(initial_state(), Card.ONE)])
    assert reply["unsupported"] == "my own game"
