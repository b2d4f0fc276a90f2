"""The greedy strategy, a baseline that picks the move with the greatest immediate lead."""

from collections.abc import Iterable

from sorry_rules.core.board import PROGRESS
from sorry_rules.core.colors import Color
from sorry_rules.core.move import Move
from sorry_rules.core.play import apply
from sorry_rules.core.rules import team
from sorry_rules.core.state import State


def lead(state: State, player: Color) -> int:
    """Returns how far `player`'s side is ahead of its opponents.

    This is the mean progress of the side's colours minus that of the opponents, scaled to an
    integer.
    """
    side = team(state.rules, player)
    opponents = len(state.players) - len(side)
    return sum(
        sum(map(PROGRESS[color].__getitem__, state.pawns(color)))
        * (opponents if color in side else -len(side))
        for color in state.players
    )


def greediest(state: State, moves: Iterable[Move]) -> list[Move]:
    """Returns those of `moves` that win at once or, if none does, that give the greatest `lead`."""
    afters = {move: apply(state, move) for move in moves}
    if winning := [move for move, after in afters.items() if after.is_over]:
        return winning
    leads = {move: lead(after, state.turn) for move, after in afters.items()}
    best = max(leads.values())
    return [move for move, value in leads.items() if value == best]
