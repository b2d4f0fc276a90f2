"""Tracks individual pawns through a game, since a position does not distinguish them.

A pawn's id is its index in its colour's tuple of squares.
"""

from collections.abc import Iterable, Mapping

import attrs

from sorry_rules.core.board import PROGRESS, START, Square
from sorry_rules.core.colors import ByColor, Color
from sorry_rules.core.events import Bumped, Event, Moved, ReachedHome, Slid, Started, Switched
from sorry_rules.core.state import State

PawnIds = ByColor[tuple[Square, ...]]


def first_ids(state: State) -> PawnIds:
    return ByColor({color: state.pawns(color) for color in state.players})


def numbered(ids: PawnIds, events: Iterable[Event]) -> tuple[tuple[Event, ...], PawnIds]:
    """Returns the events with pawn ids filled in, and each pawn's square after them."""
    squares = {color: list(each) for color, each in ids.items()}
    told: list[Event] = []
    moving: tuple[Color, int] | None = None  # the pawn that moved last

    def put(color: Color, source: Square, target: Square, but: object = None) -> int:
        at = next(i for i, s in enumerate(squares[color]) if s == source and (color, i) != but)
        squares[color][at] = target
        return at

    for event in events:
        pawns: dict[str, int] = {}
        match event:
            case Started(color, target):
                moving = color, put(color, START, target)
            case Moved(color, source, target) | Slid(color, source, target):
                moving = color, put(color, source, target)
            case Switched(color, source, target, other):
                moving = color, put(color, source, target)
                pawns["other_pawn"] = put(other, target, source)
            case Bumped(color, square):  # a pawn that slides onto its own colour shares the square
                pawns["pawn"] = put(color, square, START, but=moving)
        if moving and isinstance(event, Started | Moved | Slid | Switched | ReachedHome):
            pawns["pawn"] = moving[1]
        told.append(attrs.evolve(event, **pawns) if pawns else event)
    return tuple(told), ByColor({color: tuple(each) for color, each in squares.items()})


def refitted(ids: Mapping[Color, tuple[Square, ...]], state: State) -> PawnIds:
    """Returns the ids for a position that was changed without events, as by an edit.

    A pawn that has not moved keeps its id.
    """
    return ByColor({color: _matched(color, ids[color], state) for color in state.players})


def _matched(color: Color, old: tuple[Square, ...], state: State) -> tuple[Square, ...]:
    new, free = list(old), list(state.pawns(color))
    moved = []
    for index in reversed(range(len(old))):  # so the lowest index is the first to leave Start
        if old[index] in free:
            free.remove(old[index])
        else:
            moved.append(index)
    # The pawns that have moved stay in their order along the way to Home.
    progress = PROGRESS[color].__getitem__
    moved.sort(key=lambda index: (progress(old[index]), index))
    for index, square in zip(moved, sorted(free, key=progress), strict=True):
        new[index] = square
    return tuple(new)
