"""Draws a position or a game as an SVG or PNG image."""

from collections.abc import Iterable
from typing import TypeAlias

from sorry_rules.core.arguments import read_between, read_list
from sorry_rules.core.board import SquareLike, read_square
from sorry_rules.core.colors import ColorLike, read_color
from sorry_rules.core.errors import wrong_type
from sorry_rules.core.events import events
from sorry_rules.core.move import Move
from sorry_rules.core.state import State
from sorry_rules.extras import needs_extra
from sorry_rules.notation.text import parse_move
from sorry_rules.render.arrows import arrows, crosses
from sorry_rules.render.backdrop import backdrop
from sorry_rules.render.layers import framed, pawn_layer, ring
from sorry_rules.render.layout import Board
from sorry_rules.render.scene import Drawable, scene_of

Highlight: TypeAlias = SquareLike | tuple[ColorLike, SquareLike]

MAX_SIZE = 100_000
MAX_PNG_SIZE = 4096  # the pixels are held in memory, at four bytes each


class Svg(str):
    """A string of SVG markup, which a Jupyter notebook displays as an image."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    state: Drawable,
    *,
    move: Move | str | None = None,
    highlight: Iterable[Highlight] = (),
    numbers: bool = False,
    size: int = 480,
) -> Svg:
    """Returns an SVG image of a `State`, a `Game` or a `View`, `size` pixels wide and high.

    The image of a game or a view also shows its result, its last move and the drawn card, but never
    a hand. A move is drawn as arrows, with a cross on each pawn that it bumps.

    `move`, a `Move` or its notation, is a move to draw that has not been played yet. Its arrows
    replace those of the last move.
    `highlight` lists squares to draw a ring around. Start, Home and the Safety squares are those of
    the player to move, unless given as `(color, square)`. `numbers` labels the squares.

    The markup has no ids, styles or scripts, so any number of images can share a page.

    Raises `IllegalMoveError` if `move` is not legal in `state`, and `SorryError` if a square is
    unknown or `size` is not from 1 to 100,000.
    """
    scene = scene_of(state)
    position = scene.state
    if isinstance(move, str):
        move = parse_move(position, move)
    told = scene.events if move is None else events(position, move)
    layers = [
        backdrop(Board(position.rules), position.players, bool(numbers)),
        *arrows(told),
        pawn_layer(scene),
        *(_ring(position, each) for each in read_list(highlight, "highlight", "squares")),
        *crosses(told),
    ]
    size = read_between(size, "size", 1, MAX_SIZE)
    title = str(position) if isinstance(state, State) else f"{scene.result}. {position}"
    return Svg(framed(layers, title, f'width="{size}" height="{size}"'))


def png(
    state: Drawable,
    *,
    move: Move | str | None = None,
    highlight: Iterable[Highlight] = (),
    numbers: bool = False,
    size: int = 960,
) -> bytes:
    """Returns the image that `svg` draws, as the bytes of a PNG file. It needs the extra `png`.

    The arguments and errors are those of `svg`, but `size` is at most 4,096. The extra brings its
    own font, so the image does not depend on the fonts that are installed.
    """
    with needs_extra("png"):
        import font_roboto
        import resvg_py

    size = read_between(size, "size", 1, MAX_PNG_SIZE)
    return resvg_py.svg_to_bytes(
        svg_string=svg(state, move=move, highlight=highlight, numbers=numbers, size=size),
        skip_system_fonts=True,
        font_files=[font_roboto.Roboto, font_roboto.RobotoBold],
        sans_serif_family="Roboto",
    )


def _ring(state: State, highlight: Highlight) -> str:
    if not isinstance(highlight, tuple):
        return ring(state.turn, read_square(highlight, "highlight"))
    if len(highlight) != 2:
        raise wrong_type("each of highlight", "a square or a pair (color, square)", highlight)
    return ring(read_color(highlight[0], "highlight"), read_square(highlight[1], "highlight"))
