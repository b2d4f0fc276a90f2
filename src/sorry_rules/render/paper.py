"""Draws boards for print: pawns have letters, text is at least 8 points, and colour is optional.

The board and the pawns are those of `backdrop` and `layers`. This module adds larger captions,
slides that show their owner without colour, and arrows that can be seen on a small board.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

import attrs

from sorry_rules.core.board import HOME, SAFETY, START, Slide, Square, Zone
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.events import Bumped, Event, Moved, Slid, Started, Switched
from sorry_rules.render.backdrop import (
    ZONE_RADIUS,
    band,
    beside,
    slide_points,
    track,
    track_numbers,
    zones,
)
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
_CROSS_MARGIN = 24  # the room around a board without captions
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
        return 40 if self.captioned else _CROSS_MARGIN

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

    def marks(self, places: Sequence[Place], pawns: Mapping[Color, Sequence[Square]]) -> list[str]:
        """Returns a frame around each square. Several are labelled 1st, 2nd and so on.

        A label is wider than a square, so it stands nearby, clear of Safety and of `pawns`.
        """
        size, points = self._text_size, [centre_of(*place) for place in places]
        taken = [point for color in pawns for point in pawn_points(color, pawns[color], _SPREAD)]
        taken += [*points, *(centre_of(color, square) for color in COLORS for square in SAFETY)]
        layers = [box(point, CELL + 6, "none", INK, 7) for point in points]
        for number, point in enumerate(points if len(points) > 1 else [], 1):
            at = _free_spot(point, taken, size + CELL * 0.7)
            taken.append(at)
            ordinal = f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"
            layers.insert(0, polyline([toward(point, at, CELL * 0.6), at], INK, 4))
            layers += circle(at, size, PAPER, INK, 2), label(at, ordinal, size, bold=True)
        return layers


def _free_spot(point: Point, taken: Sequence[Point], room: float) -> Point:
    """Returns the nearest spot toward the middle from `point` that is `room` from all `taken`."""
    reaches = (room + 24 + 20 * step for step in range(8))
    spots = [toward(point, MIDDLE, far, turn) for far in reaches for turn in (0, 0.4, -0.4)]
    return max(spots, key=lambda spot: min(room, *(math.dist(spot, other) for other in taken)))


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
    """Yields a cross in the margin beside each bumped pawn's square, where it hides no letter."""
    for event in told:
        if isinstance(event, Bumped) and isinstance(event.square, int):
            yield cross(beside(event.square, _CROSS_MARGIN), 8, 8, 5)


def arc(source: Place, target: Place, ink: str, *, dotted: bool = False) -> str:
    """Returns an arrow that curves toward the middle, so it shows even between adjacent squares."""
    one, other = centre_of(*source), centre_of(*target)
    halfway, length = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2), math.dist(one, other)
    bends = (toward(halfway, other, 70 + length / 8, turn) for turn in (math.pi / 2, -math.pi / 2))
    bend = min(bends, key=lambda point: math.dist(point, MIDDLE))
    tail = toward(one, bend, ZONE_RADIUS - 10 if source[1] is START else 16)
    # The tip stops at the edge of the square, so that a pawn there does not hide it.
    tip = toward(other, bend, ZONE_RADIUS - 4 if target[1] in (START, HOME) else CELL / 2)
    return _arrow(tail, bend, tip, ink, 4, ' stroke-dasharray="1 9"' if dotted else "")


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
