"""Ranks moves by the evaluator's estimate of the chance to win."""

from collections.abc import Iterable

import attrs

from sorry_rules.bots.network import win_chances
from sorry_rules.core.cards import CardLike
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State


@attrs.frozen(kw_only=True)
class RankedMove:
    """A legal `move`, and the estimated `chance`, from 0 to 1, that its side wins after it."""

    move: Move
    chance: float


def ranked(state: State, moves: Iterable[Move]) -> tuple[RankedMove, ...]:
    """Returns the given legal moves with their chances, best first."""
    afters = {move: apply(state, move) for move in moves}
    chances = {after: win_chances(after)[state.turn] for after in set(afters.values())}
    order = sorted(afters, key=lambda move: (not afters[move].is_over, -chances[afters[move]]))
    return tuple(RankedMove(move=move, chance=chances[afters[move]]) for move in order)


def rank_moves(state: State, card: CardLike) -> tuple[RankedMove, ...]:
    """Returns every legal move with `card` as a `RankedMove`, best first.

    The chances are those of `win_chances`. A move that wins at once always comes first.

    >>> from sorry_rules import parse_state
    >>> print(rank_moves(parse_state("red=4,30 yellow=start"), 4)[0].move)
    4:4-0
    """
    return ranked(state, legal_moves(state, card))
