"""The colours, units and basic SVG shapes that all the pictures use."""

import math
from typing import TypeAlias

from sorry_rules.core.board import Square
from sorry_rules.core.colors import Color
from sorry_rules.render.layout import Board, Cell

Point: TypeAlias = tuple[float, float]

CELL = 40
SIDE = Board().size * CELL
MIDDLE = SIDE / 2, SIDE / 2
INK, FAINT, PAPER, FELT = "#1f2430", "#59606e", "#ffffff", "#f3efe4"
ALARM = "#b3261e"  # marks an impossible position

# The hues are from Okabe and Ito's palette, and are distinct under the common kinds of colour
# blindness. Each colour also has its own shape and letter, so nothing depends on hue alone.
PAINT = {
    Color.RED: "#c8431b",
    Color.BLUE: "#0067a8",
    Color.YELLOW: "#f2cf2b",
    Color.GREEN: "#2bb38a",
}
TINT = {
    Color.RED: "#f6cdbd",
    Color.BLUE: "#bfdcf0",
    Color.YELLOW: "#faefb0",
    Color.GREEN: "#bfe9da",
}
EDGE = PAINT | {Color.YELLOW: "#a58a00", Color.GREEN: "#148563"}  # dark enough for a thin line
LETTER_INK = {Color.RED: PAPER, Color.BLUE: PAPER, Color.YELLOW: INK, Color.GREEN: INK}

_OUTLINES = {
    Color.RED: "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0z",
    Color.BLUE: "M-12-12h24v24h-24z",
    Color.YELLOW: "M0-17L17 12H-17z",
    Color.GREEN: "M0-17L17 0 0 17-17 0z",
}


def centre(cell: Cell) -> Point:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def centre_of(color: Color, square: Square) -> Point:
    return centre(Board().cell(square, color=color))


def toward(start: Point, end: Point, distance: float, turn: float = 0) -> Point:
    """Returns the point `distance` from `start` toward `end`, rotated by `turn` radians."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0]) + turn
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def shape(color: Color, point: Point, fill: str, stroke: str, scale: float = 1) -> str:
    """Returns a colour's pawn shape: a disc, a square, a triangle or a diamond."""
    return (
        f'<path transform="translate({point[0]:g} {point[1]:g}) scale({scale:g})"'
        f' d="{_OUTLINES[color]}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>'
    )


def label(point: Point, words: str, size: int, fill: str = INK, bold: bool = False) -> str:
    """Returns text centred on a point. `words` is not escaped: never pass user text."""
    weight = ' font-weight="bold"' if bold else ""
    x, y = point[0], point[1] + 0.36 * size
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}"{weight}>{words}</text>'


def pawn(
    color: Color, point: Point, letter: str | None = None, size: int = 15, scale: float = 1
) -> str:
    """Returns a pawn with a letter of this `size`. The default is its colour's initial."""
    x, y = point
    drop = size // 5.5 if color is Color.YELLOW else 0  # a triangle is wider lower down
    letter = color[0].upper() if letter is None else letter
    written = letter and label((x, y + drop), letter, size, LETTER_INK[color], bold=True)
    return shape(color, point, PAINT[color], INK, scale) + written


def cross(point: Point, arm: int, outline: int, width: int) -> str:
    """Returns the cross that marks a bump, with a white outline."""
    x, y = point
    strokes = [[(x - reach, y - arm), (x + reach, y + arm)] for reach in (arm, -arm)]
    pens = (PAPER, outline), (INK, width)
    return "".join(polyline(each, *pen) for pen in pens for each in strokes)


def box(point: Point, side: float, fill: str, stroke: str, width: float) -> str:
    x, y = point[0] - side / 2, point[1] - side / 2
    place = f'x="{x:g}" y="{y:g}" width="{side:g}" height="{side:g}"'
    return f'<rect {place} fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def circle(point: Point, radius: float, fill: str, stroke: str, width: float) -> str:
    place = f'cx="{point[0]:g}" cy="{point[1]:g}" r="{radius:g}"'
    return f'<circle {place} fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def polyline(points: list[Point], stroke: str, width: float, extra: str = "") -> str:
    path = " ".join(f"{x:.4g},{y:.4g}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{stroke}" stroke-width="{width}"{extra}/>'
    )
