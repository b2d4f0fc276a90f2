"""Determines which rules can be tested, and which of them each case tests."""

from collections.abc import Iterator
from functools import lru_cache
from weakref import WeakKeyDictionary

import attrs

from sorry_rules.conformance.boards import Outcome, geometry_of, on_board
from sorry_rules.conformance.traits.arrivals import turn_rules
from sorry_rules.conformance.traits.moves import rule_of
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.rulebook import DETAILS, RULES, in_force, setting_of
from sorry_rules.core.rules import CLASSIC, OPTIONS, Rules, card_powers, cards_that, with_options

# Searching for near misses is slow, so it is skipped for right answers with more pawns out than
# this. A rule's tally can therefore be a little low.
_MOST_PAWNS_SEARCHED = 4

# These rules offer moves. A log tests one of them only where it shows such a move.
_OFFERING = {"card-distance", "seven-split", "eleven-switch", "eleven-optional", "sorry-card"}


def _overruling(*rules: str) -> set[str]:
    """Returns the names of the options that can overrule one of these rules."""
    return {
        name
        for name, option in OPTIONS.items()
        if any(setting_of(option, value).overrules in rules for value in option.changes)
    }


TURN_RULES = {"turn-order", "draw-again"} | _overruling("turn-order", "draw-again")
_UNSEEN = {"drawn-card", *OPTIONS} - _overruling(*RULES, *OPTIONS)  # no position can show these


@lru_cache(maxsize=64)
def testable(rules: Rules) -> tuple[str, ...]:
    """Returns the rules that are in force under `rules` and that a position can test."""
    unseen = set(_UNSEEN)
    if rules.pawns == 1:
        unseen |= {"one-per-square", "own-square", "home-is-final"}
        unseen |= set() if rules.teams else {"seven-split", "split-order"}
    if rules.overshoot:  # then a pawn that is out can use any 2 or 11, or the one in its way can
        unseen |= {"hand", "no-idle-redraw", "must-switch"}
    if not cards_that("back", rules):  # only a backward count could take a pawn out of Home
        unseen.add("home-is-final")
    if not any({3, 4}.intersection(powers.back) for powers in card_powers(rules).values()):
        unseen.add("null-move")  # no count leads from the end of a slide back to its first square
    if not cards_that("again", rules):  # a hand shows only in the turn after such a card
        unseen.add("hand")
    return tuple(rule for rule in in_force(rules) if rule not in unseen)


_TESTED: WeakKeyDictionary[Trial, set[str]] = WeakKeyDictionary()
_FORBIDDING: WeakKeyDictionary[Trial, set[str]] = WeakKeyDictionary()


def rules_tested(trial: Trial) -> set[str]:
    """Returns the rules that the answer depends on: those that shape a move or forbid one."""
    if trial not in _TESTED:
        _TESTED[trial] = set(_depended_on(trial)).intersection(testable(trial.case.state.rules))
    return _TESTED[trial]


def forbidding_rules(trial: Trial) -> set[str]:
    """Returns the rules that forbid the move asked about, or else the case's near misses."""
    case = trial.case
    if case.move:
        return case.rules_against([] if trial.expected else [case.move])
    if trial not in _FORBIDDING:
        _FORBIDDING[trial] = case.rules_against(case.near_misses())
    return _FORBIDDING[trial]


def _depended_on(trial: Trial) -> Iterator[str]:
    case = trial.case
    yield from map(rule_of, frozenset[str]().union(*trial.traits.values()))
    if trial.played:
        yield from forbidding_rules(trial) - _OFFERING
    elif case.move or trial.differs or case.size()[0] <= _MOST_PAWNS_SEARCHED:
        yield from forbidding_rules(trial)
    # Whose turn follows can be judged only on a board that is right.
    right = {each.outcome.pawns for each in trial.expected}
    boards = {board.pawns for board in trial.boards}
    has_right_boards = boards <= right if trial.played else boards == right
    if has_right_boards and any(board.turn for board in trial.boards) and not case.state.is_over:
        yield "turn-order"
        for move in (move for each in trial.expected for move in each.moves):
            yield from TURN_RULES.intersection(turn_rules(case.state, move))
    details = (name for name in testable(case.state.rules) if name in DETAILS)
    yield from (name for name in details if _needs(trial, name))


def _needs(trial: Trial, name: str) -> bool:
    """Returns whether the right answer would be different without the option `name`."""
    state, option = trial.case.state, OPTIONS[name]
    rules = with_options(state.rules, {option.field: option.of(CLASSIC)})
    without = attrs.evolve(trial.case, state=on_board(state, geometry_of(state), rules))
    ours, others = trial.right_outcomes, Trial(without).right_outcomes
    if name not in TURN_RULES:
        ours, others = ({Outcome(each.pawns) for each in some} for some in (ours, others))
    elif not any(board.turn for board in trial.boards):
        return False
    if trial.played:  # a log shows only the move that was chosen
        return any(each.fits(board) for each in ours - others for board in trial.boards)
    return ours != others
