"""The baseline: get as far ahead as one move can."""

from collections.abc import Iterable

from sorry_rules.core.board import PROGRESS
from sorry_rules.core.colors import Color
from sorry_rules.core.move import Move
from sorry_rules.core.moves.play import apply
from sorry_rules.core.rules import team
from sorry_rules.core.state import State


def lead(state: State, player: Color) -> int:
    """The mean progress of a side's colours less its opponents' mean, scaled to a whole number."""
    side = team(state.rules, player)
    opponents = len(state.players) - len(side)
    return sum(
        sum(map(PROGRESS[color].__getitem__, state.pawns(color)))
        * (opponents if color in side else -len(side))
        for color in state.players
    )


def greediest(state: State, moves: Iterable[Move]) -> list[Move]:
    """Those of `moves` that win at once, or else leave the player's side with the greatest lead."""
    afters = {move: apply(state, move) for move in moves}
    if winning := [move for move, after in afters.items() if after.is_over]:
        return winning
    leads = {move: lead(after, state.turn) for move, after in afters.items()}
    best = max(leads.values())
    return [move for move, value in leads.items() if value == best]
