"""What happens in a move, told from the legs that `apply` plays."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from sorry_rules.core.bitboard import spots_in
from sorry_rules.core.board import HOME, START, Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.landing import Leg, land
from sorry_rules.core.legs import legs_of
from sorry_rules.core.move import KEEP, PASS, SWITCH, Move
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.core.value import Value


@attrs.frozen
class Event(Value):
    """Something that happens. More kinds may come, so let a `match` ignore unknown ones."""

    def to_json(self) -> dict[str, Any]:
        """The fields, with squares and cards as strings, and the class's name as `type`.

        >>> ReachedHome(Color.RED).to_json()
        {'type': 'reached-home', 'color': 'red'}
        """
        data: dict[str, Any] = {"type": re.sub(r"\B([A-Z])", r"-\1", type(self).__name__).lower()}
        for name, value in attrs.asdict(self, recurse=False).items():
            if isinstance(value, tuple):
                data[name] = list(map(str, value))
            else:
                data[name] = None if value is None else str(value)
        return data


@attrs.frozen
class Started(Event):
    """A pawn leaves Start for `target`. `path` is the squares that it steps on, `target` last."""

    color: Color
    target: Square
    path: tuple[Square, ...]


@attrs.frozen
class Moved(Event):
    """A pawn counts from `source` to `target`. `path` is every square after `source`."""

    color: Color
    source: Square
    target: Square
    path: tuple[Square, ...]


@attrs.frozen
class Slid(Event):
    """A pawn slides from `source` to `target`. `path` is every square after `source`."""

    color: Color
    source: Square
    target: Square
    path: tuple[Square, ...]


@attrs.frozen
class Bumped(Event):
    """The pawn of `color` on `square` is sent to Start by a pawn of the colour `by`."""

    color: Color
    square: Square
    by: Color


@attrs.frozen
class Switched(Event):
    """The pawn of `color` on `source` changes places with the pawn of `other` on `target`."""

    color: Color
    source: Square
    target: Square
    other: Color


@attrs.frozen
class ReachedHome(Event):
    """The pawn that has just moved is Home."""

    color: Color


@attrs.frozen
class Kept(Event):
    """A player saves a Sorry! card."""

    player: Color


@attrs.frozen
class Passed(Event):
    """A player gives up a card without moving."""

    player: Color
    card: Card


@attrs.frozen
class DrawsAgain(Event):
    """The same player has the next turn."""

    player: Color


@attrs.frozen
class Won(Event):
    """The game is over."""

    winners: tuple[Color, ...]


def events(state: State, move: Move) -> tuple[Event, ...]:
    """What happens in `move`, in order. Raises `IllegalMoveError` as `apply` does.

    A pawn arrives first, and then bumps the pawns that it met.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=13 yellow=18")
    >>> [type(event).__name__ for event in events(state, parse_move(state, "3:13-16"))]
    ['Moved', 'Slid', 'Bumped']
    """
    after = apply(state, move)
    told: list[Event] = []
    legs = legs_of(state, move) or ()
    if move.kind is SWITCH:
        step, other = move.steps[0], legs[0][0]
        told.append(Switched(step.color, step.source, step.target, other.color))
    elif move.kind is PASS:
        told.append(Passed(move.player, move.card))
    elif move.kind is KEEP:
        told.append(Kept(move.player))
    board = state._board
    for leg in legs:
        told += _leg_events(board, leg)
        board = land(board, leg[0], leg[2])
    if after.is_over:
        told.append(Won(after.winners))
    elif after.turn is state.turn:
        told.append(DrawsAgain(move.player))
    return tuple(told)


def _leg_events(board: int, leg: Leg) -> Iterator[Event]:
    source, path, landing = leg
    color, target, end = source.color, landing.target.square, landing.end.square
    if source.square is START:
        yield Started(color, target, path)
    elif path:
        yield Moved(color, source.square, target, path)
    met = {spot.square: spot.color for spot in spots_in((board - source.one) & landing.sweeps)}
    if target in met:
        yield Bumped(met[target], target, color)
    if landing.slide:
        yield Slid(color, target, end, landing.slide)
        yield from (Bumped(met[square], square, color) for square in landing.slide if square in met)
    if end is HOME:
        yield ReachedHome(color)
