"""The events that make up a move, as values that work with `match` statements."""

import re
from collections.abc import Iterator
from typing import Any, NotRequired, TypedDict, cast

import attrs

from sorry_rules.core.bitboard import pawns_in
from sorry_rules.core.board import HOME, START, Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.hops import Hop, play_hop
from sorry_rules.core.move import KEEP, PASS, SWITCH, Move
from sorry_rules.core.play import apply, hops_of
from sorry_rules.core.state import State
from sorry_rules.core.value import Value


def _pawn_id() -> Any:
    """Declares a field for a pawn's index in `Game.pawn_ids`. It is None outside a `Game`."""
    return attrs.field(default=None, kw_only=True, eq=False, repr=False)


def kind_of(event_class: type["Event"]) -> str:
    return re.sub(r"\B([A-Z])", r"-\1", event_class.__name__).lower()


class EventJson(TypedDict):
    """The JSON form of an event. Besides `kind`, it has the fields of the event's class."""

    kind: str
    color: NotRequired[str]
    source: NotRequired[str]
    target: NotRequired[str]
    path: NotRequired[list[str]]
    square: NotRequired[str]
    by: NotRequired[str]
    other: NotRequired[str]
    player: NotRequired[str]
    card: NotRequired[str | None]
    winners: NotRequired[list[str]]
    pawn: NotRequired[int]
    other_pawn: NotRequired[int]


@attrs.frozen
class Event(Value):
    """The base class of everything that can happen in a move or a game.

    Later releases may add subclasses, so a `match` statement should ignore unknown ones.

    In the events of a `Game`, the field `pawn` is the pawn's index in `Game.pawn_ids`, and
    `Switched` also has `other_pawn`. Outside a game, these fields are `None`. They are ignored when
    events are compared.
    """

    def to_json(self) -> EventJson:
        """Returns the event as JSON data.

        Colours, squares and cards become strings, and `kind` is the class name in lower case with
        hyphens. Pawn ids that are `None` are omitted.

        >>> ReachedHome(Color.RED).to_json()
        {'kind': 'reached-home', 'color': 'red'}
        """
        data: dict[str, Any] = {"kind": kind_of(type(self))}
        for name, value in attrs.asdict(self, recurse=False).items():
            if name in ("pawn", "other_pawn"):
                data |= {} if value is None else {name: value}
            elif isinstance(value, tuple):
                data[name] = list(map(str, value))
            else:
                data[name] = None if value is None else str(value)
        return cast("EventJson", data)


@attrs.frozen
class Started(Event):
    """A pawn of `color` leaves Start and lands on `target`.

    `path` lists the squares that it steps on, ending with `target`.
    """

    color: Color
    target: Square
    path: tuple[Square, ...]
    pawn: int | None = _pawn_id()


@attrs.frozen
class Moved(Event):
    """A pawn of `color` moves forward or backward from `source` to `target`.

    `path` lists the squares that it steps on after `source`, ending with `target`.
    """

    color: Color
    source: Square
    target: Square
    path: tuple[Square, ...]
    pawn: int | None = _pawn_id()


@attrs.frozen
class Slid(Event):
    """A pawn of `color` slides from `source` to `target`.

    `path` lists the squares that it slides over after `source`, ending with `target`.
    """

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
    """The pawn of `color` that just moved has reached Home."""

    color: Color
    pawn: int | None = _pawn_id()


@attrs.frozen
class Kept(Event):
    """`player` saves a Sorry! card for later."""

    player: Color


@attrs.frozen
class Passed(Event):
    """`player` discards `card` without moving."""

    player: Color
    card: Card


@attrs.frozen
class DrawsAgain(Event):
    """`player`, who just played, also has the next turn."""

    player: Color


@attrs.frozen
class Won(Event):
    """The game is over. `winners` holds the colours of the winning side.

    After `Game.play_on`, this event occurs again for the side that takes the next place.
    """

    winners: tuple[Color, ...]


def events(state: State, move: Move) -> tuple[Event, ...]:
    """Returns the events of `move`, in the order in which they happen.

    A pawn's movement or slide comes before the bumps that it causes. Raises `IllegalMoveError` if
    the move is illegal.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=13 yellow=18")
    >>> [type(event).__name__ for event in events(state, parse_move(state, "3:13-16"))]
    ['Moved', 'Slid', 'Bumped']
    """
    after = apply(state, move)
    told: list[Event] = []
    board, hops = state._board, hops_of(state, move) or ()
    if move.kind is SWITCH:
        step, other = move.steps[0], hops[0].source
        told.append(Switched(step.color, step.source, step.target, other.color))
    elif move.kind is PASS:
        told.append(Passed(move.player, move.card))
    elif move.kind is KEEP:
        told.append(Kept(move.player))
    for hop in hops:
        told += hop_events(board, hop)
        board = play_hop(board, hop)
    if after.is_over:
        told.append(Won(after.winners))
    elif after.turn is state.turn:
        told.append(DrawsAgain(move.player))
    return tuple(told)


def hop_events(board: int, hop: Hop) -> Iterator[Event]:
    color, source, path = hop.source.color, hop.source.square, hop.path.squares
    target, slide, end = hop.landing.target.square, hop.landing.slide, hop.landing.end.square
    bumped = {spot.square: spot.color for spot in pawns_in(board, hop.sweeps)}
    if source is START:
        yield Started(color, target, path)
    elif path:
        yield Moved(color, source, target, path)
    if target in bumped:
        yield Bumped(bumped[target], target, color)
    if slide:
        yield Slid(color, target, end, slide)
        yield from (Bumped(bumped[each], each, color) for each in slide if each in bumped)
    if end is HOME:
        yield ReachedHome(color)
