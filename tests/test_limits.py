"""The manual's limits, each in a child process with a cap on its memory and its processor time.

One takes too many minutes to reach here: the solvers' million positions.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sorry_rules import Game, SorryError, initial_state
from sorry_rules.conformance import corpus
from tests.commands import COMMAND, error_of, run
from tests.conformance.checks import UNRULY

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory"),
]

KB, MB = 2**10, 2**20
POSITION = "red=13 yellow=18"
ENGINE = ["--", *COMMAND, "engine"]


def capped(seconds=10, megabytes=1000):
    """The memory is address space, of which threads and NumPy reserve far more than they use."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    return {"in_child": True, "preexec_fn": cap, "env": os.environ | {"OPENBLAS_NUM_THREADS": "1"}}


@pytest.fixture(autouse=True)
def _beside_a_file_of_two_gigabytes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Path("huge").open("wb") as file:
        file.write(b"{{")
        file.truncate(2000 * MB)  # a hole, which takes no room on the disk


def write(name, text):
    Path(name).write_text(text, encoding="ascii")
    return name


def test_the_caps_hold():
    cap = capped(1)["preexec_fn"]

    def status(code):
        done = subprocess.run(
            [sys.executable, "-c", code], capture_output=True, check=False, preexec_fn=cap
        )
        return done.returncode

    assert [status("pass"), status("bytearray(2**30)"), status("while True: pass")] == [0, 1, -9]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["show", POSITION.ljust(64 * KB + 1)], "64 KB"),
        (["apply", POSITION, "3:13-16".ljust(64 * KB + 1)], "64 KB"),
        (["show", POSITION, "--rules", "classic" + "+teams" * 11 * KB], "64 KB"),
        (["play", "--seed", 10**100], "100 digits"),
        (["replay", "huge"], "4 MB"),
        (["review", "huge"], "4 MB"),
        (["play", "--resume", "huge"], "4 MB"),
        (["check", "--log", "huge"], "1 MB"),
        (["check", "--answers", "huge"], "1 MB"),
        (["check", "--known", "huge", *ENGINE], "1 MB"),
        (["matrix", "huge"], "1 MB"),
        (["puzzles", "--kind", "win", "--from", "huge"], "16 MB"),
        (["perft", POSITION, 13], "0 to 12"),
        (["puzzles", "--kind", "moves", "--count", 100_001], "100000"),
        (["puzzles", "--kind", "win", "--depth", 5], "1 to 4"),
        (["puzzles", "--kind", "best", "--horizon", 6], "1 to 5"),
        (["puzzles", "--kind", "win", "--workers", 61], "1 to 60"),
        (["check", "--cases", 200_001, *ENGINE], "200,000"),
        (["corpus", "--cases", 200_001], "200,000"),
        (["check", "--timeout", 3601, *ENGINE], "3600"),
        (["arena", "random", "random", "--games", 10**7 + 1], "10,000,000"),
        (["simulate", POSITION, "--games", 10**10 + 1], "10,000,000,000"),
        (["simulate", POSITION, "--threads", 1025], "1,024"),
    ],
    ids=lambda value: " ".join(map(str, value))[:40] if isinstance(value, list) else "",
)
def test_input_past_a_limit_is_refused_by_that_limit(args, words):
    assert words in error_of(*args, **capped())


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("x" * (MB + 1), "the limit is 1 MB"),
        (f"{POSITION},{'x' * (128 * KB + 1)}", "the limit is 128 KB"),
        (f'{POSITION},"' + "\n" * 50 + '"', "does not close it"),
    ],
    ids=["line", "cell", "lines in a row"],
)
def test_a_row_past_a_limit_is_refused_and_the_next_is_answered(row, words):
    sheet = write("sheet.csv", f"state,note\n{row}\n{POSITION},last\n")
    done = run("moves", "--file", sheet, "--json", status=2, **capped())
    assert words in done.stderr.splitlines()[0]
    assert json.loads(done.stdout.splitlines()[-1])["note"] == "last"


def test_a_header_is_found_under_50_title_lines_and_no_more():
    sheet = f"state,card\n{POSITION},3\n"
    run("moves", "--file", write("a.csv", "title\n" * 50 + sheet), **capped())
    run("moves", "--file", write("b.csv", "title\n" * 51 + sheet), status=2, **capped())


def test_a_line_of_two_gigabytes_is_passed_over():
    assert "1 MB" in error_of("moves", "--file", "huge", **capped(60, 300))
    with Path("huge").open("rb") as requests:
        assert "1 MB" in run("engine", stdin=requests, **capped(60, 300)).stdout


@pytest.mark.parametrize("flag", ["--log", "--answers"])
def test_a_file_of_too_many_lines_is_refused_before_it_is_checked(flag):
    lines = write("long.jsonl", (json.dumps(next(corpus(cases=1))) + "\n") * 200_001)
    assert "the limit is 200,000 lines" in error_of("check", flag, lines, **capped())


def test_a_pipe_of_too_many_lines_is_refused_on_the_way():
    lines = '{"game": 1}\n' * 200_001
    assert "the limit is 200,000 lines" in error_of("check", "--log", "-", input=lines, **capped())


def test_a_puzzle_of_too_many_cards_is_refused():
    line = json.dumps({"state": POSITION, "cards": [1] * 17})
    done = run("puzzles", "--kind", "win", "--from", "-", input=line, status=2, **capped())
    assert "at most 16 cards" in done.stderr


def test_the_longest_position_and_seed_are_read():
    position = f"{POSITION} saved=red".ljust(64 * KB - 4 * 16_000) + ",red" * 16_000
    assert "holding 16,001 Sorry! cards" in run("show", position, **capped()).stdout
    run("play", "random", "random", "--seed", 10**100 - 1, **capped())


def test_a_record_of_nearly_four_megabytes_is_replayed():
    game = Game.new(2, seed=1)
    while game.ply < 90_000:
        game = game.play(game.legal_moves()[0])
        if game.state.is_over:
            game = game.with_state(initial_state(2))
    game.save("game.json")
    assert 3.5 * MB < Path("game.json").stat().st_size <= 4 * MB
    assert "90000  " in run("replay", "game.json", **capped(60)).stdout


@pytest.mark.parametrize(
    ("habit", "words"), [("too-many", "more than 2000 outcomes"), ("huge", "limit of 1 MB")]
)
def test_a_reply_past_a_limit_is_a_finding(habit, words):
    args = ["check", "--timeout", 1, "--cases", 300, "--", *UNRULY, habit, "8"]
    assert words in run(*args, status=1, **capped(30)).stdout


def test_an_engine_that_always_gives_the_most_outcomes_is_diagnosed_and_given_up():
    report = json.loads(
        run("check", "--json", "--", *UNRULY, "most", status=1, **capped(200)).stdout
    )
    assert (report["cases"], report["untested"][0]) == (251, "abandoned-run")


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        "from sorry_rules.sim import simulate; simulate(state, 1)",
        "from sorry_rules.rl.pettingzoo import env; env(4, rules)",
        "from sorry_rules.rl.openspiel import SorryGame; SorryGame({'rules': rules})",
        "from sorry_rules.puzzles import generate; generate('win', 1, rules=rules)",
        "from sorry_rules.puzzles import exact_chances; exact_chances(state, 7, 1)",
    ],
)
def test_what_cannot_play_any_split_refuses_it_by_name(call):
    rules = "classic+any-split"
    with pytest.raises(SorryError, match="cannot play the option any-split"):
        exec(call, {"rules": rules, "state": initial_state(rules=rules)})
