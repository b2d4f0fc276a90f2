"""Converts positions and moves to and from JSON data. The schemas are in `sorry_rules/schemas/`."""

from collections.abc import Mapping
from typing import TypedDict

from sorry_rules.core.move import Move, Step, read_move
from sorry_rules.core.rules import RulesLike
from sorry_rules.core.state import State, read_state, saved_cards
from sorry_rules.notation.fields import as_bool, as_list, as_object, as_string, as_word
from sorry_rules.notation.pydantic_fields import json_type


@json_type
class StateJson(TypedDict):
    """The JSON form of a `State`.

    `rules` is the text of the rule set, and `turn` is the colour to move. `saved` lists a colour
    once for each Sorry! card that it has saved. `pawns` maps each seated colour to its squares, as
    strings.
    """

    rules: str
    turn: str
    saved: list[str]
    pawns: dict[str, list[str]]


@json_type
class StepJson(TypedDict):
    """The JSON form of a `Step`. `color`, `source` and `target` are as in `Step`, but strings."""

    color: str
    source: str
    target: str


@json_type
class MoveJson(TypedDict):
    """The JSON form of a `Move`.

    Each key holds the `Move` field of the same name. `player`, `card` and `kind` are strings.
    """

    player: str
    card: str
    kind: str
    saved: bool
    steps: list[StepJson]


def state_to_json(state: State) -> StateJson:
    """Returns a position as a dict of strings and lists, ready for `json.dumps`."""
    return {
        "rules": str(read_state(state).rules),
        "turn": str(state.turn),
        "saved": list(map(str, saved_cards(state))),
        "pawns": {str(color): list(map(str, state.pawns(color))) for color in state.players},
    }


def state_from_json(data: Mapping[str, object], *, rules: RulesLike = "family") -> State:
    """Returns the position for data in the form of `StateJson`.

    Only the key `pawns` is required. The argument `rules` applies if the data has no rules. Raises
    `NotationError` if the data is malformed, and `InvalidStateError` if the position is impossible.

    >>> print(state_from_json({"pawns": {"red": [12, "safe3"], "yellow": []}, "rules": "modern"}))
    red=start,12,safe3 yellow=start,start,start turn=red rules=modern
    """
    fields = as_object(data, "the position's data", ["pawns"], ["turn", "saved", "rules"])
    return State.from_pawns(
        pawns_from_json(fields["pawns"]),
        turn=as_string(fields["turn"], "turn") if "turn" in fields else None,
        rules=as_string(fields["rules"], "rules") if "rules" in fields else rules,
        saved=[as_string(c, "each of saved") for c in as_list(fields.get("saved", []), "saved")],
    )


def pawns_from_json(data: object) -> dict[str, list[str | int]]:
    """Returns the `pawns` of a position, checking only their JSON types."""
    return {
        color: [as_word(s, "a square in pawns") for s in as_list(squares, "each colour's pawns")]
        for color, squares in as_object(data, "pawns").items()
    }


def step_to_json(step: Step) -> StepJson:
    return {"color": str(step.color), "source": str(step.source), "target": str(step.target)}


def move_to_json(move: Move) -> MoveJson:
    """Returns a move as a dict of plain values, ready for `json.dumps`."""
    return {
        "player": str(read_move(move).player),
        "card": str(move.card),
        "kind": str(move.kind),
        "saved": move.saved,
        "steps": list(map(step_to_json, move.steps)),
    }


def move_from_json(data: Mapping[str, object]) -> Move:
    """Returns the move for data in the form of `MoveJson`.

    The keys `saved` and `steps` are optional. Raises `NotationError` if the data is malformed. Like
    `parse_move`, this does not check that the move is legal.
    """
    fields = as_object(data, "the move's data", ["player", "card", "kind"], ["saved", "steps"])
    return Move(
        as_string(fields["player"], "player"),
        as_word(fields["card"], "card"),
        as_string(fields["kind"], "kind"),
        map(step_from_json, as_list(fields.get("steps", []), "steps")),
        saved=as_bool(fields.get("saved", False), "saved"),
    )


def step_from_json(data: object) -> Step:
    # The adapter protocol adds a count to each step, which the squares already imply.
    fields = as_object(data, "a step", ["color", "source", "target"], ["count"])
    return Step(
        as_string(fields["color"], "color"),
        as_word(fields["source"], "source"),
        as_word(fields["target"], "target"),
    )
