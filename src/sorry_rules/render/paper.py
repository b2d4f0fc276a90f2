"""Draws boards for print: pawns have letters, text is at least 8 points, and colour is optional."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

import attrs

from sorry_rules.core.board import HOME, SAFETY, START, Slide, Square
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.events import Bumped, Event, Moved, Slid, Started, Switched
from sorry_rules.render.backdrop import ZONE_RADIUS, cells
from sorry_rules.render.layout import Board
from sorry_rules.render.shapes import (
    CELL,
    EDGE,
    FAINT,
    INK,
    LETTER_INK,
    PAINT,
    PAPER,
    TINT,
    Point,
    centre,
    centre_of,
    circle,
    label,
    polyline,
    shape,
    toward,
)

Place: TypeAlias = tuple[Color, Square]

_SIDE = Board().size * CELL
_MIDDLE = _SIDE / 2, _SIDE / 2
_SMALLEST_TEXT = 8.2 * 25.4 / 72  # 8 points and a little extra, in millimetres
_IN_A_ZONE = [(-24, -23), (24, -23), (-24, 23), (24, 23)]
# The direction from each colour's side of the board toward the middle.
_INWARD = dict(zip(COLORS, [(0, 1), (-1, 0), (0, -1), (1, 0)], strict=True))


@attrs.frozen
class PaperBoard:
    """Draws SVG boards that are printed `width` millimetres wide.

    `captioned` labels each Start and Home, and says whose slides are on each side. `numbers` labels
    the squares with their numbers.
    """

    width: int
    captioned: bool = True
    numbers: bool = False

    @property
    def _margin(self) -> int:
        return 40 if self.captioned else 8

    @property
    def _text_size(self) -> int:
        return max(20, math.ceil(_SMALLEST_TEXT * (_SIDE + 2 * self._margin) / self.width))

    def framed(self, layers: Iterable[str], title: str) -> str:
        """Wraps the layers in an `svg` element. `title` is not escaped: never pass user text."""
        margin, side = self._margin, _SIDE + 2 * self._margin
        return (
            f'<svg role="img" style="width:{self.width}mm"'
            f' viewBox="{-margin} {-margin} {side} {side}"'
            ' font-family="Helvetica,Arial,sans-serif" text-anchor="middle" stroke-linejoin="round"'
            f' stroke-linecap="round"><title>{title}</title>{"".join(layers)}</svg>'
        )

    def backdrop(self, board: Board) -> str:
        """Returns the SVG of the empty board."""
        parts = [cells([board.cell(square) for square in board.track], PAPER)]
        for color in COLORS:
            parts.append(cells([board.cell(each, color=color) for each in SAFETY], TINT[color]))
            parts.append(circle(centre_of(color, board.start_circle(color)), 18, PAPER, INK, 2))
            parts.append(circle(centre_of(color, START), ZONE_RADIUS, PAPER, EDGE[color], 3))
            parts.append(circle(centre_of(color, HOME), ZONE_RADIUS, TINT[color], EDGE[color], 7))
        parts += (_slide(board, slide) for slide in board.slides())
        if self.captioned:
            parts += (part for color in COLORS for part in self._captions(board, color))
        if self.numbers:
            parts += self._numbers(board)
        return "".join(parts)

    def _captions(self, board: Board, color: Color) -> Iterator[str]:
        size, (dx, dy) = self._text_size, _INWARD[color]
        for zone, (x_step, y_step) in ((START, (dx, dy)), (HOME, (dy, -dx))):
            x, y = centre_of(color, zone)
            x, y = x + x_step * (ZONE_RADIUS + 1.6 * size), y + y_step * (ZONE_RADIUS + 1.2 * size)
            yield label((x, y - size / 2), color, size, FAINT)
            yield label((x, y + size / 2), zone.title(), size, FAINT)
        if not self.numbers:  # the square numbers use the same margin
            yield self._side_caption(board, color)

    def _side_caption(self, board: Board, color: Color) -> str:
        """Returns a side's caption and direction arrow, drawn on red's side and then rotated."""
        quarters, y = COLORS.index(color), -self._margin / 2 - 2
        words = label(
            (_SIDE / 2, y), f"{color}'s {'slides' if board.slides() else 'side'}", self._text_size
        )
        if color is Color.YELLOW:
            words = f'<g transform="rotate(180 {_SIDE / 2:g} {y:g})">{words}</g>'
        arrow = _arrow((_SIDE - 190, y), (_SIDE - 140, y), (_SIDE - 90, y), INK, 3)
        return (
            f'<g transform="rotate({90 * quarters} {_SIDE / 2:g} {_SIDE / 2:g})">{words}{arrow}</g>'
        )

    def _numbers(self, board: Board) -> Iterator[str]:
        out = (CELL + self._margin) / 2
        for square in board.track:
            (x, y), (dx, dy) = centre(board.cell(square)), _INWARD[COLORS[square // 15]]
            yield label((x - dx * out, y - dy * out), str(square), self._text_size)
        for color in COLORS:
            for number, safe in enumerate(SAFETY, 1):
                yield label(centre_of(color, safe), str(number), self._text_size, FAINT)

    def pawns(self, pawns: Mapping[Color, Iterable[tuple[Square, str]]]) -> Iterator[str]:
        """Yields the SVG of the pawns, given each colour's pairs of a square and a letter."""
        size = self._text_size
        for color, lettered in pawns.items():
            places = {START: iter(_IN_A_ZONE), HOME: iter(_IN_A_ZONE)}
            for square, letter in sorted(lettered, key=lambda pawn: pawn[1]):
                dx, dy = next(places[square]) if square is START or square is HOME else (0, 0)
                x, y = centre_of(color, square)
                # A triangle or a diamond has less room for its letter, so it is drawn larger.
                has_points = color in (Color.YELLOW, Color.GREEN)
                scale = max(1.15, size / (20 if has_points else 22)) if letter else 1
                up = 4 * scale if color is Color.YELLOW else 0
                yield shape(color, (x + dx, y + dy - up / 2), PAINT[color], INK, scale)
                if letter:
                    yield label(
                        (x + dx, y + dy + up / 2), letter, size, LETTER_INK[color], bold=True
                    )

    def mark(self, color: Color, square: Square, number: int, *, is_taken: bool) -> str:
        """Returns a frame around a square, with `number` inside, or beside it if `is_taken`."""
        x, y = point = centre_of(color, square)
        fill, half = "none" if is_taken else PAPER, CELL / 2 + 2 + 3 * is_taken
        frame = (
            f'<rect x="{x - half:g}" y="{y - half:g}" width="{2 * half:g}" height="{2 * half:g}"'
            f' fill="{fill}" stroke="{INK}" stroke-width="5"/>'
        )
        at = toward(point, _MIDDLE, CELL + 4) if is_taken else point
        badge = circle(at, self._text_size * 0.6, PAPER, INK, 2) if is_taken else ""
        return frame + badge + label(at, str(number), self._text_size, bold=True)


