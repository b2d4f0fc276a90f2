import json
from importlib.metadata import version
from itertools import permutations
from typing import Annotated
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator
from pydantic import PlainSerializer, TypeAdapter, ValidationError, create_model

import sorry_rules
from sorry_rules import Board, Card, Move, Rules, State, move_to_json, render, state_to_json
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


MEMBERS = [
    *FIELDS[:3],
    (Card, Card.SEVEN, "7"),
    (int, 3, 3),
    (str, "some text", "some text"),
    (type(None), None, None),
    (list[int], [1], [1]),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("first", "second"), list(permutations(MEMBERS, 2)), ids=lambda m: m[0].__name__
)
def test_a_union_dumps_each_member_as_itself(first, second):
    model = model_of(first[0] | second[0])
    schema = Draft202012Validator(model.model_json_schema(mode="serialization"))
    for _, value, data in first, second:
        message = model(field=value)
        dumped = message.model_dump()["field"]
        assert (dumped, type(dumped)) == (value, type(value))
        assert message.model_dump(mode="json") == {"field": data}
        assert json.loads(message.model_dump_json()) == {"field": data}
        assert schema.is_valid({"field": data})


@pytest.mark.parametrize("hint", [State, Move, Rules])
def test_another_member_of_a_union_keeps_its_own_serializer(hint):
    message = model_of(hint | Annotated[int, PlainSerializer(lambda n: f"{n:#x}")])(field=255)
    assert message.model_dump() == message.model_dump(mode="json") == {"field": "0xff"}


def test_a_serializer_that_the_user_adds_is_the_one_described():
    adapter = TypeAdapter(Annotated[State, PlainSerializer(lambda s: f"{s}", return_type=str)])
    assert adapter.dump_python(STATE) == str(STATE)
    assert adapter.json_schema(mode="serialization") == {"type": "string"}


def test_a_rule_set_can_be_a_key():
    assert TypeAdapter(dict[Rules, int]).dump_json({STATE.rules: 1}) == b'{"family+overshoot":1}'


STEP = {"color": "red", "source": 20, "target": 27}


@pytest.mark.parametrize(
    ("hint", "data"),
    [
        (State, {"pawns": {"red": [12, "safe3"], "yellow": []}}),
        (State, state_to_json(STATE) | {"pawns": {"red": [20, 35], "yellow": [40]}}),
        (Move, {"player": "red", "card": 7, "kind": "pass"}),
        (Move, {"player": "red", "card": "7", "kind": "step", "steps": [STEP]}),
        (Move, {"player": "red", "card": "7", "kind": "step", "steps": [STEP | {"count": 7}]}),
    ],
)
def test_a_short_form_fits_the_input_schema_and_not_the_output_schema(hint, data):
    model = create_model("Strict", field=(hint, ...), __config__={"extra": "forbid"})
    written = model(field=data).model_dump(mode="json")
    assert Draft202012Validator(model.model_json_schema()).is_valid({"field": data})
    output = Draft202012Validator(model.model_json_schema(mode="serialization"))
    assert output.is_valid(written)
    assert not output.is_valid({"field": data})


def test_a_state_field_also_takes_a_position_as_text():
    model = model_of(State)
    assert model(field=str(STATE)).field == STATE
    assert Draft202012Validator(model.model_json_schema()).is_valid({"field": str(STATE)})


def test_a_state_and_a_game_show_their_board_in_a_notebook():
    for value in STATE, GAME:
        picture = value._repr_svg_()
        assert picture == render.svg(value)
        assert ElementTree.fromstring(picture).tag.endswith("svg")


def test_the_package_knows_its_version():
    assert sorry_rules.__version__ == version("sorry-rules")
