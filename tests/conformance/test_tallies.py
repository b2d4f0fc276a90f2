"""A rule passes only if every clause of it was put to the test."""

from itertools import pairwise

import pytest

from sorry_rules.conformance import check_function
from tests.conformance import plain_engine as plain
from tests.conformance.faults import squares_passed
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


class SafetyIsGentle(plain.Position):
    """A pawn that backs out of Safety cannot land on another."""

    def walk(self, board, pawn, count, may_start=False):
        walked = super().walk(board, pawn, count, may_start)
        is_leaving = count < 0 and str(board[pawn]).startswith("safe")
        takes = walked and isinstance(walked[0].target, int) and walked[0].target in board.values()
        return None if is_leaving and takes else walked


class TwoPawnsBlock(plain.Position):
    def walk(self, board, pawn, count, may_start=False):
        holders = {square: other[0] for other, square in board.items() if isinstance(square, int)}
        way = [holders.get(square) for square in squares_passed(self, pawn[0], board[pawn], count)]
        if any(one == other not in (None, pawn[0]) for one, other in pairwise(way)):
            return None
        return super().walk(board, pawn, count, may_start)


@pytest.mark.slow
@pytest.mark.parametrize(("fault", "rule"), [(SafetyIsGentle, "bump"), (TwoPawnsBlock, "jump")])
def test_a_fault_among_several_pawns_is_one_finding(fault, rule):
    report = check_function(plain.Engine(fault).outcomes, rules="classic")
    assert [finding.rule for finding in report.findings] == [rule]
