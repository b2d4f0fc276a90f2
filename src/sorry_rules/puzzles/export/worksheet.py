"""Exports puzzles as an interactive HTML page, the worksheet.

Its scripts, in `templates/worksheet/`, know no rules: they look everything up in the `app` format.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sorry_rules.core.board import TRACK, Zone
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.puzzles.export.app import app_json
from sorry_rules.puzzles.export.clicks import place
from sorry_rules.puzzles.export.paper import Paper
from sorry_rules.puzzles.export.rules import rules_in_words
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.render.backdrop import ZONE_RADIUS, backdrop
from sorry_rules.render.layers import view_box
from sorry_rules.render.layout import Board
from sorry_rules.render.page import page
from sorry_rules.render.shapes import CELL, LETTER_INK, PAINT, Point, centre, pawn


def puzzles_to_html(puzzles: Iterable[Puzzle], *, title: str = "Sorry! puzzles") -> str:
    """Returns a self-contained HTML page for solving the puzzles by touch, mouse or keyboard.

    `title` is the page's title and heading. When printed, it has four puzzles to a page, with the
    answers on separate pages.
    """
    puzzles, paper = list(puzzles), Paper(per_page=4)
    backdrops: dict[str, int] = {}
    copies: Counter[str] = Counter()
    screens: list[dict[str, Any]] = []
    for puzzle in puzzles:
        data = app_json(puzzle)
        del data["board"]  # the page gets the board as ready-made SVG instead
        empty_board = backdrop(Board(puzzle.state.rules), puzzle.state.players, True)
        copies[puzzle.id] += 1
        screens.append(
            {
                "id": puzzle.id if copies[puzzle.id] == 1 else f"{puzzle.id}-{copies[puzzle.id]}",
                "puzzle": puzzle,
                "data": data,
                "backdrop": backdrops.setdefault(empty_board, len(backdrops)),
                "pawns": [_pawn(Color(each["color"]), each["letter"]) for each in data["pawns"]],
            }
        )
    return page(
        __package__,
        "worksheet.html",
        title=title,
        screens=screens,
        paper=paper,
        sheets=paper.sheets(puzzles),
        rule_sets=rules_in_words(puzzles).values(),
        backdrops=backdrops,
        view_box=view_box(),
        layout={"cell": CELL, "zone_radius": ZONE_RADIUS, "centres": _centres()},
        card_colors=[(color, PAINT[color], LETTER_INK[color]) for color in COLORS],
    )


def _pawn(color: Color, letter: str) -> str:
    """Returns a pawn's SVG at the origin, enlarged so that its letter is readable on a phone."""
    return pawn(color, (0, 0), letter, size=22, scale=1.25)


def _centres() -> list[tuple[str, Point]]:
    """Returns the centre of every place, in the order in which a screen reader lists them."""
    board = Board()
    track = [(str(square), centre(board.cell(square))) for square in TRACK]
    zones = [(place(c, zone), centre(board.cell(zone, color=c))) for c in COLORS for zone in Zone]
    return track + zones
