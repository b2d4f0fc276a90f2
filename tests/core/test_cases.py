import pytest

import sorry_rules
from sorry_rules import (
    IllegalMoveError,
    apply,
    is_legal,
    legal_moves,
    outcomes,
    parse_move,
    parse_state,
    perft,
    why_illegal,
)
from tests.cases import load

WORKED = [case for case in load("worked") + load("options") + load("cards") if "says" in case]


def check(case):
    state = parse_state(case["state"])
    assert str(state) == case["state"]
    listed = [str(move) for move in legal_moves(state, case["card"])]
    assert len(listed) == len(set(listed)) == case["listed"], case
    assert set(listed) <= set(case["moves"]), case
    assert sorted(map(str, outcomes(state, case["card"]))) == sorted(set(case["moves"].values()))
    for text, after in case["moves"].items():
        assert str(apply(state, parse_move(state, text))) == after, case


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["says"])
def test_worked_case(case):
    check(case)


@pytest.mark.parametrize(("name", "count"), [("generated", 800), ("options", 300), ("cards", 300)])
def test_generated_cases(name, count):
    cases = [case for case in load(name) if "says" not in case]
    assert len(cases) == count
    for case in cases:
        check(case)


@pytest.mark.parametrize("case", load("perft"), ids=lambda case: str(case["counts"][-1]))
def test_perft(case):
    state = parse_state(case["state"])
    assert [perft(state, depth) for depth in range(len(case["counts"]) + 1)] == [1, *case["counts"]]


@pytest.mark.parametrize("case", load("illegal"), ids=lambda case: case["move"])
def test_an_illegal_move_is_refused_by_its_rule(case):
    state = parse_state(case["state"])
    move = parse_move(state, case["move"])
    assert not is_legal(state, move)
    assert why_illegal(state, move).rule == case["rule"]
    with pytest.raises(IllegalMoveError) as refusal:
        apply(state, move)
    assert refusal.value.rule == case["rule"]
    assert case["move"] in str(refusal.value)
    assert case["state"] in str(refusal.value)


@pytest.mark.parametrize("case", load("refused"), ids=lambda case: case["text"])
def test_a_bad_position_is_refused_by_its_cause(case):
    with pytest.raises(getattr(sorry_rules, case["error"])) as refusal:
        parse_state(case["text"])
    cause = str(refusal.value).split(" (in the position")[0]
    assert case["names"] in cause
