"""Adds the hooks that pydantic and Jupyter notebooks look for to the core's classes.

The hooks are attached here because they need `notation` and `render`, which `core` must not import.
"""

from typing import Any, NotRequired, TypedDict

from sorry_rules.core.events import EventJson
from sorry_rules.core.move import Move
from sorry_rules.core.rules import Rules, read_rules
from sorry_rules.core.state import State
from sorry_rules.notation.json_forms import (
    MoveJson,
    StateJson,
    move_from_json,
    move_to_json,
    state_from_json,
    state_to_json,
)
from sorry_rules.notation.pydantic_fields import json_type, make_field
from sorry_rules.notation.text import parse_state


# What `state_from_json` and `move_from_json` accept, which is more than the library writes.
@json_type
class _StateInput(TypedDict):
    rules: NotRequired[str]
    turn: NotRequired[str]
    saved: NotRequired[list[str]]
    pawns: dict[str, list[str | int]]


@json_type
class _StepInput(TypedDict):
    color: str
    source: str | int
    target: str | int
    count: NotRequired[Any]


@json_type
class _MoveInput(TypedDict):
    player: str
    card: str | int
    kind: str
    saved: NotRequired[bool]
    steps: NotRequired[list[_StepInput]]


def _read_state(value: str | StateJson) -> State:
    return parse_state(value) if isinstance(value, str) else state_from_json(value)


def _picture(state: State) -> str:
    from sorry_rules.render import svg

    return str(svg(state))


def install() -> None:
    json_type(EventJson)
    make_field(State, _read_state, state_to_json, _StateInput | str, StateJson)
    make_field(Move, move_from_json, move_to_json, _MoveInput, MoveJson)
    make_field(Rules, read_rules, str, str, str)
    State._repr_svg_ = _picture  # type: ignore[attr-defined]
