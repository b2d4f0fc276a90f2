"""The format `app`, held to `mark`, `why_illegal` and `apply`."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from sorry_rules import Card, apply, legal_moves, parse_move
from sorry_rules.puzzles import generate, mark, puzzles_to_app
from tests.puzzles.examples import ALL, MOVES, WIN, made
from tests.schemas import valid


def app(puzzle):
    return json.loads(puzzles_to_app([puzzle]))


def answers_to(puzzle):
    """Right and wrong answers, as the lists of texts that `mark` and the format both take."""
    solution = list(map(str, puzzle.solution))
    if puzzle.kind == "cards":
        cards = list(map(str, puzzle.cards))
        wrong = [[*cards[:1], str(card)] for card in Card if card not in puzzle.cards]
        return [cards, cards[1:], [*cards, str(puzzle.chance)], [*cards, "1/2"], *wrong]
    if puzzle.kind == "legal":
        return [["legal"], ["illegal"], ["illegal", puzzle.rule or "slide"], ["illegal", "bump"]]
    if puzzle.kind == "moves":
        return [solution, solution[::-1], ["12:0-0"]]
    answers, own, state = [], [], puzzle.state
    for move in puzzle.solution:  # every move at each of the solver's turns
        if move.player == puzzle.state.turn:
            answers += [[*own, str(each)] for each in legal_moves(state, move.card)]
            own.append(str(move))
        state = apply(state, move)
    return answers


@pytest.mark.slow
def test_a_javascript_program_marks_answers_as_we_do(tmp_path):
    counts = {"moves": 10, "win": 3, "best": 3, "goal": 12, "cards": 10, "legal": 20}
    pack = [*ALL, *(p for kind, count in counts.items() for p in generate(kind, count, seed=1))]
    pack += generate("goal", 3, depth=3, seed=1)
    (tmp_path / "pack.jsonl").write_text(puzzles_to_app(pack), encoding="ascii")
    asked = [(puzzle, answer) for puzzle in pack for answer in answers_to(puzzle)]
    done = subprocess.run(
        ["node", Path(__file__).with_name("mark_answers.mjs"), tmp_path / "pack.jsonl"],
        input="".join(json.dumps({"id": p.id, "answer": answer}) + "\n" for p, answer in asked),
        capture_output=True,
        text=True,
        check=True,
    )
    verdicts = list(map(json.loads, done.stdout.splitlines()))
    assert [each["correct"] for each in verdicts] == [mark(p, a).correct for p, a in asked]
    assert all(each["message"] for each in verdicts)
    assert 100 < sum(each["correct"] for each in verdicts) < len(verdicts) - 100


@pytest.mark.parametrize("puzzle", ALL, ids=lambda puzzle: puzzle.id)
def test_a_line_has_its_schema_and_its_hops_lead_where_the_moves_do(puzzle):
    data = valid("app", app(puzzle))
    valid("board", data["board"])
    for choice in data["turns"][0]["choices"]:
        state, places = puzzle.state, list(data["turns"][0]["places"])
        for frame in choice["line"]:
            state = apply(state, parse_move(state, frame["move"]))
            for hop in frame["hops"]:
                places[hop["pawn"]] = hop["path"][-1]
            assert places == frame["places"]
            drawn = [
                (p["color"], at.split("/")[-1]) for p, at in zip(data["pawns"], places, strict=True)
            ]
            assert sorted(drawn) == sorted(
                (c, str(s)) for c in state.players for s in state.pawns(c)
            )


def refusal(data, steps, source, target):
    said = steps["refusals"][data["turns"][0]["places"].index(source)]
    special = (each["message"] for each in said.get("special", []) if target in each["places"])
    return said.get("stuck") or next(special, said["usual"])


def test_a_wrong_click_is_not_told_where_the_pawn_could_go():
    data = app(WIN)
    steps = data["turns"][0]["steps"]
    for target in [*map(str, range(7)), "55", "58", "red/safe1", "red/home"]:
        assert refusal(data, steps, "57", target) == "The 10 cannot take that pawn there."
    assert "turns into its own Safety zone" in refusal(data, steps, "57", "7")
    assert refusal(data, steps, "20", "30") == "That pawn is yellow's."
    assert steps["no_pass"] == "This card can be used, so you cannot pass."


def test_a_part_that_no_other_pawn_can_complete_is_told_so():
    data = app(made("moves", "red=safe1,safe3,home,home yellow=", 7))
    steps = data["turns"][0]["steps"]
    left = "That leaves 4 steps, which no other pawn can use."
    assert refusal(data, steps, "red/safe1", "red/safe4") == left
    assert refusal(data, steps, "red/safe1", "red/safe3").endswith("Pawn A is in the way of B.")


def test_a_later_turn_has_hints_for_its_own_board():
    first, second = (turn["hints"] for turn in app(WIN)["turns"])
    assert first[-1] == "Begin like this: A goes back 1."
    assert second[-1] == "Go on like this: A goes forward 12, reaches Home, and wins the game."


def test_a_split_can_be_clicked_in_either_order_and_a_wrong_second_part_is_explained():
    data = app(MOVES)
    firsts = {(o["from"], *o["to"]): o for o in data["turns"][0]["steps"]["options"]}
    one, other = firsts["40", "45"]["then"], firsts["red/safe4", "red/home"]["then"]
    assert one["options"][0]["choice"] == other["options"][0]["choice"]
    assert refusal(data, other, "40", "44").endswith("add up to 7.")


def test_the_end_of_a_slide_counts_as_its_landing():
    (option,) = app(made("moves", "red=13,home,home,home yellow=18", 3))["turns"][0]["steps"][
        "options"
    ]
    assert option["to"] == ["16", "19"]


@pytest.mark.parametrize(
    ("position", "card", "words"),
    [
        ("red=13 yellow=18", 3, "This card can be used, so you cannot pass."),
        ("red=13 yellow=18 rules=classic+must-switch", 11, "This card can be used"),
        ("red=58,home,home,home yellow=18 rules=classic+must-switch", 11, "switch"),
        ("red=13 yellow=safe1 rules=classic+keep-sorry", "sorry", "is kept for later"),
    ],
)
def test_a_pass_is_refused_in_plain_words_that_give_no_move_away(position, card, words):
    no_pass = app(made("moves", position, card))["turns"][0]["steps"]["no_pass"]
    assert words in no_pass
    assert not re.search(r"\w:\w", no_pass)


def test_a_place_is_blocked_only_if_the_pawn_there_is_the_reason():
    data = app(made("moves", "red=20,23,27 yellow=start", 3))
    turn = data["turns"][0]
    assert turn["steps"]["refusals"][turn["places"].index("20")]["blocked"] == ["23"]
    assert refusal(data, turn["steps"], "20", "23").endswith("Pawn B is in the way of C.")
