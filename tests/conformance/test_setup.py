"""The deck, the opening and the winners: checked when they are given, and listed when not."""

import pytest

from sorry_rules import parse_rules, state_from_json
from sorry_rules.conformance import check_function, report_to_text
from tests.conformance.checks import PLAIN
from tests.conformance.faults import FAULTS
from tests.conformance.plain_engine import Engine

DECK = dict(parse_rules("classic").deck)
OPENING = {"pawns": {"red": [], "blue": []}}


def check(rules="classic", **hello):
    return check_function(PLAIN.outcomes, rules=rules, cases=30, **hello)


def test_what_the_run_cannot_see_is_listed_and_fails_nothing():
    report = check("classic+deck:44+hand:8")
    assert (report.not_checked, report.findings) == (("deck", "opening", "winners", "hand"), ())
    assert "Not checked: the deck" in report_to_text(report)
    assert "deck" not in report.untested


def test_a_right_deck_and_opening_pass():
    report = check(deck=DECK, opening=OPENING)
    assert (report.not_checked, report.findings) == (("winners", "hand"), ())
    assert report.rules["deck"].status == "passed"


@pytest.mark.parametrize(
    ("rules", "hello", "id", "words", "closest"),
    [
        ("classic+deck:44", {"deck": DECK}, "deck/counts/1", "5 of the card 1, not 4", "classic"),
        ("classic", {"deck": DECK | {"12": 0}}, "deck/counts/12", "0 of the card 12", "classic"),
        ("classic", {"deck": DECK | {"6": 4, "9": 0}}, "deck/counts/6", "card 6, not 0", "classic"),
        (
            "classic",
            {"opening": {"pawns": {"red": [4], "blue": [19]}}},
            "quick-start/opening",
            "red's pawns on start, start, start, 4",
            "classic+quick-start",
        ),
        ("classic+quick-start", {"opening": OPENING}, "quick-start/opening", "begins", "classic"),
        (
            "modern",
            {"opening": {"pawns": {"red": ["start"] * 4, "blue": ["start"] * 4}}},
            "pawns/opening",
            "should begin with start, start, start.",
            "modern+pawns:4",
        ),
    ],
)
def test_a_wrong_deck_or_opening_is_a_finding(rules, hello, id, words, closest):
    report = check(rules, **hello)
    (finding,) = report.findings
    assert (finding.id, str(report.closest_rules), report.passed) == (id, closest, False)
    assert words in finding.message
    assert report.rules[finding.rule].status == "failed"


def test_fields_of_the_engines_own_by_those_names_are_noted_and_fail_nothing():
    def outcomes(state, card):
        return [board | {"winners": "none"} for board in PLAIN.outcomes(state, card)]

    report = check_function(outcomes, rules="classic", cases=30, opening={"text": "hello"})
    assert (report.passed, report.not_checked) == (True, ("deck", "opening", "winners", "hand"))
    assert report.notes[0].startswith("The opening in hello cannot be read")


@pytest.mark.slow
@pytest.mark.parametrize("winners", [False, True])
def test_moves_on_a_finished_board_fail_only_an_engine_that_reports_winners(winners):
    engine = Engine(FAULTS["plays-on-after-win"].position_class, winners=winners)
    report = check_function(engine.outcomes, rules="classic")
    assert [f.id for f in report.findings] == ["game-over/moves-after-the-end"] * winners
    assert report.rules["game-over"].status == ("failed" if winners else "obscured")
    assert ("winners" in report.not_checked, report.correct == report.cases) == (not winners,) * 2


@pytest.mark.slow
def test_wrong_winners_are_a_finding():
    def outcomes(state, card):
        return [board | {"winners": []} for board in PLAIN.outcomes(state, card)]

    (finding,) = check_function(outcomes, rules="classic").findings
    assert finding.id == "game-over/winners"
    assert "says that nobody has won" in finding.message


@pytest.mark.slow
@pytest.mark.parametrize("card", ["3", "7", "12"])
def test_an_engine_with_one_card_does_not_pass_game_over_if_it_plays_on(card):
    engine = Engine(FAULTS["plays-on-after-win"].position_class, winners=False)
    report = check_function(engine.outcomes, rules="classic", cards=[card])
    assert report.rules["game-over"].status == "obscured"


def test_an_answer_for_a_finished_game_does_not_test_its_card():
    def outcomes(state, card):
        if card == "11" and not state_from_json(state).is_over:
            raise NotImplementedError
        return PLAIN.outcomes(state, card)

    assert "card:11" in check_function(outcomes, rules="classic", cards=[3, 11]).untested
