"""Draws a move in SVG from its events: arrows, and a cross on each bumped pawn."""

from collections.abc import Iterable, Iterator

from sorry_rules.core.board import START, Square
from sorry_rules.core.colors import Color
from sorry_rules.core.events import Bumped, Event, Moved, Slid, Started, Switched
from sorry_rules.render.shapes import INK, MIDDLE, PAPER, Point, centre_of, cross, polyline, toward


def arrows(told: Iterable[Event]) -> Iterator[str]:
    def along(color: Color, *squares: Square) -> list[Point]:
        return [centre_of(color, square) for square in squares]

    for event in told:
        match event:
            case Started(color, _, path):
                yield _arrow(along(color, START, *path))
            case Moved(color, source, _, path):
                yield _arrow(along(color, source, *path))
            case Slid(color, source, _, path):
                yield _arrow(along(color, source, *path), ' stroke-dasharray="1 7"')
            case Switched(color, source, target):
                curve = _bowed(*along(color, source, target))
                yield _arrow(curve) + _arrow(curve[::-1])


def crosses(told: Iterable[Event]) -> Iterator[str]:
    points = (centre_of(event.color, event.square) for event in told if isinstance(event, Bumped))
    return (cross((x + 14, y - 14), 5, 7, 3) for x, y in points)


def _bowed(one: Point, other: Point) -> list[Point]:
    """Returns a path between two points that bends inward, to avoid the squares between them."""
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    return [one, (x + (MIDDLE[0] - x) / 5, y + (MIDDLE[1] - y) / 5), other]


def _arrow(points: list[Point], dashes: str = "") -> str:
    """Returns an arrow with a white outline, shortened so as not to cover the pawns at its ends."""
    tail, tip = toward(points[0], points[1], 14), toward(points[-1], points[-2], 15)
    line = [tail, *points[1:-1], tip]
    head = [toward(tip, points[-2], 13, 0.55), tip, toward(tip, points[-2], 13, -0.55)]
    edge = polyline(line, PAPER, 7) + polyline(head, PAPER, 7)
    return edge + polyline(line, INK, 3.5, dashes) + polyline(head, INK, 3.5)