def arcs(told: Iterable[Event], ink: str = INK) -> Iterator[str]:
    """Yields the curved arrows that show a move, given its events."""
    for event in told:
        match event:
            case Started(color, target):
                yield arc((color, START), (color, target), ink)
            case Moved(color, source, target) | Slid(color, source, target):
                yield arc((color, source), (color, target), ink, dotted=isinstance(event, Slid))
            case Switched(color, source, target):
                one, other = (color, source), (color, target)
                yield arc(one, other, ink) + arc(other, one, ink)


def crosses(told: Iterable[Event]) -> Iterator[str]:
    """Returns a cross for each pawn that is bumped in these events."""
    return (_cross(event.color, event.square) for event in told if isinstance(event, Bumped))


def arc(source: Place, target: Place, ink: str, *, dotted: bool = False) -> str:
    """Returns an arrow that curves toward the middle, so it shows even between adjacent squares."""
    one, other = centre_of(*source), centre_of(*target)
    halfway, length = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2), math.dist(one, other)
    bends = (toward(halfway, other, 70 + length / 8, turn) for turn in (math.pi / 2, -math.pi / 2))
    bend = min(bends, key=lambda point: math.dist(point, _MIDDLE))
    tail = toward(one, bend, ZONE_RADIUS - 10 if source[1] is START else 18)
    tip = toward(other, bend, ZONE_RADIUS - 10 if target[1] in (START, HOME) else 12)
    return _arrow(tail, bend, tip, ink, 6, ' stroke-dasharray="1 12"' if dotted else "")


def _cross(color: Color, square: Square) -> str:
    """Returns a cross at the corner of a square, where it does not hide the pawn's letter."""
    x, y = centre_of(color, square)
    x, y = x + (19 if x < _MIDDLE[0] else -19), y + (19 if y < _MIDDLE[1] else -19)
    strokes = [[(x - 10, y - 10), (x + 10, y + 10)], [(x + 10, y - 10), (x - 10, y + 10)]]
    return "".join(polyline(each, *pen) for pen in ((PAPER, 12), (INK, 6)) for each in strokes)


def _arrow(tail: Point, bend: Point, tip: Point, ink: str, width: int, dashes: str = "") -> str:
    curve = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*tail, *bend, *tip)
    head = [toward(tip, bend, 12 + 2 * width, 0.45), tip, toward(tip, bend, 12 + 2 * width, -0.45)]
    return (
        f'<path d="{curve}" fill="none" stroke="{PAPER}" stroke-width="{width + 5}"/>'
        + polyline(head, PAPER, width + 5)
        + f'<path d="{curve}" fill="none" stroke="{ink}" stroke-width="{width}"{dashes}/>'
        + polyline(head, ink, width)
    )


def _slide(board: Board, slide: Slide) -> str:
    """Returns a slide: a band marked with its owner's shape, and an arrowhead.

    The arrowhead is open, so that it cannot be mistaken for a triangular pawn.
    """
    first, *rest = (centre(board.cell(square)) for square in slide.squares)
    tip = toward(first, rest[0], 11)
    head = [toward(tip, first, 26, 0.6), tip, toward(tip, first, 26, -0.6)]
    return "".join(
        [
            polyline([first, rest[-1]], EDGE[slide.color], 13),
            polyline([first, rest[-1]], TINT[slide.color], 9),
            polyline(head, INK, 7),
            *(shape(slide.color, point, PAPER, INK, 0.55) for point in rest),
        ]
    )
