import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from sorry_rules import (
    Game,
    NotationError,
    move_from_json,
    move_to_json,
    parse_move,
    parse_state,
    state_from_json,
    state_to_json,
)
from sorry_rules.strategies import moves, states
from tests.schemas import SCHEMAS, valid, validator

STATE = parse_state("red=12,safe3,home yellow=40 rules=classic")
PAWNS = {"red": ["start", "12", "safe3", "home"], "yellow": ["start", "start", "start", "40"]}
MOVE = {"player": "red", "card": "5", "kind": "step"}


def test_the_json_forms_hold_plain_strings():
    assert repr(state_to_json(STATE)) == repr(
        {"rules": "classic", "turn": "red", "saved": [], "pawns": PAWNS}
    )
    steps = [{"color": "red", "source": "12", "target": "17"}]
    assert repr(move_to_json(parse_move(STATE, "5:12-17"))) == repr(
        MOVE | {"saved": False, "steps": steps}
    )


def test_numbers_are_read_and_defaults_filled_in():
    data = {"pawns": {"yellow": [40.0], "red": ["home", 12, "safe3"]}}
    assert state_from_json(valid("state", data), rules="classic") == STATE
    step = {"color": "red", "source": 12, "target": 17, "count": 5}
    assert str(move_from_json(valid("move", MOVE | {"card": 5, "steps": [step]}))) == "5:12-17"


@given(states(), st.data())
def test_real_output_passes_the_schemas(state, data):
    move = data.draw(moves(state))
    assert state_from_json(valid("state", state_to_json(state))) == state
    assert move_from_json(valid("move", move_to_json(move))) == move


@pytest.mark.parametrize(
    ("schema", "data", "words"),
    [
        ("state", [], "must be an object, not a list"),
        ("state", {}, "lacks the field 'pawns'"),
        ("state", {"pawns": PAWNS, "trun": "red"}, "no field 'trun'"),
        ("state", {"pawns": PAWNS, "turn": None}, "turn must be a string, not null"),
        ("state", {"pawns": PAWNS, "saved": "red"}, "saved must be a list"),
        ("state", {"pawns": PAWNS | {"red": "12"}}, "pawns must be a list, not a string"),
        ("state", {"pawns": PAWNS | {"red": [True]}}, "not true or false"),
        ("state", {"pawns": PAWNS | {"red": [1.5]}}, "whole number"),
        ("state", {"pawns": PAWNS | {"red": [60]}}, "no square 60"),
        ("move", MOVE | {"kind": "hop"}, "no move kind 'hop'"),
        ("move", MOVE | {"steps": [{"color": "red"}]}, "lacks the field 'source'"),
        ("move", MOVE | {"saved": 1}, "saved must be true or false"),
    ],
)
def test_the_reader_and_the_schema_both_refuse_bad_data(schema, data, words):
    assert not validator(schema).is_valid(data)
    with pytest.raises(NotationError, match=words):
        (state_from_json if schema == "state" else move_from_json)(data)


def test_the_schemas_are_sound_and_agree_on_what_they_share():
    shared = {}
    for schema in SCHEMAS.values():
        Draft202012Validator.check_schema(schema)
        for name, definition in schema.get("$defs", {}).items():
            assert shared.setdefault(name, definition) == definition, name


def test_a_later_release_may_add_fields_and_kinds_of_event():
    view = Game.new(2).view("red").to_json()
    assert validator("view").is_valid(view | {"clock": 3, "events": [{"kind": "burned"}]})
    assert not validator("view").is_valid(view | {"events": [{"kind": "bumped"}]})
