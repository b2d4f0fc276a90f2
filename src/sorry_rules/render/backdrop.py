"""Draws the backdrop, which is the empty board, in SVG. The printed board has the same parts."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from sorry_rules.core.board import CIRCLE, HOME, SAFETY, START, TRACK, Slide, Zone
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.render.layout import Board, Cell
from sorry_rules.render.shapes import (
    CELL,
    EDGE,
    FAINT,
    FELT,
    PAPER,
    SIDE,
    TINT,
    Point,
    centre,
    centre_of,
    circle,
    label,
    polyline,
    shape,
)

MARGIN = 22  # the space around the grid, where the square numbers go
ZONE_RADIUS = 58


@lru_cache(maxsize=32)
def backdrop(board: Board, players: tuple[Color, ...], numbers: bool) -> str:
    side = SIDE + 2 * MARGIN
    parts = [
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{side}" height="{side}" rx="14" fill="{FELT}"/>',
        track(),
    ]
    caption = partial(_caption, numbers=numbers)
    for color in COLORS:
        faded = "" if color in players else ' opacity="0.25"'
        parts.append(f"<g{faded}>{zones(color, TINT[color], caption)}</g>")
    parts += (band(slide) + _ends(slide) for slide in board.slides())
    if numbers:
        parts.append(track_numbers(MARGIN, 17))
    return "".join(parts)


def track() -> str:
    return _cells(map(Board().cell, TRACK), PAPER)


def track_numbers(margin: int, size: int) -> str:
    """Returns the number of each track square, in the margin beside it."""
    return "".join(label(beside(square, margin), str(square), size) for square in TRACK)


def zones(color: Color, start_fill: str, caption: Callable[[Color, Zone], str]) -> str:
    """Returns a colour's Safety, start circle, Start and Home. `caption` labels each zone."""
    parts = [
        _cells((Board().cell(square, color=color) for square in SAFETY), TINT[color]),
        circle(centre_of(color, CIRCLE[color]), 17, start_fill, EDGE[color], 2),
    ]
    for zone, fill, edge in ((START, start_fill, 2), (HOME, TINT[color], 4)):
        parts.append(circle(centre_of(color, zone), ZONE_RADIUS, fill, EDGE[color], edge))
        parts.append(caption(color, zone))
    return "".join([*parts, *(caption(color, square) for square in SAFETY)])


def slide_points(slide: Slide) -> list[Point]:
    return [centre_of(slide.color, square) for square in slide.squares]


def band(slide: Slide) -> str:
    """Returns a slide without the marks that tell its two ends apart."""
    first, *_, last = slide_points(slide)
    line = [first, last]
    return polyline(line, EDGE[slide.color], 13) + polyline(line, TINT[slide.color], 10)


def _cells(places: Iterable[Cell], fill: str) -> str:
    outline = "".join(f"M{c * CELL} {r * CELL}h{CELL}v{CELL}h-{CELL}z" for c, r in places)
    return f'<path d="{outline}" fill="{fill}" stroke="{FAINT}"/>'


def _caption(color: Color, zone: Zone, numbers: bool) -> str:
    x, y = point = centre_of(color, zone)
    if zone not in SAFETY:
        return label((x, y - 44), zone.upper(), 11, bold=True) + label((x, y + 44), color, 11)
    return (
        label(point, zone, 11, FAINT) if numbers else shape(color, point, "none", EDGE[color], 0.4)
    )


def _ends(slide: Slide) -> str:
    """Returns the arrowhead at a slide's start, and the disc at its end."""
    (x, y), second, *_, last = slide_points(slide)
    dx, dy = (second[0] - x) / CELL, (second[1] - y) / CELL
    corners = [(-16, -16), (-16, 16), (18, 0)]
    head = " ".join(f"{x + on * dx - off * dy:g},{y + on * dy + off * dx:g}" for on, off in corners)
    tint, edge = TINT[slide.color], EDGE[slide.color]
    arrowhead = f'<polygon points="{head}" fill="{tint}" stroke="{edge}" stroke-width="1.5"/>'
    return arrowhead + circle(last, 9, tint, edge, 1.5)


def beside(square: int, margin: int) -> Point:
    """Returns the point in the margin next to a track square."""
    column, row = Board().cell(square)
    x, y = centre((column, row))
    out = (CELL + margin) / 2
    if row in (0, Board().size - 1):
        return x, y + (out if row else -out)
    return x + (out if column else -out), y
