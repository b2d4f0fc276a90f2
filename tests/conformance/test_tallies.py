"""A rule passes only if every clause of it was put to the test."""

from sorry_rules.conformance import check_function
from tests.conformance.mixtures import Mixture


def reporting_turns_for_four(mixture):
    def outcomes(state, card):
        boards = mixture.outcomes(state, card)
        return boards if len(state["pawns"]) == 4 else [{"pawns": b["pawns"]} for b in boards]

    return outcomes


def test_a_clause_that_an_option_removes_is_obscured_by_that_finding():
    engine = Mixture(("overshoot", "switch-is-forced", "unused-two-ends-turn"))
    report = check_function(engine.outcomes, rules="classic", cases=400)
    for rule in "eleven-optional", "draw-again":
        assert report.rules[rule].status == "obscured"
        assert report.rules[rule].obscured_by == ("exact-home/plays-overshoot",)
    assert report.rules["home-is-final"].status == "passed"


def test_a_turn_that_is_never_reported_at_a_small_table_is_not_passed():
    report = check_function(reporting_turns_for_four(Mixture(())), rules="classic")
    assert report.rules["turn-order"].status == "untested"
    assert report.rules["draw-again"].status == "passed"
    assert report.untested == ("turn-order",)


def test_an_unusable_two_is_asked_at_a_full_table_and_with_no_pawn_in_start():
    engine = Mixture(("any-start", "unused-two-ends-turn"))
    report = check_function(reporting_turns_for_four(engine), rules="classic")
    assert report.rules["draw-again"].status == "failed"


def test_moving_on_a_finished_board_does_not_pass_for_want_of_winners():
    engine = Mixture(("plays-on-after-win",))

    def pawns_only(state, card):
        return [{"pawns": board["pawns"]} for board in engine.outcomes(state, card)]

    report = check_function(pawns_only, rules="classic", cases=400)
    assert report.rules["game-over"].status == "obscured"


def test_a_short_run_still_tests_every_clause():
    assert check_function(Mixture(()).outcomes, rules="classic", cases=50).untested == ()
