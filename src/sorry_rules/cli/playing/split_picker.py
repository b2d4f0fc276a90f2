"""Building a split at the terminal, a part at a time. Under any-split no menu could list them."""

import textwrap
from collections.abc import Callable
from itertools import groupby

from sorry_rules import Game, Move, MoveKind, NextStep, Step
from sorry_rules.cli.terminal import print_board
from sorry_rules.core.board import square_name
from sorry_rules.core.messages import quote

_HELP = "Type a part's [number] or its squares, such as 5-8; or back, or quit."


def pick_split(game: Game, read_answer: Callable[[], str]) -> Move | None:
    """The split that the player builds, or None if they go back to the menu of moves."""
    chosen: list[NextStep] = []
    while not (chosen and chosen[-1].move):
        done = [part.step for part in chosen if part.step]
        parts = [each for each in game.next_steps(done) if each.kind is MoveKind.SPLIT]
        if chosen:
            print_board(chosen[-1].state)
        _offer(done, parts)
        if part := _choice(parts, read_answer):
            chosen.append(part)
        elif chosen:
            chosen.pop()
        else:
            return None
    return chosen[-1].move


def _offer(done: list[Step], parts: list[NextStep]) -> None:
    print(f"So far: {', '.join(map(str, done))}. Next part:" if done else "First part:")
    numbered = [(number, part.step, part.move) for number, part in enumerate(parts, 1) if part.step]
    for pawn, choices in groupby(numbered, lambda each: (each[1].color, each[1].source)):
        head = f"  {pawn[0]} from {square_name(pawn[1])} to "
        targets = "  ".join(
            f"[{number}]_{square_name(step.target)}{'*' if move else ''}"
            for number, step, move in choices
        )
        lines = textwrap.fill(targets, 79, initial_indent=head, subsequent_indent=" " * len(head))
        print(lines.replace("_", " "))  # a number and its square stay on one line
    ends = any(part.move for part in parts)
    print(f"{_HELP} A part with * ends the move." if ends else _HELP)


def _choice(parts: list[NextStep], read_answer: Callable[[], str]) -> NextStep | None:
    numbered = {str(number): part for number, part in enumerate(parts, 1)}
    for part in parts:
        if part.step:
            numbered |= {str(part.step): part, f"{part.step.color}/{part.step}": part}
    while (answer := read_answer().lower()) not in ("back", "b", "undo", "u"):
        if answer in numbered:
            return numbered[answer]
        print(f"{quote(answer)} is not a choice. {_HELP}")
    return None
