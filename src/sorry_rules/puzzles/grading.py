"""Works out a puzzle's themes and difficulty."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from sorry_rules.bots.greedy import greediest, lead
from sorry_rules.core.board import SAFETY, is_backward
from sorry_rules.core.cards import SORRY
from sorry_rules.core.events import (
    Bumped,
    DrawsAgain,
    Kept,
    Moved,
    Passed,
    ReachedHome,
    Slid,
    Started,
    Switched,
    events,
)
from sorry_rules.core.move import SPLIT, Move, played_card
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State, side_to_move

THEMES = (
    *("trap", "split", "slide", "backward", "switch", "sorry", "saved-card", "keep", "bump"),
    *("own-bump", "start", "safety", "home", "draw-again", "pass", "partner", "defence"),
)
"""The names of the themes, which say what a puzzle is about.

Most name something that happens in the solution. `trap` means that the moves that gain the most
ground are all wrong. `defence` means that another first move would also succeed if the opponents
only passed.
"""

HARDEST = 5

_BY_EVENT = {
    Slid: "slide",
    Switched: "switch",
    Kept: "keep",
    Started: "start",
    ReachedHome: "home",
    DrawsAgain: "draw-again",
    Passed: "pass",
}


def themes_of(
    steps: Iterable[tuple[State, Move]], *, trap: bool = False, defence: bool = False
) -> tuple[str, ...]:
    found = {theme: True for state, move in steps for theme in _themes(state, move)}
    found |= {"trap": trap, "defence": defence}
    return tuple(filter(found.get, THEMES))


def _themes(state: State, move: Move) -> Iterator[str]:
    if move.kind is SPLIT:
        yield "split"
    if move.steps and played_card(move) is SORRY:
        yield "saved-card" if move.saved else "sorry"
    if any(step.color is not move.player for step in move.steps):
        yield "partner"
    for event in events(state, move):
        yield _BY_EVENT.get(type(event), "")
        match event:
            case Bumped(color):
                yield "own-bump" if color in side_to_move(state) else "bump"
            case Moved(_, source, target, path):
                yield "backward" if is_backward(source, path) else ""
                yield "safety" if target in SAFETY else ""


def gain(state: State, move: Move) -> int:
    """Returns how far ahead a move leaves its player's side."""
    return lead(apply(state, move), state.turn)


def is_trap(state: State, right: Move) -> bool:
    """Returns whether every move that the greedy bot might pick ends differently from `right`."""
    goal = apply(state, right)
    return all(apply(state, m) != goal for m in greediest(state, legal_moves(state, right.card)))


def level(points: int) -> int:
    """Returns the difficulty for `points`, which score the things that are easy to overlook."""
    return min(1 + points, HARDEST)


def choice_difficulty(choices: float, extras: int) -> int:
    """Returns the difficulty of finding the one right way to play among `choices`.

    `extras` are points for other complications. Each counts as much as doubling the choices.
    """
    return 1 + bisect_right((2, 3.5, 5, 6.5), math.log2(choices) + extras)
