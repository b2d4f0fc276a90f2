"""Near misses, which are illegal moves that an engine could plausibly allow.

This module also works out the signed count of squares that a `try` request sends with each step.
"""

from collections.abc import Iterable
from itertools import product

from sorry_rules.conformance.boards import offset
from sorry_rules.conformance.trial import Case
from sorry_rules.core.board import PROGRESS, STANDARD, TRACK
from sorry_rules.core.cards import SORRY
from sorry_rules.core.move import SPLIT, STEP, Move, Step, played_card
from sorry_rules.core.movement import Count, counts, parts, walk
from sorry_rules.core.rules import Rules
from sorry_rules.near_misses import likely_targets, near_misses_of, rule_against


def near_misses(case: Case, *, thorough: bool = False) -> list[Move]:
    """Returns the case's near misses. `thorough` adds wrong counts, splits and saved cards."""
    return near_misses_of(case.state, case.card, thorough=thorough)


def forbidding(case: Case, misses: Iterable[Move]) -> set[str]:
    """Returns the ids of the rules that forbid these moves."""
    return {rule_against(case.state, move) for move in misses}


def counts_of(rules: Rules, move: Move) -> list[int | None]:
    """Returns the signed count of each step, or None for a step that does not count squares."""
    card = played_card(move)
    if move.kind is SPLIT:
        sizes = parts(rules, card)
        fitting = ([n for n in sizes if _reaches(step, n)] for step in move.steps)
        for share in product(*fitting):
            if sum(count.steps for count in share) == len(sizes) + 1:
                return [count.steps for count in share]
        return [_distance(step) for step in move.steps]
    if move.kind is not STEP:
        return [None] * len(move.steps)
    step = move.steps[0]
    for count in counts(rules, card):
        if _reaches(step, count):
            return [count.steps]
    return [None if card is SORRY else _distance(step)]


def _reaches(step: Step, count: Count) -> bool:
    path = walk(STANDARD, step.color, step.source, count)
    is_right = not isinstance(path, str) and path.squares[-1] == step.target
    return is_right or step.target in likely_targets(step.color, step.source, count.steps)


def _distance(step: Step) -> int:
    if isinstance(step.source, int) and isinstance(step.target, int):
        return offset(step.target, step.source)
    places = PROGRESS[step.color]
    distance = places[step.target] - places[step.source]
    return distance + len(TRACK) if distance < -30 else distance
