"""A position in SVG."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from sorry_rules.core.board import HOME, START, Square, SquareLike, read_square
from sorry_rules.core.colors import Color, ColorLike
from sorry_rules.core.events import Bumped, Event, Moved, Slid, Started, Switched, events
from sorry_rules.core.layout import Board
from sorry_rules.core.move import Move
from sorry_rules.core.state import State, read_state
from sorry_rules.core.words import read_list, read_number
from sorry_rules.notation.text import parse_move
from sorry_rules.render.backdrop import MARGIN, ZONE_RADIUS, backdrop
from sorry_rules.render.caption import saved_line, status
from sorry_rules.render.shapes import (
    CELL,
    FAINT,
    INK,
    PAPER,
    Point,
    centre,
    circle,
    label,
    pawn,
    polyline,
)

Highlight: TypeAlias = SquareLike | tuple[ColorLike, SquareLike]

_PLACES = [(-18, -17), (18, -17), (-18, 18), (18, 18)]  # of the pawns in Start and in Home


class Svg(str):
    """The text of an SVG picture. A notebook shows it as the picture."""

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
    """A picture of the position, `size` pixels square.

    `move`, which must be legal here, is drawn as arrows, with a cross on each pawn that it
    bumps. `highlight` rings squares: one off the track is the player to move's, unless it is
    given as `(color, square)`. `numbers` names the squares.

    Pictures have no ids, styles or scripts, so any number can share a page.
    """
    board = Board(read_state(state).rules)
    if isinstance(move, str):
        move = parse_move(state, move)
    told = () if move is None else events(state, move)
    layers = [
        backdrop(board, state.players, bool(numbers)),
        *_arrows(board, told),
        pawn_layer(state),
        *(_ring(board, state, each) for each in read_list(highlight, "highlight", "squares")),
        *(_cross(board, event) for event in told if isinstance(event, Bumped)),
    ]
    return framed("".join(layers), str(state), read_number(size, "size"))


def framed(layers: str, title: str, size: int) -> Svg:
    side = Board().size * CELL + 2 * MARGIN
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" role="img"'
        f' viewBox="{-MARGIN} {-MARGIN} {side} {side}" font-family="Helvetica,Arial,sans-serif"'
        ' text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">'
        f"<title>{title}</title>{layers}</svg>"
    )


def pawn_layer(state: State) -> str:
    """The pawns, and in the middle of the board whose turn it is."""
    pawns = {color: state.pawns(color) for color in state.players}
    return _pawns(pawns) + _captions(status(state), saved_line(state))


def loose_svg(pawns: Mapping[Color, Sequence[Square]], before: State, caption: str) -> Svg:
    """A picture of a board that need not be possible, with a ring where a pawn has come since."""
    board = Board(before.rules)
    came = [(c, s) for c in pawns for s in Counter(pawns[c]) - Counter(before.pawns(c))]
    layers = [backdrop(board, before.players, True), _pawns(pawns), _captions(caption, "")]
    return framed("".join([*layers, *(_ring(board, before, each) for each in came)]), caption, 480)


def _pawns(pawns: Mapping[Color, Sequence[Square]]) -> str:
    return "".join(pawn(*each) for each in pawn_points(pawns))


def pawn_points(pawns: Mapping[Color, Sequence[Square]]) -> Iterator[tuple[Color, Point]]:
    """Where each pawn is drawn."""
    board = Board()
    drawn: Counter[Point] = Counter()
    for color, squares in pawns.items():
        for square in squares:
            x, y = point = centre(board.cell(square, color))
            earlier = drawn[point]  # on other squares, only an impossible board has any
            dx, dy = _PLACES[earlier % 4] if square in (START, HOME) else (10 * earlier,) * 2
            yield color, (x + dx, y + dy)
            drawn[point] += 1


def _captions(large: str, small: str) -> str:
    middle = Board().size * CELL / 2
    return label((middle, middle), large, 22, bold=True) + label(
        (middle, middle + 28), small, 13, FAINT
    )


def _ring(board: Board, state: State, highlight: Highlight) -> str:
    color, square = highlight if isinstance(highlight, tuple) else (state.turn, highlight)
    square = read_square(square, "highlight")
    point = centre(board.cell(square, color))
    radius = ZONE_RADIUS + 3 if square in (START, HOME) else CELL / 2 + 1
    return circle(point, radius, "none", PAPER, 7) + circle(point, radius, "none", "#7b2cbf", 4)


def _arrows(board: Board, told: tuple[Event, ...]) -> Iterator[str]:
    def along(color: Color, *squares: Square) -> list[Point]:
        return [centre(board.cell(square, color)) for square in squares]

    for event in told:
        match event:
            case Started(color, _, path):
                yield _arrow(along(color, START, *path))
            case Moved(color, source, _, path):
                yield _arrow(along(color, source, *path))
            case Slid(color, source, _, path):
                yield _arrow(along(color, source, *path), ' stroke-dasharray="1 7"')
            case Switched(color, source, target):
                one, other = along(color, source, target)
                curve = _bowed(one, other, board.size * CELL / 2)
                yield _arrow(curve) + _arrow(curve[::-1])


def _cross(board: Board, bump: Bumped) -> str:
    x, y = centre(board.cell(bump.square))
    strokes = [[(x + 9, y - 19), (x + 19, y - 9)], [(x + 19, y - 19), (x + 9, y - 9)]]
    return "".join(polyline(each, *pen) for pen in ((PAPER, 7), (INK, 3)) for each in strokes)


def _bowed(one: Point, other: Point, middle: float) -> list[Point]:
    """A line between two points by way of a bend inward, clear of the squares between them."""
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    return [one, (x + (middle - x) / 5, y + (middle - y) / 5), other]


def _toward(start: Point, end: Point, distance: float, turn: float = 0) -> Point:
    angle = math.atan2(end[1] - start[1], end[0] - start[0]) + turn
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def _arrow(points: list[Point], dashes: str = "") -> str:
    """An arrow with a white edge, which stops short of the pawns at its ends."""
    tail, tip = _toward(points[0], points[1], 14), _toward(points[-1], points[-2], 15)
    line = [tail, *points[1:-1], tip]
    head = [_toward(tip, points[-2], 13, 0.55), tip, _toward(tip, points[-2], 13, -0.55)]
    edge = polyline(line, PAPER, 7) + polyline(head, PAPER, 7)
    return edge + polyline(line, INK, 3.5, dashes) + polyline(head, INK, 3.5)
