"""Moves in the order of their estimated chances."""

from collections.abc import Iterable

import attrs

from sorry_rules.bots.network import win_chances
from sorry_rules.core.cards import CardLike
from sorry_rules.core.move import Move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply
from sorry_rules.core.state import State


@attrs.frozen(kw_only=True)
class RankedMove:
    """A move, and the estimated chance that the mover's side wins after it."""

    move: Move
    chance: float


def ranked(state: State, moves: Iterable[Move]) -> tuple[RankedMove, ...]:
    """Any legal moves, best first."""
    afters = {move: apply(state, move) for move in moves}
    chances = {after: win_chances(after)[state.turn] for after in set(afters.values())}
    order = sorted(afters, key=lambda move: (not afters[move].is_over, -chances[afters[move]]))
    return tuple(RankedMove(move=move, chance=chances[afters[move]]) for move in order)


def rank_moves(state: State, card: CardLike) -> tuple[RankedMove, ...]:
    """Every legal move, best first. One that wins at once is always the first.

    >>> from sorry_rules import parse_state
    >>> print(rank_moves(parse_state("red=4,30 yellow=start"), 4)[0].move)
    4:4-0
    """
    return ranked(state, legal_moves(state, card))
