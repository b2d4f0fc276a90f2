"""What happens in a move, as values to `match` on."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from sorry_rules.core.board import HOME, START, Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.move import KEEP, PASS, SWITCH, Move
from sorry_rules.core.moves.arrivals import Arrival, arrivals
from sorry_rules.core.moves.play import apply
from sorry_rules.core.state import State
from sorry_rules.core.value import Value


def _pawn_id() -> Any:
    """A pawn's index in `Game.pawn_ids`. A position has no such thing, so there it is None."""
    return attrs.field(default=None, kw_only=True, eq=False, repr=False)


def kind_of(event_class: type["Event"]) -> str:
    return re.sub(r"\B([A-Z])", r"-\1", event_class.__name__).lower()


@attrs.frozen
class Event(Value):
    """Something that happens. More kinds may come, so let a `match` ignore unknown ones.

    In the events of a `Game`, `pawn` is the index of the pawn concerned in `pawn_ids`, and a
    switch also has `other_pawn`. They take no part in equality.
    """

    def to_json(self) -> dict[str, Any]:
        """The fields, with squares and cards as strings, and the class's name as `kind`.

        >>> ReachedHome(Color.RED).to_json()
        {'kind': 'reached-home', 'color': 'red'}
        """
        data: dict[str, Any] = {"kind": kind_of(type(self))}
        for name, value in attrs.asdict(self, recurse=False).items():
            if name.endswith("pawn"):
                data |= {} if value is None else {name: value}
            elif isinstance(value, tuple):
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
    pawn: int | None = _pawn_id()


@attrs.frozen
class Moved(Event):
    """A pawn counts from `source` to `target`. `path` is every square after `source`."""

    color: Color
    source: Square
    target: Square
    path: tuple[Square, ...]
    pawn: int | None = _pawn_id()


@attrs.frozen
class Slid(Event):
    """A pawn slides from `source` to `target`. `path` is every square after `source`."""

    color: Color
    source: Square
    target: Square
    path: tuple[Square, ...]
    pawn: int | None = _pawn_id()


@attrs.frozen
class Bumped(Event):
    """The pawn of `color` on `square` is sent to Start by a pawn of the colour `by`."""

    color: Color
    square: Square
    by: Color
    pawn: int | None = _pawn_id()


@attrs.frozen
class Switched(Event):
    """The pawn of `color` on `source` changes places with the pawn of `other` on `target`."""

    color: Color
    source: Square
    target: Square
    other: Color
    pawn: int | None = _pawn_id()
    other_pawn: int | None = _pawn_id()


@attrs.frozen
class ReachedHome(Event):
    """The pawn that has just moved is Home."""

    color: Color
    pawn: int | None = _pawn_id()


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
    arrived = arrivals(state, move)
    if move.kind is SWITCH:
        step, other = move.steps[0], arrived[0]
        told.append(Switched(step.color, step.source, step.target, other.color))
    elif move.kind is PASS:
        told.append(Passed(move.player, move.card))
    elif move.kind is KEEP:
        told.append(Kept(move.player))
    for arrival in arrived:
        told += arrival_events(arrival)
    if after.is_over:
        told.append(Won(after.winners))
    elif after.turn is state.turn:
        told.append(DrawsAgain(move.player))
    return tuple(told)


def arrival_events(arrival: Arrival) -> Iterator[Event]:
    color, target, bumped = arrival.color, arrival.target, arrival.bumped
    if arrival.source is START:
        yield Started(color, target, arrival.path)
    elif arrival.path:
        yield Moved(color, arrival.source, target, arrival.path)
    if target in bumped:
        yield Bumped(bumped[target], target, color)
    if arrival.slide:
        yield Slid(color, target, arrival.end, arrival.slide)
        yield from (Bumped(bumped[each], each, color) for each in arrival.slide if each in bumped)
    if arrival.end is HOME:
        yield ReachedHome(color)
