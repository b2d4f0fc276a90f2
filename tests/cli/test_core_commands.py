import os
import signal
import subprocess
import sys

import pytest

from tests.commands import COMMAND, error_of, json_lines, run
from tests.schemas import valid

POSITION = "red=13,safe3 yellow=18 rules=classic"
SLID = "red=start,start,19,safe3 yellow=start,start,start,start turn=yellow rules=classic"


def test_moves_prints_a_line_of_json_for_each_card():
    lines = [valid("moves", line) for line in json_lines("moves", POSITION, "--json")]
    assert " ".join(line["card"] for line in lines) == "1 2 3 4 5 7 8 10 11 12 sorry"
    assert lines[2]["moves"][0] == {"move": "3:13-16", "after": SLID}


def test_moves_prints_a_table_in_any_locale():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    table = run("moves", "red=13 yellow=18 saved=red", "3", env=ascii_only, in_child=True).stdout
    assert "3:saved:start-18" in table
    assert "Red moves from 13 to 16" in table
    assert "\\u" not in table


def test_moves_says_when_the_game_is_over():
    assert "Red won" in run("moves", "red=home,home,home,home blue=start").stdout


def test_the_rules_option_applies_only_to_a_position_that_names_none():
    for position, rules in [("red=13 yellow=18", "modern"), (POSITION, "classic")]:
        (line,) = json_lines("moves", position, "Sorry!", "--rules", "modern", "--json")
        assert line["state"].endswith(rules)


def test_apply_plays_moves_in_turn():
    assert run("apply", POSITION, "3:13-16").stdout == SLID + "\n"
    (line,) = json_lines("apply", POSITION, "3:13-16", "1:start-34", "--json")
    assert "34 turn=red" in valid("apply", line)["state"]


def test_apply_names_the_rule_that_a_move_breaks():
    assert "Move 2, 1:pass, breaks must-move" in (
        run("apply", POSITION, "3:13-16", "1:pass", status=1).stdout
    )
    (line,) = json_lines("apply", POSITION, "3:13-16", "1:pass", "--json", status=1)
    assert (valid("apply", line)["rule"], line["state"]) == ("must-move", SLID)


def test_perft_counts():
    assert run("perft", "red=start yellow=start", 2, "--rules", "classic").stdout == "122\n"
    (line,) = json_lines("perft", "red=start yellow=start", 1, "--json")
    assert valid("perft", line)["count"] == 11


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["moves", "red=60 yellow=1"], "no square '60'"),
        (["moves", POSITION, "6"], "no card '6'"),
        (["moves", POSITION, "--rules", "turbo"], "no preset 'turbo'"),
        (["apply", POSITION], "MOVES"),
        (["apply", POSITION, "nonsense"], "a card, a colon"),
        (["perft", POSITION, "deep"], "deep"),
        (["perft", POSITION, "9999"], "0 to 12"),
        (["\x1b[2J" + "x" * 5000], "No such command"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_one_short_line(args, words):
    line = error_of(*args)
    assert words in line
    assert line.isprintable()
    assert len(line) < 400


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_no_error_to_shout_about(flags):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "moves", POSITION, *flags]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_a_long_count_quietly():
    code = """
from sorry_rules.cli import main
from sorry_rules.cli.commands import perft
real = perft.parse_typed_state
perft.parse_typed_state = lambda *args, **options: print(flush=True) or real(*args, **options)
main()
"""
    command = [sys.executable, "-c", code, "perft", POSITION, "12"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()  # the command has begun
        child.send_signal(signal.SIGINT)
        assert (child.wait(30), child.stderr.read()) == (130, b"interrupted\n")
