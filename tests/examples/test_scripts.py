import subprocess
import sys

from tests.commands import ROOT


def output_of(script, *args):
    command = [sys.executable, *args, str(ROOT / "examples" / script)]
    return subprocess.check_output(command, text=True, timeout=300)


def test_the_random_game_is_played_to_a_win():
    *_, last_move, _, _ = output_of("random_game.py").splitlines()
    assert last_move.endswith("and wins.")
