"""The colours, units and basic SVG shapes that all the pictures use."""

import math
from typing import TypeAlias

from sorry_rules.core.board import Square
from sorry_rules.core.colors import Color
from sorry_rules.render.layout import Board, Cell

Point: TypeAlias = tuple[float, float]

CELL = 40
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


def pawn(color: Color, point: Point) -> str:
    x, y = point
    letter_at = (x, y + 2) if color is Color.YELLOW else point
    letter = label(letter_at, color[0].upper(), 15, LETTER_INK[color], bold=True)
    return shape(color, point, PAINT[color], INK) + letter


def circle(point: Point, radius: float, fill: str, stroke: str, width: float) -> str:
    place = f'cx="{point[0]:g}" cy="{point[1]:g}" r="{radius:g}"'
    return f'<circle {place} fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def polyline(points: list[Point], stroke: str, width: float, extra: str = "") -> str:
    path = " ".join(f"{x:.4g},{y:.4g}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{stroke}" stroke-width="{width}"{extra}/>'
    )
