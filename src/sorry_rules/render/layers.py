"""The layers of a picture that go over the backdrop, and the frame round them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sorry_rules.core.board import HOME, START, Square
from sorry_rules.core.colors import Color
from sorry_rules.core.layout import Board
from sorry_rules.core.state import State
from sorry_rules.render.backdrop import MARGIN, ZONE_RADIUS, backdrop
from sorry_rules.render.caption import saved_line, status
from sorry_rules.render.shapes import (
    CELL,
    FAINT,
    PAPER,
    Point,
    centre,
    circle,
    label,
    pawn,
)

_PLACES = [(-18, -17), (18, -17), (-18, 18), (18, 18)]  # of the pawns in Start and in Home


def framed(layers: str, title: str, size: int) -> str:
    side = Board().size * CELL + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" role="img"'
        f' viewBox="{-MARGIN} {-MARGIN} {side} {side}" font-family="Helvetica,Arial,sans-serif"'
        ' text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">'
        f"<title>{title}</title>{layers}</svg>"
    )


def pawn_layer(state: State) -> str:
    """The pawns, and in the middle of the board whose turn it is."""
    pawns = {color: state.pawns(color) for color in state.players}
    return _pawns(pawns) + _captions(status(state), saved_line(state))


def _pawns(pawns: Mapping[Color, Sequence[Square]]) -> str:
    return "".join(pawn(*each) for each in pawn_points(pawns))


def pawn_points(pawns: Mapping[Color, Sequence[Square]]) -> Iterator[tuple[Color, Point]]:
    """Where each pawn is drawn."""
    board = Board()
    drawn: Counter[Point] = Counter()
    for color, squares in pawns.items():
        for square in squares:
            x, y = point = centre(board.cell(square, color=color))
            earlier = drawn[point]  # on other squares, only an impossible board has any
            dx, dy = _PLACES[earlier % 4] if square in (START, HOME) else (10 * earlier,) * 2
            yield color, (x + dx, y + dy)
            drawn[point] += 1


def _captions(large: str, small: str) -> str:
    middle = Board().size * CELL / 2
    return label((middle, middle), large, 22, bold=True) + label(
        (middle, middle + 28), small, 13, FAINT
    )


def ring(color: Color, square: Square) -> str:
    """A highlight round a square."""
    point = centre(Board().cell(square, color=color))
    radius = ZONE_RADIUS + 3 if square in (START, HOME) else CELL / 2 + 1
    return circle(point, radius, "none", PAPER, 7) + circle(point, radius, "none", "#7b2cbf", 4)


def loose_svg(pawns: Mapping[Color, Sequence[Square]], before: State, caption: str) -> str:
    """A picture of a board that need not be possible, with a ring where a pawn has come since."""
    rings = [ring(c, s) for c in pawns for s in Counter(pawns[c]) - Counter(before.pawns(c))]
    board = backdrop(Board(before.rules), before.players, True)
    return framed("".join([board, _pawns(pawns), _captions(caption, ""), *rings]), caption, 480)
