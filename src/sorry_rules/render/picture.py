"""Draws a position as an SVG image."""

from collections.abc import Iterable
from typing import TypeAlias

from sorry_rules.core.arguments import read_between, read_list
from sorry_rules.core.board import SquareLike, read_square
from sorry_rules.core.colors import ColorLike, read_color
from sorry_rules.core.errors import wrong_type
from sorry_rules.core.events import events
from sorry_rules.core.move import Move
from sorry_rules.core.state import State, read_state
from sorry_rules.notation.text import parse_move
from sorry_rules.render.arrows import arrows, crosses
from sorry_rules.render.backdrop import backdrop
from sorry_rules.render.layers import framed, pawn_layer, ring
from sorry_rules.render.layout import Board

Highlight: TypeAlias = SquareLike | tuple[ColorLike, SquareLike]

MAX_SIZE = 100_000


class Svg(str):
    """A string of SVG markup, which a Jupyter notebook displays as an image."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    state: State,
    *,
    move: Move | str | None = None,
    highlight: Iterable[Highlight] = (),
    numbers: bool = False,
    size: int = 480,
) -> Svg:
    """Returns an SVG image of the position, `size` pixels wide and high.

    `move`, a `Move` or its notation, is drawn as arrows, with a cross on each pawn that it bumps.
    `highlight` lists squares to draw a ring around. Start, Home and the Safety squares are those of
    the player to move, unless given as `(color, square)`. `numbers` labels the squares.

    The markup has no ids, styles or scripts, so any number of images can share a page.

    Raises `IllegalMoveError` if `move` is not legal in `state`, and `SorryError` if a square is
    unknown or `size` is not from 1 to 100,000.
    """
    board = Board(read_state(state).rules)
    if isinstance(move, str):
        move = parse_move(state, move)
    told = () if move is None else events(state, move)
    layers = [
        backdrop(board, state.players, bool(numbers)),
        *arrows(told),
        pawn_layer(state),
        *(_ring(state, each) for each in read_list(highlight, "highlight", "squares")),
        *crosses(told),
    ]
    size = read_between(size, "size", 1, MAX_SIZE)
    return Svg(framed(layers, str(state), f'width="{size}" height="{size}"'))


def _ring(state: State, highlight: Highlight) -> str:
    if not isinstance(highlight, tuple):
        return ring(state.turn, read_square(highlight, "highlight"))
    if len(highlight) != 2:
        raise wrong_type("each of highlight", "a square or a pair (color, square)", highlight)
    return ring(read_color(highlight[0], "highlight"), read_square(highlight[1], "highlight"))
