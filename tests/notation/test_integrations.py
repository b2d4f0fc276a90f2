import json
from importlib.metadata import version
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator
from pydantic import ValidationError, create_model

import sorry_rules
from sorry_rules import Board, Move, Rules, State, move_to_json, render, state_to_json
from tests.game.playing import stacked

GAME = stacked("red=20,35 yellow=40 saved=red rules=family+overshoot", 7)
STATE, MOVE = GAME.state, GAME.legal_moves()[-1]
JSON_TYPES = {
    "BoardJson": Board().to_json(),
    "StateJson": state_to_json(STATE),
    "MoveJson": move_to_json(MOVE),
    "StepJson": move_to_json(MOVE)["steps"][0],
    "EventJson": GAME.view("red").to_json()["events"][0],
    "NextStepJson": GAME.view("red").to_json(steps=True)["steps"][0],
    "ViewJson": GAME.view("red").to_json(steps=True),
}
FIELDS = [
    (State, STATE, state_to_json(STATE)),
    (Move, MOVE, move_to_json(MOVE)),
    (Rules, STATE.rules, "family+overshoot"),
    *((getattr(sorry_rules, name), data, data) for name, data in JSON_TYPES.items()),
]
TYPES = [field[0] for field in FIELDS]


def model_of(hint):
    return create_model("Message", field=(hint, ...))


def test_every_exported_json_type_is_tried_here():
    assert {name for name in sorry_rules.__all__ if name.endswith("Json")} == set(JSON_TYPES)


@pytest.mark.parametrize(("hint", "value", "data"), FIELDS, ids=[t.__name__ for t in TYPES])
def test_a_pydantic_field_is_read_written_and_described(hint, value, data):
    model = model_of(hint)
    message = model(field=value)
    assert message.field == message.model_dump()["field"] == value
    assert json.loads(message.model_dump_json()) == {"field": data}
    assert model.model_validate_json(message.model_dump_json()) == message
    for mode in "validation", "serialization":
        schema = Draft202012Validator(model.model_json_schema(mode=mode))
        assert schema.is_valid({"field": data})
        assert not schema.is_valid({"field": 5})


@pytest.mark.parametrize("hint", TYPES)
def test_bad_input_is_a_validation_error(hint):
    model = model_of(hint)
    for bad in 5, None, "nonsense", [], {"turn": 5}:
        with pytest.raises(ValidationError):
            model(field=bad)


def test_a_state_field_also_takes_a_position_as_text():
    assert model_of(State)(field=str(STATE)).field == STATE


def test_a_state_and_a_game_show_their_board_in_a_notebook():
    for value in STATE, GAME:
        picture = value._repr_svg_()
        assert picture == render.svg(value)
        assert ElementTree.fromstring(picture).tag.endswith("svg")


def test_the_package_knows_its_version():
    assert sorry_rules.__version__ == version("sorry-rules")
