"""`play` in a real process, while something else changes the file that it saves to."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from sorry_rules import Game
from tests.cli.test_lost_work import errors_of, read_until, started
from tests.commands import run
from tests.game.playing import stacked

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals")

RESUME = ["play", "human", "human", "--resume", "g.json"]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stacked("red=20,30 yellow=start", 5, 3, 8, 12).save("g.json")


@contextmanager
def waiting(*args):
    with started(*args, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        read_until(child.stdout.fileno(), rb"\nred> ")
        yield child


def games():
    return {path.name: list(map(str, Game.load(path).history)) for path in Path().iterdir()}


@pytest.mark.parametrize("how", ["quit", "SIGHUP", "SIGINT"])
def test_an_idle_terminal_does_not_roll_the_game_back(how):
    with waiting(*RESUME) as idle:
        run(*RESUME, input="1\n1\n")
        if how == "quit":
            idle.stdin.write(b"quit\n")
        else:
            idle.send_signal(getattr(signal, how))
            idle.wait(60)
        assert "g.json was not replaced" in errors_of(idle, 0 if how == "quit" else 130)
    assert games() == {"g.json": ["5:20-25", "3:pass"]}


@pytest.mark.parametrize("first", [b"", b"save\n", b"save ./g.json\n"])
def test_two_terminals_that_play_on_keep_both_games(first):
    with waiting(*RESUME) as ours:
        run(*RESUME, input="1\n")
        ours.stdin.write(first + b"2\n1\n")
        read_until(ours.stdout.fileno(), rb"wrote g-1.json instead")
        assert "--resume g-1.json" in errors_of(ours, 0)
    assert games() == {"g.json": ["5:20-25"], "g-1.json": ["5:30-35", "3:pass"]}


def test_a_terminal_that_only_looked_at_the_game_changes_nothing():
    with waiting(*RESUME) as ours:
        run(*RESUME, input="quit\n")
        ours.stdin.write(b"2\n")
        errors_of(ours, 0)
    assert games() == {"g.json": ["5:30-35"]}


@pytest.mark.parametrize("args", [RESUME, ["play", "human", "human", "--save", "new.json"]])
@pytest.mark.parametrize("other", [Game.new(3, seed=1).to_record(), "my notes"])
def test_quitting_keeps_both_our_game_and_what_took_its_file(args, other):
    path = Path(args[-1])
    with waiting(*args) as ours:
        game = Game.load(path)
        path.write_text(other, encoding="ascii")
        assert f"wrote {path.stem}-1.json instead" in errors_of(ours, 0)
    assert path.read_text(encoding="ascii") == other
    assert Game.load(f"{path.stem}-1.json") == game


def test_a_game_is_resumed_under_any_name_but_not_saved_as_another_format():
    Path("g.json").rename("g.mine")
    shown = run("play", "human", "human", "--resume", "g.mine", input="save g.py\n1\n").stdout
    assert "cannot write a saved game to g.py" in shown
    assert games() == {"g.mine": ["5:20-25"]}
