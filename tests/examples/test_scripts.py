import json
import subprocess
import sys

import pytest

from tests.commands import ROOT
from tests.schemas import valid


def output_of(script, *args):
    command = [sys.executable, *args, str(ROOT / "examples" / script)]
    return subprocess.check_output(command, text=True, timeout=300, cwd=ROOT)


def test_the_random_game_is_played_to_a_win():
    *_, last_move, _, _ = output_of("random_game.py").splitlines()
    assert last_move.endswith("and wins.")


def test_the_host_sends_valid_views_and_applies_its_house_rule():
    views = [json.loads(line) for line in output_of("house_rule_host.py").splitlines()]
    edits = [view for view in views if {"kind": "edited"} in view["events"]]
    assert edits
    assert all(valid("view", view)["state"]["saved"] for view in edits)
    assert valid("view", views[-1])["winners"]


@pytest.mark.slow
def test_the_users_property_test_passes():
    assert "1 passed" in output_of(
        "test_my_scoreboard.py", "-m", "pytest", "-p", "no:cacheprovider"
    )


def test_our_bot_plays_in_a_pettingzoo_loop():
    output = output_of("pettingzoo_loop.py")
    assert (output.count(": +1.00"), output.count(": -0.33")) == (1, 3)


@pytest.mark.slow
def test_openspiels_mcts_plays_greedy():
    result = output_of("openspiel_mcts.py").splitlines()[-1]
    assert result in ("MCTS: +1, greedy: -1", "MCTS: -1, greedy: +1")
