"""Lets the player build a split one part at a time.

This is used under the option `any-split`, which allows too many splits to list in a menu.
"""

import textwrap
from collections.abc import Callable, Iterator
from itertools import groupby

from sorry_rules import Card, Game, Move, MoveKind, NextStep, Step
from sorry_rules.cli.playing.dialogue import WIDTH, Dialogue, marks_of
from sorry_rules.core.board import square_name
from sorry_rules.core.messages import quote

_HELP = "Type a part's [number] or its squares, such as 5-8; or back, or quit."
_MARKS = {"~": "slides", "!": "bumps", "*": "ends the move"}


def pick_split(
    game: Game, card: Card, display: Dialogue, read_answer: Callable[[], str]
) -> Move | None:
    """Returns the split that the player builds, or None if they go back to the menu of moves."""
    chosen: list[NextStep] = []
    while not (chosen and chosen[-1].move):
        done = [part.step for part in chosen if part.step]
        parts = [n for n in game.next_steps(done) if n.kind is MoveKind.SPLIT and n.card is card]
        display.offer(game, chosen[-1].state if chosen else game.state, list(_menu(done, parts)))
        if part := _choice(parts, display, read_answer):
            chosen.append(part)
        elif chosen:
            chosen.pop()
        else:
            return None
    return chosen[-1].move


def _menu(done: list[Step], parts: list[NextStep]) -> Iterator[str]:
    yield f"So far: {', '.join(map(str, done))}. Next part:" if done else "First part:"
    numbered = [
        (number, part.step, _marks(part)) for number, part in enumerate(parts, 1) if part.step
    ]
    for pawn, choices in groupby(numbered, lambda each: (each[1].color, each[1].source)):
        head = f"  {pawn[0]} from {square_name(pawn[1])} to "
        targets = "  ".join(
            f"[{n}]_{square_name(step.target)}{marks}" for n, step, marks in choices
        )
        lines = textwrap.wrap(
            targets, WIDTH, initial_indent=head, subsequent_indent=" " * len(head)
        )
        # `_` kept each number with its square.
        yield from (line.replace("_", " ") for line in lines)
    yield _HELP
    if used := [
        f"{mark} {words}"
        for mark, words in _MARKS.items()
        if any(mark in each[2] for each in numbered)
    ]:
        yield f"A part with {'; with '.join(used)}."


def _marks(part: NextStep) -> str:
    return marks_of(part.events) + "*" * bool(part.move)


def _choice(
    parts: list[NextStep], display: Dialogue, read_answer: Callable[[], str]
) -> NextStep | None:
    numbered = {str(number): part for number, part in enumerate(parts, 1)}
    for part in parts:
        if part.step:
            numbered |= {str(part.step): part, f"{part.step.color}/{part.step}": part}
    while (answer := read_answer().lower()) not in ("back", "b", "undo", "u"):
        if answer in numbered:
            return numbered[answer]
        display.say(f"{quote(answer)} is not a choice. {_HELP}")
    return None
