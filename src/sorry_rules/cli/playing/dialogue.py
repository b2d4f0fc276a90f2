"""The line-by-line display, which suits pipes, scripts and small terminals."""

import sys
import textwrap
from collections.abc import Iterable

from sorry_rules import Bumped, Event, Game, Move, Slid, State, describe
from sorry_rules.cli.terminal import print_board
from sorry_rules.core.arguments import MAX_TEXT

WIDTH = 79


class Dialogue:
    """A display that prints everything once, in order, and lets it scroll."""

    def played(self, before: State, move: Move) -> None:
        print(f"[{move.card}] {describe(before, move)}")

    def offer_moves(self, game: Game, heading: str, moves: list[Move], footer: list[str]) -> None:
        """Shows the board and a numbered menu of moves."""
        self.offer(game, game.state, [heading, *menu_in_words(game.state, moves), *footer])

    def offer(self, game: Game, board: State, lines: list[str]) -> None:
        """Shows `board`, which may be partway through a split, with `lines` under it."""
        print()
        print_board(board)
        print(*lines, sep="\n")

    def say(self, *lines: str) -> None:
        """Shows a response to input that did not change the game, such as a hint or an error."""
        print(*lines, sep="\n")

    def ask(self, prompt: str) -> str:
        """Returns the player's next line, or an empty string at the end of the input."""
        print(prompt, end="", flush=True)
        return sys.stdin.readline(MAX_TEXT)


def menu_in_words(state: State, moves: list[Move]) -> list[str]:
    width, lines = max((len(str(move)) for move in moves), default=0), []
    for number, move in enumerate(moves, 1):
        head = f"{number:3}. {move!s:{width}}  "
        words, indent = describe(state, move), " " * len(head)
        lines += textwrap.wrap(words, WIDTH, initial_indent=head, subsequent_indent=indent)
    return lines


def marks_of(events: Iterable[Event]) -> str:
    """Returns `~` for a slide and `!` for a bump, for menus that have no room for words."""
    happens = {type(event) for event in events}
    return "~" * (Slid in happens) + "!" * (Bumped in happens)
