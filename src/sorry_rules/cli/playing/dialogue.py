"""Talking to the player line by line, which suits a pipe, a script and a small terminal."""

import sys
import textwrap
from collections.abc import Iterable

from sorry_rules import Bumped, Event, Game, Move, Slid, State, describe
from sorry_rules.cli.terminal import print_board
from sorry_rules.core.arguments import MAX_TEXT

WIDTH = 79


class Dialogue:
    """Prints each thing once, as it comes."""

    def played(self, before: State, move: Move) -> None:
        print(f"[{move.card}] {describe(before, move)}")

    def offer_moves(self, game: Game, heading: str, moves: list[Move], footer: list[str]) -> None:
        """Show the board and a numbered menu."""
        self.offer(game, game.state, [heading, *menu_in_words(game.state, moves), *footer])

    def offer(self, game: Game, board: State, lines: list[str]) -> None:
        """Show a board, which may be that of a half-made move, and a question under it."""
        print()
        print_board(board)
        print(*lines, sep="\n")

    def say(self, *lines: str) -> None:
        """Respond to an answer that has not changed the game."""
        print(*lines, sep="\n")

    def ask(self, prompt: str) -> str:
        """The player's next line. Empty at the end of the input."""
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
    """`~` for a slide and `!` for a bump, where there is no room for words."""
    happens = {type(event) for event in events}
    return "~" * (Slid in happens) + "!" * (Bumped in happens)
