"""Which rules a case puts to the test, and which an engine left untested."""

from functools import lru_cache

from sorry_rules.conformance.cases.near_misses import forbidding, near_misses
from sorry_rules.conformance.diagnosis.exact.search import under
from sorry_rules.conformance.diagnosis.inferred.traits import rule_of
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.moves.play import next_turn_of
from sorry_rules.core.rule_ids import SUMMARIES, in_force
from sorry_rules.core.rules import CLASSIC, HOUSE_RULES, OPTIONS, Rules, with_options

_MOST_PAWNS_SEARCHED = 4  # for near misses, which is slow. So a tally can be a little low.


def _overruling(*rules: str) -> set[str]:
    """The options that can overrule one of these rules."""
    return {
        name
        for name, option in OPTIONS.items()
        if any(setting.overrules in rules for setting in option.settings.values())
    }


TURN_RULES = {"turn-order", "draw-again"} | _overruling("turn-order", "draw-again")
_UNSEEN = {"drawn-card", *OPTIONS} - _overruling(*SUMMARIES)  # no position can show these


@lru_cache(maxsize=64)
def testable(rules: Rules) -> tuple[str, ...]:
    """The rules that are in force under `rules`, and that a position can show."""
    unseen = set(_UNSEEN)
    if rules.pawns == 1:
        unseen |= {"one-per-square", "own-square", "home-is-final"}
        unseen |= set() if rules.teams else {"seven-split", "split-order"}
    if rules.overshoot:  # then a pawn that is out can use any 2 or 11, or the one in its way can
        unseen |= {"hand", "no-idle-redraw", "must-switch"}
    if rules.no_redraw:  # a hand shows only in the turn after a 2
        unseen.add("hand")
    return tuple(rule for rule in in_force(rules) if rule not in unseen)


def rules_tested(trial: Trial) -> set[str]:
    """The rules of the case's legal moves, and those that forbid others."""
    case, rules = trial.case, trial.case.state.rules
    tested = set(map(rule_of, frozenset[str]().union(*trial.traits.values())))
    if case.move:
        tested |= forbidding(case, [] if trial.expected else [case.move])
    elif trial.played or case.size()[0] <= _MOST_PAWNS_SEARCHED:
        tested |= forbidding(case, near_misses(case))
    if any(board.turn for board in trial.boards) and not case.state.is_over:
        tested.add("turn-order")
        for move in (move for each in trial.expected for move in each.moves):
            tested |= TURN_RULES.intersection(next_turn_of(case.state, move).rule_ids)
    tested.update(name for name in testable(rules) if name in HOUSE_RULES and _needs(trial, name))
    return tested.intersection(testable(rules))


def _needs(trial: Trial, name: str) -> bool:
    """Whether the engine's answer could show that it does not play this option."""
    option = OPTIONS[name]
    other = under(trial, with_options(trial.case.state.rules, {option.field: option.of(CLASSIC)}))
    return other is not None and other.differs != trial.differs
