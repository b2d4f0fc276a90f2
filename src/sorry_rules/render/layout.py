"""The layout of the board on a grid, for programs that draw it."""

from typing import TypeAlias, TypedDict

import attrs

from sorry_rules.core.board import (
    CIRCLE,
    ENTRY,
    HOME,
    SAFETY,
    STANDARD,
    START,
    TRACK,
    Slide,
    SquareLike,
    Zone,
    read_square,
)
from sorry_rules.core.colors import COLORS, Color, ColorLike, read_color
from sorry_rules.core.movement import against_riding
from sorry_rules.core.rules import FAMILY, Rules, RulesLike, read_rules
from sorry_rules.core.value import Value
from sorry_rules.notation.pydantic_fields import json_type

Cell: TypeAlias = tuple[int, int]

_SIDE = len(TRACK) // len(COLORS)

# The cells of red's zones. The other colours' cells are found by rotating these.
_RED_ZONES: dict[Zone, Cell] = {
    START: (CIRCLE[Color.RED], 2),
    **{square: (ENTRY[Color.RED], row) for row, square in enumerate(SAFETY, 1)},
    HOME: (ENTRY[Color.RED], len(SAFETY) + 2),
}


@json_type
class SlideJson(TypedDict):
    color: str
    squares: list[str]


@json_type
class ColorLayoutJson(TypedDict):
    start_circle: str
    safety_entry: str
    cells: dict[str, list[int]]
    slides: list[SlideJson]


@json_type
class BoardJson(TypedDict):
    """The JSON form of a `Board`, as returned by `Board.to_json`.

    `track` maps each track square to its cell, `[column, row]`. `colors` maps each colour to its
    `start_circle`, its `safety_entry`, the `cells` of its Start, Safety and Home, and the `slides`
    that carry it. A slide has a `color` and its `squares`. Colours and squares are strings.
    """

    rules: str
    size: int
    track: dict[str, list[int]]
    colors: dict[str, ColorLayoutJson]


def _turned(cell: Cell, quarters: int) -> Cell:
    column, row = cell
    for _ in range(quarters):
        column, row = _SIDE - row, column
    return column, row


def _rules(rules: RulesLike) -> Rules:  # type checkers infer Board's argument type from this
    return read_rules(rules)


@attrs.frozen
class Board(Value):
    """The layout of the board on a grid of 16 by 16 cells, for drawing it.

    `rules` is a rule set or its text. It decides which slides are in use.

    A cell is a `(column, row)` pair, counted from the top left corner, which is square 0. Start and
    Home each cover three by three cells, and are located by the middle one.

    >>> board = Board("classic")
    >>> board.cell(20), board.cell("safe1", color="blue"), board.start_circle("blue")
    ((15, 5), (14, 2), 19)
    """

    rules: Rules = attrs.field(default=FAMILY, converter=_rules)

    @property
    def size(self) -> int:
        """The number of cells along each side of the grid."""
        return _SIDE + 1

    @property
    def track(self) -> range:
        """The numbers of the track squares, 0 to 59."""
        return TRACK

    def cell(self, square: SquareLike, *, color: ColorLike | None = None) -> Cell:
        """Returns the `(column, row)` of a square.

        `color` is required for Start, Safety and Home, because each colour has its own.
        """
        square = read_square(square)
        if isinstance(square, int):
            return _turned((square % _SIDE, 0), square // _SIDE)
        return _turned(_RED_ZONES[square], COLORS.index(read_color(color)))

    def start_circle(self, color: ColorLike) -> int:
        """Returns the track square on which a colour's pawns come out of Start."""
        return CIRCLE[read_color(color)]

    def safety_entry(self, color: ColorLike) -> int:
        """Returns the track square from which a colour's pawns turn into Safety."""
        return ENTRY[read_color(color)]

    def slides(self, color: ColorLike | None = None) -> tuple[Slide, ...]:
        """Returns the slides that carry pawns of `color` under the board's rules.

        Without `color`, returns every slide that carries at least one colour.
        """
        riders = COLORS if color is None else [read_color(color)]
        return tuple(
            slide
            for slide in STANDARD.slides
            if not all(against_riding(self.rules.slides, slide, rider) for rider in riders)
        )

    def to_json(self) -> BoardJson:
        """Returns the whole layout as JSON data, for an interface in another language."""
        return {
            "rules": str(self.rules),
            "size": self.size,
            "track": {str(square): list(self.cell(square)) for square in TRACK},
            "colors": {
                str(color): {
                    "start_circle": str(CIRCLE[color]),
                    "safety_entry": str(ENTRY[color]),
                    "cells": {str(zone): list(self.cell(zone, color=color)) for zone in Zone},
                    "slides": [
                        {"color": str(slide.color), "squares": list(map(str, slide.squares))}
                        for slide in self.slides(color)
                    ],
                }
                for color in COLORS
            },
        }
