"""Logs of games, and the corpus."""

import json
import random

import pytest

from sorry_rules import Card, SorryError, initial_state, state_to_json
from sorry_rules.conformance import Report, check_answers, check_log, corpus, report_to_junit
from tests.commands import ROOT, json_lines, run
from tests.conformance.checks import PLAIN
from tests.conformance.faults import FAULTS
from tests.schemas import valid

# Saved by a release. Every later one must open them, so never write them anew.
SAMPLES = ROOT / "tests/conformance/files"


def games_of(engine, rules, games=4, cards=tuple(Card)):
    rng = random.Random(1)
    for game in range(games):
        state = state_to_json(initial_state(4, rules=rules))
        for _ in range(300):
            card = rng.choice(cards)
            if not (boards := engine.outcomes(state, card)):
                break
            yield {"format": 1, "game": game, "state": state, "card": card}
            state = state | rng.choice(boards)
        yield {"game": game, "state": state}


def written(path, lines, encoding="utf-8"):
    path.write_text("".join(json.dumps(line) + "\r\n" for line in lines), encoding=encoding)
    return path


@pytest.mark.slow
def test_a_correct_log_has_no_finding(tmp_path):
    lines = [valid("log", line) for line in games_of(PLAIN, "family")]
    report = check_log(written(tmp_path / "log", lines, "utf-16"))
    assert (report.findings, report.cases) == ((), len(lines) - 4)


def test_a_log_with_no_split_in_it_does_not_pass_the_split(tmp_path):
    lines = games_of(FAULTS["seven-cannot-split"].engine(), "classic", 2)
    assert check_log(written(tmp_path / "log", lines)).rules["seven-split"].status != "passed"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "no-slide-after-switch",
        "slide-spares-own-pawns",
        "eight-moves-nine",
        "overshoots-home",
        "may-always-pass",
        "two-never-draws-again",
        "backward-does-not-bump",
    ],
)
def test_a_log_shows_the_rule_and_the_line(name, tmp_path):
    fault = FAULTS[name]
    report = check_log(written(tmp_path / "log", games_of(fault.engine(), fault.rules, 8)))
    assert report.findings[0].rule in fault.blames
    assert len({finding.rule for finding in report.findings}) <= 2
    assert report.findings[0].message.startswith("Line ")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no step to check"),
        ("\n{", "line 2: the line is not valid JSON"),
        ('{"format": 2}', "line 1 has format 2.*upgrade"),
        ('{"card": 5}', "lacks the field 'state'"),
        ('{"card": 5, "state": {"pawns": {"red": [], "blue": []}}}', "lacks the field 'turn'"),
        ('{"card": 5, "state": {"pawns": {"red": []}, "turn": "red"}}', "only red is seated"),
        (" " * 2**20 + " ", "limit is 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_log_is_refused_with_the_line(text, words, tmp_path):
    (tmp_path / "log").write_text(text, encoding="utf-8")
    with pytest.raises(SorryError, match=words):
        check_log(tmp_path / "log")


@pytest.mark.slow
def test_the_corpus_holds_the_right_answers_with_their_moves():
    lines = json_lines("corpus", "--rules", "family+teams", "--cases", 150)
    assert len(lines) == 150
    for line in lines:
        for outcome in valid("corpus", line)["outcomes"]:
            for move in outcome["moves"]:
                assert PLAIN.attempt(line["state"], move).items() <= outcome.items()


@pytest.mark.slow
def test_answers_to_the_corpus_get_the_same_diagnosis(tmp_path):
    engine = FAULTS["no-slide-after-switch"].engine()
    lines = (c | {"outcomes": engine.outcomes(c["state"], c["card"])} for c in corpus("classic"))
    (finding,) = check_answers(written(tmp_path / "answers", lines)).findings
    assert finding.id == "slide/any/switch"


@pytest.mark.parametrize(
    ("flag", "name", "cases"), [("--log", "log", 12), ("--answers", "corpus", 8)]
)
def test_the_files_of_format_1_still_open(flag, name, cases):
    path = SAMPLES / f"format-1-{name}.jsonl"
    (report,) = json_lines("check", "--json", flag, path)
    assert (report["findings"], report["cases"]) == ([], cases)
    assert "partial" in run("check", flag, "-", input=path.read_text(encoding="utf-8")).stdout


def test_a_run_that_was_given_up_fails_in_junit_too():
    xml = report_to_junit(Report(engine="mine", untested=("abandoned-run",)))
    assert 'failures="1"' in xml


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("log-game-on-first-line", "Of 3 lines, 1 gave no step to check: 1 with no card"),
        ("log-interleaved", "ends a game; 1 with a card and no later line of that game."),
    ],
)
def test_a_log_follows_each_game_and_says_which_lines_gave_no_step(name, note):
    report = check_log(SAMPLES / f"{name}.jsonl", rules="classic")
    assert (report.verdict, report.cases, report.correct) == ("deviates", 2, 1)
    assert "After 3:10-13, red ends on 40, and should end on 13." in report.findings[0].message
    assert note in report.notes[0]


def test_a_log_with_no_step_says_why(tmp_path):
    lines = [{"game": n, "card": 3, "state": state_to_json(initial_state())} for n in range(3)]
    with pytest.raises(SorryError, match="3 with a card and no later line"):
        check_log(written(tmp_path / "log", lines))


def test_a_line_of_a_log_that_has_outcomes_shows_a_missing_move(tmp_path):
    state = {"turn": "red", "pawns": {"red": [5, 20], "blue": []}}
    line = {"card": 3, "state": state, "outcomes": [{"pawns": {"red": [8, 20]}}]}
    (finding,) = check_log(written(tmp_path / "log", [line])).findings
    assert str(finding.move) == "3:20-23"


@pytest.mark.parametrize(("lacking", "ids"), [("12", ["deck/draws/12"]), ("", [])])
def test_the_cards_of_a_long_log_are_held_against_the_deck(lacking, ids, tmp_path):
    cards = [card for card in Card if card != lacking]
    lines = list(games_of(PLAIN, "classic", games=2, cards=cards))
    report = check_log(written(tmp_path / "log", lines))
    assert ([finding.id for finding in report.findings], "deck" in report.not_checked) == (
        ids,
        False,
    )
    short = check_log(written(tmp_path / "log", lines[:100]))
    assert (short.findings, "deck" in short.not_checked) == ((), True)
