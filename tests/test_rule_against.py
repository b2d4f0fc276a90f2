import pytest

from sorry_rules import parse_move, parse_state
from sorry_rules.near_misses import rule_against


@pytest.mark.parametrize(
    ("move", "rule"),
    [("5:20-25", "own-square"), ("5:pass", "must-move"), ("5:start-4", "leave-start")],
)
def test_the_rule_against_a_move_can_be_had_without_its_reason(move, rule):
    state = parse_state("red=20,25 yellow=start")
    assert rule_against(state, parse_move(state, move)) == rule
