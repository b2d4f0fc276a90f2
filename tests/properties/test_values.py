"""Positions and moves are values: they never change, and they survive text, JSON and pickle."""

import copy
import os
import pickle

import pytest

import sorry_rules
from sorry_rules import (
    apply,
    legal_moves,
    move_from_json,
    move_to_json,
    parse_move,
    parse_state,
    state_from_json,
    state_to_json,
)
from tests.commands import python
from tests.properties.positions import for_one_move


@for_one_move
def test_apply_leaves_its_arguments_as_they_were(state, move, after):
    # These two have been through `apply` already, so start again from copies.
    state, move = state_from_json(state_to_json(state)), move_from_json(move_to_json(move))
    before = state_to_json(state), hash(state), move_to_json(move)
    assert apply(state, move) == after
    assert (state_to_json(state), hash(state), move_to_json(move)) == before


@for_one_move
def test_round_trips_give_equal_values(state, move, after):
    pairs = [
        (after, parse_state(str(after))),
        (after, state_from_json(state_to_json(after))),
        (after, after.replace()),
        (move, parse_move(state, str(move))),
        (move, move_from_json(move_to_json(move))),
        (state.rules, sorry_rules.parse_rules(str(state.rules))),
    ]
    for value in (after, move, state.rules, *move.steps):
        assert copy.copy(value) is value
        assert copy.deepcopy(value) is value
        pairs.append((value, eval(repr(value), vars(sorry_rules))))
        pairs.append((value, pickle.loads(pickle.dumps(value))))
    for value, returned in pairs:
        assert returned == value
        assert hash(returned) == hash(value)


POSITION = "red=5,20,safe2 blue=24,home yellow=40 green=start saved=red rules=family+teams"


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_hashes_an_unpickled_state_like_its_own_and_lists_alike(hash_seed):
    state = parse_state(POSITION)
    values = (state, state.rules, *legal_moves(state, 7))
    hash(values)
    code = f"""
import pickle
from sorry_rules import *
state = parse_state({POSITION!r})
theirs, ours = pickle.loads({pickle.dumps(values)!r}), (state, state.rules, *legal_moves(state, 7))
print(theirs == ours, hash(theirs) == hash(ours))
"""
    assert python(code, env=os.environ | {"PYTHONHASHSEED": hash_seed}) == "True True\n"
