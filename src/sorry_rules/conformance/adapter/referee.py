"""This library's own implementation of the engine's side of the adapter protocol."""

from collections.abc import Mapping
from typing import Any

from sorry_rules.conformance.adapter.protocol import PROTOCOL
from sorry_rules.core.cards import Card, read_card
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.messages import quote
from sorry_rules.core.next_steps import playable_moves
from sorry_rules.core.play import apply, why_illegal
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State, initial_state
from sorry_rules.near_misses import by_outcome
from sorry_rules.notation.fields import as_int, as_list, as_object, as_string, as_word, load_json
from sorry_rules.notation.json_forms import (
    move_from_json,
    move_to_json,
    state_from_json,
    state_to_json,
)


def board_json(state: State) -> dict[str, Any]:
    return dict(state_to_json(state)) | {"winners": list(map(str, state.winners))}


def outcomes_json(state: State, card: Card) -> list[dict[str, Any]]:
    """Returns each outcome with the moves that lead to it, in every legal order of a split."""
    ways = by_outcome(state, playable_moves(state, card)).items()
    return [board_json(after) | {"moves": list(map(move_to_json, moves))} for after, moves in ways]


def _only(data: object, name: str, *fields: str) -> dict[str, Any]:
    """Returns only these `fields` of an object, since the protocol ignores unknown fields."""
    return {field: value for field, value in as_object(data, name).items() if field in fields}


def read_protocol_state(data: object, rules: Rules) -> State:
    return state_from_json(_only(data, "state", "pawns", "turn", "saved", "rules"), rules=rules)


def answer(line: str, rules: Rules) -> dict[str, Any]:
    """Returns the reply to one request line.

    `rules` is the rule set to declare in `hello`, and to use for positions that name none.
    """
    reply: dict[str, Any] = {}
    try:
        request = as_object(load_json(line, "the request"), "the request")
        if "id" in request and _is_id(request["id"]):
            reply["id"] = request["id"]
        return reply | _answer(request, rules)
    except SorryError as error:
        return {"id": None} | reply | {"error": str(error)}


def _is_id(value: object) -> bool:
    """Returns whether the schema allows this id. To JSON Schema, 1.0 is an integer."""
    return isinstance(value, int | str | None) or (isinstance(value, float) and value.is_integer())


def _answer(request: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    op = as_string(request.get("op"), "op")
    if op == "hello":
        if as_int(request.get("protocol", PROTOCOL), "protocol") != PROTOCOL:
            raise NotationError(f"this engine speaks protocol {PROTOCOL}")
        return {
            "name": "sorry-rules",
            "rules": str(rules),
            "ops": ["outcomes", "try"],
            "deck": {str(card): count for card, count in rules.deck.items()},
            "opening": state_to_json(initial_state(rules=rules)),
        }
    if op not in ("outcomes", "try"):
        raise NotationError(f"no op {quote(op)}: the ops are hello, outcomes and try")
    state = read_protocol_state(request.get("state"), rules)
    if op == "outcomes":
        return {"outcomes": outcomes_json(state, read_card(as_word(request.get("card"), "card")))}
    fields = _only(request.get("move"), "move", "player", "card", "kind", "saved", "steps")
    steps = as_list(fields.get("steps", []), "steps")
    fields["steps"] = [_only(step, "a step", "color", "source", "target") for step in steps]
    move = move_from_json(fields)
    if reason := why_illegal(state, move):
        return {"legal": False, "rule": reason.rule, "message": reason.message}
    return {"legal": True} | board_json(apply(state, move))
