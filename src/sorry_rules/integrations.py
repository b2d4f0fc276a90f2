"""Adds the hooks that pydantic and Jupyter notebooks look for to the core's classes.

The hooks are attached here because they need `notation` and `render`, which `core` must not import.
"""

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


def _read_state(value: str | StateJson) -> State:
    return parse_state(value) if isinstance(value, str) else state_from_json(value)


def _picture(state: State) -> str:
    from sorry_rules.render import svg

    return str(svg(state))


def install() -> None:
    json_type(EventJson)
    make_field(State, _read_state, state_to_json, StateJson | str, StateJson)
    make_field(Move, move_from_json, move_to_json, MoveJson, MoveJson)
    make_field(Rules, read_rules, str, str, str)
    State._repr_svg_ = _picture  # type: ignore[attr-defined]
