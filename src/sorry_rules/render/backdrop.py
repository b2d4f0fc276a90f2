"""Draws the backdrop, which is the empty board, in SVG."""

from collections.abc import Iterator
from functools import lru_cache

from sorry_rules.core.board import HOME, SAFETY, START, Slide
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.render.layout import Board, Cell
from sorry_rules.render.shapes import (
    CELL,
    EDGE,
    FAINT,
    FELT,
    PAPER,
    TINT,
    Point,
    centre,
    circle,
    label,
    polyline,
    shape,
)

MARGIN = 22  # the space around the grid, where the square numbers go
ZONE_RADIUS = 58


@lru_cache(maxsize=32)
def backdrop(board: Board, players: tuple[Color, ...], numbers: bool) -> str:
    side = board.size * CELL + 2 * MARGIN
    parts = [
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{side}" height="{side}" rx="14" fill="{FELT}"/>',
        cells([board.cell(square) for square in board.track], PAPER),
    ]
    for color in COLORS:
        faded = "" if color in players else ' opacity="0.25"'
        parts.append(f"<g{faded}>{''.join(_zones(board, color, numbers))}</g>")
    parts += (_slide(board, slide) for slide in board.slides())
    if numbers:
        parts += (label(_beside(board, square), str(square), 17) for square in board.track)
    return "".join(parts)


def cells(places: list[Cell], fill: str) -> str:
    outline = "".join(f"M{c * CELL} {r * CELL}h{CELL}v{CELL}h-{CELL}z" for c, r in places)
    return f'<path d="{outline}" fill="{fill}" stroke="{FAINT}"/>'


def _disc(point: Point, radius: int, color: Color, edge: float) -> str:
    return circle(point, radius, TINT[color], EDGE[color], edge)


def _zones(board: Board, color: Color, numbers: bool) -> Iterator[str]:
    yield cells([board.cell(square, color=color) for square in SAFETY], TINT[color])
    yield _disc(centre(board.cell(board.start_circle(color))), 17, color, 2)
    for zone in (START, HOME):
        x, y = centre(board.cell(zone, color=color))
        yield _disc((x, y), ZONE_RADIUS, color, 4 if zone is HOME else 2)
        yield label((x, y - 44), zone.upper(), 11, bold=True)
        yield label((x, y + 44), color, 11)
    for number, square in enumerate(SAFETY, 1):
        point = centre(board.cell(square, color=color))
        if numbers:
            yield label(point, f"safe{number}", 11, FAINT)
        else:
            yield shape(color, point, "none", EDGE[color], 0.4)


def _slide(board: Board, slide: Slide) -> str:
    """Returns a slide, drawn as a band with an arrowhead at its start and a disc at its end."""
    first, last = (centre(board.cell(square)) for square in (slide.squares[0], slide.squares[-1]))
    (x, y), steps = first, len(slide.squares) - 1
    dx, dy = (last[0] - x) / steps / CELL, (last[1] - y) / steps / CELL
    corners = [(-16, -16), (-16, 16), (18, 0)]
    head = " ".join(f"{x + on * dx - off * dy:g},{y + on * dy + off * dx:g}" for on, off in corners)
    tint, edge = TINT[slide.color], EDGE[slide.color]
    return (
        polyline([first, last], edge, 13)
        + polyline([first, last], tint, 10)
        + f'<polygon points="{head}" fill="{tint}" stroke="{edge}" stroke-width="1.5"/>'
        + _disc(last, 9, slide.color, 1.5)
    )


def _beside(board: Board, square: int) -> Point:
    """Returns the point in the margin next to a track square."""
    column, row = board.cell(square)
    x, y = centre((column, row))
    out, last = (CELL + MARGIN) / 2, board.size - 1
    if row in (0, last):
        return x, y + (out if row else -out)
    return x + (out if column else -out), y
