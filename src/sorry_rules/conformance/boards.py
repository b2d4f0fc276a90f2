"""Positions on other boards than the standard one, and quick ways to compare boards."""

from functools import lru_cache

from sorry_rules.core.bitboard import squares_of
from sorry_rules.core.board import TRACK, Geometry, Square
from sorry_rules.core.colors import COLORS
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State, make_state, turn_on
from sorry_rules.core.tables import turns


def on_board(state: State, geometry: Geometry, rules: Rules | None = None) -> State:
    """Returns the same position on a board with another geometry, which later positions inherit.

    Other `rules` must allow the position. Text, JSON, pickles and `replace` support only the
    standard board.
    """
    ring = turns(rules or state.rules, geometry, state.players)
    return make_state(state._board, turn_on(state._board, ring, state.turn), state._saved)


def geometry_of(state: State) -> Geometry:
    return state._turn.geometry


def pawns_of(state: State) -> tuple[tuple[Square, ...], ...]:
    """Returns the pawns' squares for each of the four colours, in turn order."""
    return _all_squares(state._board)


@lru_cache(maxsize=2**14)  # the same boards are judged under many rule sets
def _all_squares(board: int) -> tuple[tuple[Square, ...], ...]:
    return tuple([squares_of(board, color) for color in COLORS])


def offset(square: int, other: int) -> int:
    """Returns the signed distance from `other` to `square`, the shorter way round the track."""
    half = len(TRACK) // 2
    return (square - other + half) % len(TRACK) - half
