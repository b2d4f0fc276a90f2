"""The JSON form of a view, and the code that parses it."""

from collections.abc import Callable, Mapping
from typing import Any, NotRequired, TypedDict, TypeVar

import attrs

from sorry_rules.core import events
from sorry_rules.core.board import SQUARES, Square, read_square
from sorry_rules.core.cards import Card, read_card
from sorry_rules.core.colors import ByColor, Color, read_color
from sorry_rules.core.errors import NotationError
from sorry_rules.core.events import Event, EventJson, kind_of
from sorry_rules.game.dealing import Drew, Reshuffled
from sorry_rules.game.entries import Edited, Resigned, Skipped
from sorry_rules.notation.fields import as_bool, as_int, as_list, as_object, as_string, as_word
from sorry_rules.notation.json_forms import (
    MoveJson,
    StateJson,
    StepJson,
    move_from_json,
    state_from_json,
)
from sorry_rules.notation.pydantic_fields import json_type

T = TypeVar("T")
Reader = Callable[[Any, str], T]  # takes a value, and its name for error messages


@json_type
class NextStepJson(TypedDict):
    """The JSON form of a `NextStep`: one click, in the `steps` of a view.

    It has either the text of the `move` that it completes, or the clicks that can follow it.
    """

    step: StepJson | None
    card: str
    kind: str
    saved: bool
    events: list[EventJson]
    move: NotRequired[str]
    then: NotRequired[list["NextStepJson"]]


@json_type
class ViewJson(TypedDict):
    """The JSON form of a `View`, as returned by `View.to_json`.

    Each key holds the `View` attribute of the same name, with colours, cards and squares as
    strings. `steps` is present only if it was requested. `forbidden_orders` lists any splits that
    house rules forbid in that order, but allow in the other.
    """

    color: str | None
    state: StateJson
    winners: list[str]
    ply: int
    cards: list[str]
    drawn: str | None
    legal_moves: list[MoveJson]
    hand_sizes: dict[str, int]
    pile_size: int
    discards: list[str]
    last_move: MoveJson | None
    events: list[EventJson]
    version: int
    is_over: bool
    places: list[list[str]]
    needs_card: str | None
    pawn_ids: dict[str, list[str]]
    forbidden_orders: NotRequired[list[MoveJson]]
    steps: NotRequired[list[NextStepJson]]


def _color(value: object, name: str) -> Color:
    return read_color(as_string(value, name))


def _card(value: object, name: str) -> Card:
    return read_card(as_word(value, name))


def _square(value: object, name: str) -> Square:
    return read_square(as_word(value, name))


def _each(read: Reader[T]) -> Reader[tuple[T, ...]]:
    return lambda values, name: tuple(read(v, f"each of {name}") for v in as_list(values, name))


def _by_color(read: Reader[T]) -> Reader[ByColor[T]]:
    return lambda values, name: ByColor(
        {read_color(color): read(value, name) for color, value in as_object(values, name).items()}
    )


def _optional(read: Reader[T]) -> Reader[T | None]:
    return lambda value, name: None if value is None else read(value, name)


_moves = _each(lambda value, _: move_from_json(value))

_EVENTS: dict[str, type[Event]] = {
    kind_of(each): each
    for each in (
        *(events.Started, events.Moved, events.Slid, events.Bumped, events.Switched),
        *(events.ReachedHome, events.Kept, events.Passed, events.DrawsAgain, events.Won),
        *(Drew, Reshuffled, Skipped, Resigned, Edited),
    )
}
_EVENT_FIELDS: dict[str, Reader[object]] = {
    **dict.fromkeys(("color", "by", "other", "player"), _color),
    **dict.fromkeys(("source", "target", "square"), _square),
    **dict.fromkeys(("pawn", "other_pawn"), _optional(as_int)),
    "path": _each(_square),
    "card": _optional(_card),
    "winners": _each(_color),
}


def _events(values: object, name: str) -> tuple[Event, ...]:
    told = []
    for value in as_list(values, name):
        data = as_object(value, "an event", ["kind"])
        if made := _EVENTS.get(as_string(data["kind"], "kind")):
            fields = attrs.fields_dict(made)
            told.append(
                made(**{each: _EVENT_FIELDS[each](data.get(each), each) for each in fields})
            )
    return tuple(told)


_FIELDS: dict[str, Reader[object]] = {
    "color": _optional(_color),
    "state": lambda value, _: state_from_json(value),
    "ply": as_int,
    "cards": _each(_card),
    "drawn": _optional(_card),
    "legal_moves": _moves,
    "hand_sizes": _by_color(as_int),
    "pile_size": as_int,
    "discards": _each(_card),
    "last_move": _optional(lambda value, _: move_from_json(value)),
    "events": _events,
    "version": as_int,
    "is_over": as_bool,
    "places": _each(_each(_color)),
    "needs_card": _optional(_color),
    "pawn_ids": _by_color(_each(_square)),
}


def view_fields(data: Mapping[str, object]) -> dict[str, Any]:
    """Parses a view's JSON form into the keyword arguments for `View`."""
    required = [name for name in _FIELDS if name != "drawn"]
    given = {"drawn": None, **as_object(data, "the view", required)}
    fields: dict[str, Any] = {name: read(given[name], name) for name, read in _FIELDS.items()}
    fields["_forbidden_orders"] = _moves(given.get("forbidden_orders", []), "forbidden_orders")
    ids, state = fields["pawn_ids"], fields["state"]
    arranged = {color: tuple(sorted(each, key=SQUARES.index)) for color, each in ids.items()}
    if arranged != {color: state.pawns(color) for color in state.players}:
        raise NotationError("the view's pawn_ids are not the pawns of its state")
    return fields
