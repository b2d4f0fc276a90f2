"""The full-screen display, which keeps the board, the last moves and the menu in view."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from itertools import islice, takewhile, zip_longest

from rich.text import Text

from sorry_rules import Game, Move, State, describe, events
from sorry_rules.cli.playing.dialogue import WIDTH, Dialogue, marks_of, menu_in_words
from sorry_rules.cli.terminal import console, has_color
from sorry_rules.render.caption import saved_line
from sorry_rules.render.layout import Board
from sorry_rules.render.terminal import board_rows

_LEAST_COLUMNS, _LEAST_LINES = 80, 24
_BOARD_LINES, _BOARD_WIDTH = Board().size, 65
_MOST_NOTICE_LINES = 3


def fits_a_screen() -> bool:
    """Returns whether we are on an interactive terminal that is large enough and can be redrawn."""
    columns, lines = shutil.get_terminal_size()
    is_live = sys.stdin.isatty() and sys.stdout.isatty() and not console().is_dumb_terminal
    return is_live and columns >= _LEAST_COLUMNS and lines >= _LEAST_LINES


class Screen(Dialogue):
    """A display that redraws everything before each prompt, and shows a long menu in pages."""

    def __init__(self) -> None:
        self._top: list[str] = []  # the board, with the last moves beside it
        self._replies: list[list[str]] = []  # the other players' latest moves, in words
        self._lines: list[str] = []
        self._notice: list[str] = []
        self._first_shown = 0

    def offer_moves(self, game: Game, heading: str, moves: list[Move], footer: list[str]) -> None:
        *choices, help = footer
        menu = menu_in_words(game.state, moves)
        advice = help if len(moves) + len(choices) == 1 else "Type a number, hint or help."
        if len(menu) + len(choices) + 2 > _room():
            advice += " ~ slides, ! bumps."
            menu = _menu_in_columns(game.state, moves, with_cards=len(game.cards) > 1)
        heading = f"{heading.removesuffix(':')}. {advice}".replace("!.", "!")
        self.offer(game, game.state, [*textwrap.wrap(heading, WIDTH), *menu, *choices])

    def offer(self, game: Game, board: State, lines: list[str]) -> None:
        recent = list(islice(_last_moves(game), _BOARD_LINES))
        replies = takewhile(lambda played: played[1].player is not game.state.turn, recent)
        words = [f"[{move.card}] {describe(before, move)}" for before, move in replies]
        self._replies = [textwrap.wrap(each, WIDTH) for each in words]
        beside = _beside_the_board(board, [move for _, move in recent])
        rows = zip_longest(board_rows(board, ansi=has_color()), beside, fillvalue="")
        self._top = [(_padded(row) + more).rstrip() for row, more in rows]
        self._lines, self._notice, self._first_shown = lines, [], 0

    def say(self, *lines: str) -> None:
        wrapped = [part for line in lines for part in textwrap.wrap(line, WIDTH)]
        self._notice = wrapped[:_MOST_NOTICE_LINES]

    def ask(self, prompt: str) -> str:
        while True:
            room = _room() - len(self._notice)
            heading, *menu = self._lines
            page = menu[self._first_shown :][: room - 1]
            has_pages = len(page) < len(menu)
            replies = _latest(self._replies, room - 1 - len(page))
            console().clear()
            print(*self._top, *replies, heading, *page, *self._notice, sep="\n")
            answer = super().ask(f"(Enter shows more) {prompt}" if has_pages else prompt)
            self._notice = []
            if not (has_pages and answer.isspace()):
                return answer
            shown = self._first_shown + len(page)
            self._first_shown = shown if shown < len(menu) else 0


def _room() -> int:
    """Returns the number of lines between the board and the prompt."""
    return max(shutil.get_terminal_size().lines, _LEAST_LINES) - _BOARD_LINES - 1


def _latest(latest_first: list[list[str]], room: int) -> list[str]:
    """Returns the lines of as many recent texts as fit whole in `room` lines, oldest first."""
    lines: list[str] = []
    for text in latest_first:
        if len(lines) + len(text) > room:
            break
        lines = text + lines
    return lines


def _padded(row: str) -> str:
    return row + " " * (_BOARD_WIDTH - Text.from_ansi(row).cell_len)


def _last_moves(game: Game) -> Iterator[tuple[State, Move]]:
    """Yields the moves so far, latest first, each with the position before it."""
    while move := game.last_move:
        game = game.undo()
        yield game.state, move


def _beside_the_board(state: State, latest_first: list[Move]) -> list[str]:
    """Returns the lines to the right of the board: the saved cards and the last moves."""
    width = shutil.get_terminal_size().columns - _BOARD_WIDTH
    saved = textwrap.wrap(saved_line(state), width, max_lines=4)
    lines = _latest(
        [_in_notation(move, width) for move in latest_first], _BOARD_LINES - 1 - len(saved)
    )
    return [*saved, *(["Last moves:", *lines] if lines else [])]


def _in_notation(move: Move, width: int) -> list[str]:
    """Returns the player's initial and the move as lines, broken after colons or commas."""
    lines = [f"{move.player[0].upper()} "]
    for piece in re.findall("[^:,]+[:,]?", str(move)):
        if len(lines[-1] + piece) > width:
            lines.append("  ")
        lines[-1] = (lines[-1] + piece)[:width]
    return lines


def _menu_in_columns(state: State, moves: list[Move], *, with_cards: bool) -> list[str]:
    texts = [str(move) if with_cards else str(move).partition(":")[2] for move in moves]
    marked = (text + marks_of(events(state, move)) for text, move in zip(texts, moves, strict=True))
    cells = [f"{number:3}. {text}" for number, text in enumerate(marked, 1)]
    width = max(map(len, cells), default=1)
    across = max(1, shutil.get_terminal_size().columns // (width + 1))
    rows = (cells[first : first + across] for first in range(0, len(cells), across))
    return [" ".join(cell.ljust(width) for cell in row).rstrip() for row in rows]
