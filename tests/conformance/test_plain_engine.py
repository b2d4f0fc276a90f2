"""The plain engine gives the answers of the cases. The library only reads their notation."""

from collections import Counter

import pytest

from sorry_rules import move_to_json, parse_move, parse_state, state_to_json
from tests.cases import load
from tests.conformance.plain_engine import Position, read_move

CASES = load("options")
WORKED = [case for case in CASES if "says" in case]


def check(case):
    state = parse_state(case["state"])
    before = state_to_json(state)
    expected = {
        read_move(move_to_json(parse_move(state, move))): state_to_json(parse_state(after))
        for move, after in case["moves"].items()
    }
    moves = Position(before).moves(case["card"])
    assert {move: before | after for move, after in moves.items()} == expected, case["state"]
    # The orders of a split are listed once for each position that they end in.
    listed = {
        (move.kind, move.saved, frozenset(Counter(move.steps).items()), str(after))
        for move, after in moves.items()
    }
    assert len(listed) == case["listed"], case["state"]


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["says"])
def test_a_worked_case_of_an_option(case):
    check(case)


@pytest.mark.slow
def test_the_generated_cases_of_the_options():
    generated = [case for case in CASES if case not in WORKED]
    assert generated
    for case in generated:
        check(case)
