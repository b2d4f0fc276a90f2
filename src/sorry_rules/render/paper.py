"""Draws boards for print: pawns have letters, text is at least 8 points, and colour is optional.

The board and the pawns are those of `backdrop` and `layers`. This module adds larger captions,
slides that show their owner without colour, and arrows that can be seen on a small board.
"""

import math
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import attrs

from sorry_rules.core.board import HOME, SAFETY, START, Slide, Square, Zone
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.events import Event, Moved, Slid, Started, Switched
from sorry_rules.render.arrows import bump_points
from sorry_rules.render.backdrop import ZONE_RADIUS, band, slide_points, track, track_numbers, zones
from sorry_rules.render.layers import framed, pawn_points
from sorry_rules.render.layout import Board
from sorry_rules.render.shapes import (
    CELL,
    FAINT,
    INK,
    MIDDLE,
    PAPER,
    SIDE,
    Point,
    box,
    centre_of,
    circle,
    cross,
    label,
    pawn,
    polyline,
    shape,
    toward,
)

Place: TypeAlias = tuple[Color, Square]

_SMALLEST_TEXT = 8.2 * 25.4 / 72  # 8 points and a little extra, in millimetres
_SPREAD = 4 / 3  # of the pawns in Start and Home, which are larger than on a screen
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
        return max(20, math.ceil(_SMALLEST_TEXT * (SIDE + 2 * self._margin) / self.width))

    def framed(self, layers: Iterable[str]) -> str:
        return framed(layers, "The board", f'style="width:{self.width}mm"', self._margin)

    def backdrop(self, board: Board) -> str:
        """Returns the SVG of the empty board."""
        # Start is white, so that it differs from Home on a board without captions.
        parts = [track(), *(zones(color, PAPER, self._caption) for color in COLORS)]
        parts += (band(slide) + _slide_marks(slide) for slide in board.slides())
        if self.numbers:
            parts.append(track_numbers(self._margin, self._text_size))
        elif self.captioned:  # these use the same margin as the numbers
            parts += (self._side_caption(board, color) for color in COLORS)
        return "".join(parts)

    def _caption(self, color: Color, zone: Zone) -> str:
        size, (x, y), (dx, dy) = self._text_size, centre_of(color, zone), _INWARD[color]
        if zone in SAFETY:
            return label((x, y), str(SAFETY.index(zone) + 1), size, FAINT) if self.numbers else ""
        if not self.captioned:
            return ""
        dx, dy = (dx, dy) if zone is START else (dy, -dx)
        x, y = x + dx * (ZONE_RADIUS + 1.6 * size), y + dy * (ZONE_RADIUS + 1.2 * size)
        owner = label((x, y - size / 2), color, size, FAINT)
        return owner + label((x, y + size / 2), zone.title(), size, FAINT)

    def _side_caption(self, board: Board, color: Color) -> str:
        """Returns a side's caption and direction arrow, drawn on red's side and then rotated."""
        quarters, y = COLORS.index(color), -self._margin / 2 - 2
        words = label(
            (SIDE / 2, y), f"{color}'s {'slides' if board.slides() else 'side'}", self._text_size
        )
        if color is Color.YELLOW:
            words = f'<g transform="rotate(180 {SIDE / 2:g} {y:g})">{words}</g>'
        arrow = _arrow((SIDE - 190, y), (SIDE - 140, y), (SIDE - 90, y), INK, 3)
        return (
            f'<g transform="rotate({90 * quarters} {SIDE / 2:g} {SIDE / 2:g})">{words}{arrow}</g>'
        )

    def pawns(
        self, color: Color, squares: Iterable[Square], letters: Iterable[str]
    ) -> Iterator[str]:
        """Yields the SVG of one colour's pawns. A pawn whose letter is "" gets none."""
        size = self._text_size
        # A triangle or a diamond has less room for its letter, so it is drawn larger.
        scale = max(1.15, size / (20 if color in (Color.YELLOW, Color.GREEN) else 22))
        for point, letter in zip(pawn_points(color, squares, _SPREAD), letters, strict=True):
            yield pawn(color, point, letter, size, scale if letter else 1)

    def mark(self, color: Color, square: Square, number: int, *, is_taken: bool) -> str:
        """Returns a frame around a square, with `number` inside, or beside it if `is_taken`."""
        point = centre_of(color, square)
        frame = box(point, CELL + 4 + 6 * is_taken, "none" if is_taken else PAPER, INK, 5)
        at = toward(point, MIDDLE, CELL + 4) if is_taken else point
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
    """Yields a cross at the corner of each bumped pawn's square, where it hides no letter."""
    for x, y in bump_points(told):
        corner = x + (19 if x < MIDDLE[0] else -19), y + (19 if y < MIDDLE[1] else -19)
        yield cross(corner, 10, 12, 6)


def arc(source: Place, target: Place, ink: str, *, dotted: bool = False) -> str:
    """Returns an arrow that curves toward the middle, so it shows even between adjacent squares."""
    one, other = centre_of(*source), centre_of(*target)
    halfway, length = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2), math.dist(one, other)
    bends = (toward(halfway, other, 70 + length / 8, turn) for turn in (math.pi / 2, -math.pi / 2))
    bend = min(bends, key=lambda point: math.dist(point, MIDDLE))
    tail = toward(one, bend, ZONE_RADIUS - 10 if source[1] is START else 18)
    tip = toward(other, bend, ZONE_RADIUS - 10 if target[1] in (START, HOME) else 12)
    return _arrow(tail, bend, tip, ink, 6, ' stroke-dasharray="1 12"' if dotted else "")


def _arrow(tail: Point, bend: Point, tip: Point, ink: str, width: int, dashes: str = "") -> str:
    curve = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*tail, *bend, *tip)
    head = [toward(tip, bend, 12 + 2 * width, 0.45), tip, toward(tip, bend, 12 + 2 * width, -0.45)]
    return (
        f'<path d="{curve}" fill="none" stroke="{PAPER}" stroke-width="{width + 5}"/>'
        + polyline(head, PAPER, width + 5)
        + f'<path d="{curve}" fill="none" stroke="{ink}" stroke-width="{width}"{dashes}/>'
        + polyline(head, ink, width)
    )


def _slide_marks(slide: Slide) -> str:
    """Returns a slide's arrowhead, and its owner's shape on each of its other squares.

    The arrowhead is open, so that it cannot be mistaken for a triangular pawn.
    """
    first, *rest = slide_points(slide)
    tip = toward(first, rest[0], 11)
    head = polyline([toward(tip, first, 26, 0.6), tip, toward(tip, first, 26, -0.6)], INK, 7)
    return head + "".join(shape(slide.color, point, PAPER, INK, 0.55) for point in rest)
