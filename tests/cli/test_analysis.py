import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sorry_rules import Game
from tests.commands import COMMAND, error_of, json_lines, python_path_with, run
from tests.game.playing import played, stacked
from tests.schemas import valid

POSITION = "red=4,30 yellow=start"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_hint_ranks_moves_and_play_offers_it():
    (line,) = json_lines("hint", POSITION, 4, "--json")
    assert [each["move"] for each in valid("hint", line)["moves"]] == ["4:4-0", "4:30-26"]
    stacked(POSITION, 4).save("game.json")
    assert (
        "Hint: 1 is 4:4-0, with about"
        in run("play", "human", "learned", "--resume", "game.json", input="hint\n").stdout
    )


def test_review_finds_the_costliest_moves():
    played(Game.new(2, seed=1), 150).save("game.json")
    (line,) = json_lines("review", "game.json", "--top", 3, "--json")
    costs = [each["cost"] for each in valid("review", line)["costliest"]]
    assert len(costs) == len(line["turning_points"]) == 3
    assert costs == sorted(costs, reverse=True)
    assert line["costliest"][0]["best"] in run("review", "game.json").stdout


@pytest.mark.slow
def test_a_users_own_bot_plays_in_the_arena_on_any_number_of_workers():
    code = "class First:\n def choose(self, view): return view.legal_moves[0]\n"
    code += "class Cheat:\n def choose(self, view): return '1:start-home'\n"
    Path("mine.py").write_text(code, encoding="ascii")
    args = ["arena", "mine:First", "greedy", "random", "--games", 18, "--json"]
    (line,) = json_lines(*args)
    assert sum(each["wins"] for each in valid("arena", line)["bots"]) == 18
    assert json_lines(*args, "--workers", 2, in_child=True) == [line]
    assert "'mine:Cheat' failed in game 1" in error_of("arena", "mine:Cheat", "greedy")


@pytest.mark.slow
def test_simulate_gives_each_share_with_its_interval():
    args = ["simulate", POSITION, "--games", 500, "--policy", "greedy,random"]
    red = valid("simulate", json_lines(*args, "--json")[0])["colors"]["red"]
    assert 0.5 < red["low"] < red["share"] < red["high"]
    assert f"{red['share']:.1%} ({red['low']:.1%} to" in run(*args).stdout


@pytest.mark.slow
def test_simulate_gives_the_same_on_a_dask_cluster():
    from distributed import LocalCluster

    args = ["simulate", POSITION, "--games", 50_000, "--json"]
    with LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster:
        on_cluster = json_lines(*args, "--scheduler", cluster.scheduler_address, in_child=True)
    assert on_cluster == json_lines(*args)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_long_simulation():
    env = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}  # the progress bar says when to stop
    command = [*COMMAND, "simulate", POSITION, "--games", "1000000000"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=env) as child:
        while b"/1000000000" not in child.stderr.read1():
            assert child.poll() is None
        child.send_signal(signal.SIGINT)
        assert b"Traceback" not in child.stderr.read()
        assert child.wait(30) == 130


@pytest.mark.parametrize(
    ("package", "extra", "args"),
    [
        ("numba", "sim", ["simulate", POSITION]),
        ("distributed", "dask", ["arena", "random", "random", "--scheduler", "127.0.0.1:1"]),
    ],
)
def test_a_missing_extra_is_named(package, extra, args):
    Path("sitecustomize.py").write_text(f"import sys; sys.modules[{package!r}] = None", "ascii")
    env = os.environ | {"PYTHONPATH": python_path_with(".")}
    assert f"sorry-rules[{extra}]" in error_of(*args, env=env, in_child=True)


def test_a_hint_among_hundreds_of_splits_shows_only_the_best():
    shown = run(
        "hint", "red=5,20,35,50 yellow=start rules=classic+any-split", 7
    ).stdout.splitlines()
    assert (len(shown), shown[-1]) == (
        21,
        "These are the best of 120 moves. --json gives them all.",
    )
