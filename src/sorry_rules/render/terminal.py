"""Draws a position as ASCII text, for a terminal."""

import textwrap

from sorry_rules.core.board import HOME, SAFETY, START
from sorry_rules.core.colors import Color
from sorry_rules.core.state import State
from sorry_rules.render.caption import card_face
from sorry_rules.render.layout import Board, Cell
from sorry_rules.render.scene import Drawable, scene_of

_WIDTH = 4  # characters per cell
_ANSI = {Color.RED: "31", Color.BLUE: "94", Color.YELLOW: "33", Color.GREEN: "32"}
_ARROWS = {(1, 0): ">", (0, 1): "v", (-1, 0): "<", (0, -1): "^"}
KEY = "[R] pawn   > v < ^ a slide begins   o it ends   s1 to s5 Safety"


class _Canvas:
    def __init__(self, size: int, colored: bool) -> None:
        self.rows = [[" "] * (size * _WIDTH) for _ in range(size)]
        self.colored = colored

    def put(self, cell: Cell, text: str, style: str, shift: int = 0) -> None:
        """Writes `text` starting `shift` characters to the right of a cell's left edge."""
        column, row = cell
        for offset, letter in enumerate(text, column * _WIDTH + shift):
            paint = self.colored and letter != " "
            self.rows[row][offset] = f"\x1b[{style}m{letter}\x1b[0m" if paint else letter


def text(state: Drawable, *, ansi: bool = False) -> str:
    """Returns a `State`, a `Game` or a `View` as ASCII text that fits in 80 columns and 24 lines.

    Below the board are a key to its symbols, who won or whose turn it is, any saved cards and the
    rule set. For a game or a view, the last move and the drawn card are named too, but never a
    hand. `ansi` adds colour with ANSI escape codes.
    """
    scene = scene_of(state)
    drawn = [f"Drawn card: {card_face(scene.drawn)}"] if scene.drawn else []
    notes = ". ".join([scene.result, *scene.notes, *drawn, f"Rules: {scene.state.rules}"])
    lines = textwrap.wrap(notes.replace("!.", "!"), 79, max_lines=5)
    return "\n".join([*board_rows(scene.state, ansi=ansi), "", KEY, *lines])


def board_rows(state: State, *, ansi: bool) -> list[str]:
    """Returns the 16 lines of the board, without the key and the notes."""
    board = Board(state.rules)
    canvas = _Canvas(board.size, ansi)
    for square in board.track:
        canvas.put(board.cell(square), f"{square:3}", "2")
    for slide in board.slides():
        cells = [board.cell(square) for square in slide.squares]
        head = _ARROWS[cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]]
        body = "-" if head in "<>" else "|"
        for cell, mark in zip(cells, head + body * (len(cells) - 2) + "o", strict=True):
            canvas.put(cell, mark, _ANSI[slide.color], shift=3)
    for player in state.players:
        _draw_player(canvas, board, state, player)
    return ["".join(row).rstrip() for row in canvas.rows]


def _draw_player(canvas: _Canvas, board: Board, state: State, player: Color) -> None:
    style, letter, pawns = _ANSI[player], player[0].upper(), state.pawns(player)
    for number, square in enumerate(SAFETY, 1):
        canvas.put(board.cell(square, color=player), f" s{number}", style)
    for zone in (START, HOME):
        column, row = board.cell(zone, color=player)
        places = (letter * pawns.count(zone)).ljust(state.rules.pawns, ".")
        canvas.put((column, row - 1), player.center(6), style, shift=-1)
        canvas.put((column, row), zone.title().center(6), style, shift=-1)
        canvas.put((column, row + 1), f"[{places}]".center(6), f"1;{style}", shift=-1)
    for pawn in pawns:
        if pawn not in (START, HOME):
            canvas.put(board.cell(pawn, color=player), f"[{letter}]", f"1;7;{style}")
