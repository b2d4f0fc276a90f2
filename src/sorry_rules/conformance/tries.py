"""Choosing the moves to put to an engine that only judges them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sorry_rules.conformance.marks import marks_of, rule_of
from sorry_rules.conformance.misses import near_misses
from sorry_rules.conformance.trial import Case
from sorry_rules.core.clicks import playable_moves
from sorry_rules.core.reasons import explain


def every_move(cases: Iterable[Case]) -> Iterator[Case]:
    """Each legal move of the cases."""
    for case in cases:
        yield from (Case(case.state, case.card, m) for m in playable_moves(case.state, case.card))


def varied_moves(cases: Iterable[Case], each: int) -> Iterator[Case]:
    """Legal moves and near misses, for as long as they show something new.

    A case has far more moves than a run has time for. A move is kept if one of its rules has
    been tried fewer than `each` times with its card, its colour, its kind or its target.
    """
    seen: Counter[tuple[str, object]] = Counter()

    def is_new(keys: list[tuple[str, object]]) -> bool:
        if all(seen[key] >= each for key in keys):
            return False
        seen.update(keys)
        return True

    for case in cases:
        state, card = case.state, case.card
        for move in playable_moves(state, card):
            marks = [mark for mark in marks_of(state, move) if rule_of(mark)]
            settings = (card, state.turn, move.kind)
            keys: list[tuple[str, object]] = [(m, setting) for m in marks for setting in settings]
            keys += [(m, s.target) for m in marks if m.endswith("/any") for s in move.steps[:1]]
            if is_new(keys):
                yield Case(state, card, move)
        for move in near_misses(case, thorough=True):
            rule = explain(state, move).rule
            zones = tuple(
                (isinstance(s.source, int) or s.source, isinstance(s.target, int))
                for s in move.steps[:1]
            )
            if is_new([(rule, (card, move.kind, *more)) for more in ((state.turn,), zones)]):
                yield Case(state, card, move)
