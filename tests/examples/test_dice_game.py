import random
import runpy

import pytest

from sorry_rules import parse_state
from tests.commands import ROOT


@pytest.fixture(scope="module")
def dice():
    return runpy.run_path(str(ROOT / "examples/dice_game.py"))


def test_the_game_is_played_to_a_win(dice, capsys):
    dice["main"]()
    *_, last_turn, end = capsys.readouterr().out.splitlines()
    assert last_turn.endswith("reached-home won")
    assert parse_state(end).winners == (last_turn.split()[0],)


def test_only_a_1_or_a_6_leaves_start(dice):
    state = parse_state("red=start yellow=start")
    assert [roll for roll in range(1, 7) if list(dice["choices"](state, roll))] == [1, 6]


def test_a_pawn_that_cannot_take_the_roll_is_not_a_choice(dice):
    (choice,) = dice["choices"](parse_state("red=18,21,safe4 yellow=start rules=classic"), 3)
    assert choice.state == parse_state("red=18,28,safe4 yellow=start rules=classic")


@pytest.mark.parametrize(("roll", "turn"), [(1, "yellow"), (3, "yellow"), (6, "red")])
def test_only_a_6_rolls_again(dice, roll, turn):
    state = parse_state("red=start yellow=start")
    assert dice["take_turn"](state, roll, random.Random(1)).turn == turn
