"""`moves --file` and `puzzles`."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sorry_rules import Game
from tests.commands import COMMAND, error_of, json_lines, run
from tests.game.playing import played
from tests.schemas import valid

POSITION = "red=13 yellow=18"
SHEET = f"state,card,note,move\n{POSITION},3,=1+1,mine\nred=99 blue=,3,,\n{POSITION},4,\x1b[2J,\n"
PUZZLES = ["puzzles", "--kind", "win", "--count", 4, "--seed", 1, "--json"]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_good_rows_are_answered_bad_ones_named_and_other_columns_passed_through():
    done = run("moves", "--file", "-", "--format", "csv", input=SHEET, status=2)
    assert done.stderr.startswith("error: row 3: no square '99'")
    first, second = csv.DictReader(io.StringIO(done.stdout))
    assert (first["move"], first["note"], first["input move"]) == ("'3:13-16", "'=1+1", "mine")
    assert (second["words"], second["note"]) == ("Red moves back from 13 to 9.", "\\x1b[2J")
    assert "\x1b" not in run("moves", "--file", "-", input=SHEET, status=2).stdout


def test_json_is_all_notation_and_jsonl_adds_words():
    line = json.dumps({"state": POSITION, "card": 3, "id": [1]})
    (alone,) = json_lines("moves", POSITION, 3, "--json")
    assert json_lines("moves", "--file", "-", "--json", input=line) == [alone | {"id": [1]}]
    run("moves", "--file", "-", "-o", "out.jsonl", input=line)
    written = valid("moves", json.loads(Path("out.jsonl").read_text(encoding="utf-8")))
    assert written["moves"][0]["words"].startswith("Red moves from 13 to 16")


def test_a_field_that_comes_late_in_json_lines_is_not_lost_in_csv():
    lines = [{"state": POSITION, "card": 3, "a": 1}, {"state": POSITION, "card": 3, "b": "\xe9"}]
    run("moves", "--file", "-", "-o", "out.csv", input="\n".join(map(json.dumps, lines)))
    rows = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["a"], row["more fields"]) for row in rows] == [("1", ""), ("", '{"b": "\\u00e9"}')]


@pytest.mark.parametrize("command", [["moves", "--file"], ["puzzles", "--kind", "moves", "--from"]])
def test_neither_the_input_nor_an_older_output_is_lost(command):
    Path("in.csv").write_text(SHEET, encoding="ascii")
    assert "place of the input" in error_of(*command, "in.csv", "-o", "./in.csv")
    run(*command, "-", "-o", "in.csv", input="red=99 blue=", status=2)
    assert Path("in.csv").read_text(encoding="ascii") == SHEET


def test_an_input_that_comes_by_standard_input_is_not_lost_either():
    Path("in.csv").write_text(SHEET, encoding="ascii")
    with Path("in.csv").open("rb") as file:
        assert "place of the input" in error_of("moves", "--file", "-", "-o", "in.csv", stdin=file)


def test_a_number_that_json_cannot_hold_is_passed_through_as_json():
    line = f'{{"state": "{POSITION}", "card": 3, "empty": NaN, "huge": 1e999}}'
    (answer,) = json_lines("moves", "--file", "-", "--json", input=line)
    assert (answer["empty"], answer["huge"]) == (None, "1e999")


def test_a_sheet_that_cannot_be_read_as_meant_gets_advice():
    assert "no column named 'state'" in error_of(
        "moves", "--file", "-", input=f"Board,Card\n{POSITION},3"
    )
    assert "as CSV" in error_of("moves", "--file", "-", input="PK\x03\x04...")


def test_processes_give_the_same_puzzles():
    alone = json_lines(*PUZZLES)
    assert len(alone) == 4
    assert json_lines(*PUZZLES, "--workers", 2, in_child=True) == alone


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_puzzles():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        on_cluster = json_lines(*PUZZLES, "--scheduler", cluster.scheduler_address, in_child=True)
    assert on_cluster == json_lines(*PUZZLES)


def test_puzzles_come_of_a_saved_game_and_of_a_puzzle_sheet():
    played(Game.new(2, seed=1), 60).save("game.json")
    lines = json_lines("puzzles", "--kind", "moves", "--from", "game.json", "--count", 3, "--json")
    assert [len(line["solution"]) > 1 for line in lines] == [True] * 3
    run(*PUZZLES[:-1], "-o", "sheet.csv")
    assert json_lines("puzzles", "--kind", "win", "--from", "sheet.csv", "--json") == json_lines(
        *PUZZLES
    )


@pytest.mark.parametrize("pack", ["pack.jsonl", "pack.csv"])
def test_a_pack_keeps_its_horizon_when_it_is_read_back(pack):
    line = json.dumps({"state": "red=56,home,home,home yellow=20", "card": 10})
    best = ["puzzles", "--kind", "best", "--from"]
    run(*best, "-", "--horizon", 3, "-o", pack, input=line)
    (puzzle,) = json_lines(*best, pack, "--json")
    assert puzzle["horizon"] == 3


def test_a_spreadsheets_decimal_points_in_cards_and_horizon_are_whole_numbers():
    sheet = "state;cards;horizon\nred=56,home,home,home yellow=20;10.0;3,00"
    (puzzle,) = json_lines("puzzles", "--kind", "best", "--json", "--from", "-", input=sheet)
    assert (puzzle["cards"], puzzle["horizon"]) == (["10"], 3)


def test_each_row_that_gives_no_puzzle_is_named_with_the_cause():
    won, split = "red=home,home,home,home yellow=", "red=5,20 yellow="
    rows = [(split, 7), (won, 3), (POSITION, 5), (split, 7), (won, 4)]
    text = "".join(
        json.dumps({"state": s, "card": c, "about": "a sorry-rules game"}) + "\n" for s, c in rows
    )
    done = run("puzzles", "--kind", "moves", "--theme", "split", "--from", "-", input=text)
    assert done.stderr.splitlines() == [
        "note: the column 'about' is not used",
        "rows 2 and 5: no puzzle: the game is over",
        "row 3: no puzzle: its puzzle lacks the theme split",
        "row 4: no puzzle: the same puzzle as an earlier one",
        "1 puzzle from 5 positions",
    ]


def test_an_option_that_does_nothing_is_pointed_out():
    done = run("puzzles", "--kind", "moves", "--count", 1, "--depth", 3, "--title", "Mine")
    assert done.stderr.splitlines() == [
        "note: --depth has no effect with --kind moves",
        "note: --title has no effect with the format text",
    ]


def test_a_bad_row_spoils_no_other_puzzle():
    done = run("puzzles", "--kind", "moves", "--from", "-", input=SHEET, status=2)
    assert "row 3" in done.stderr
    assert done.stdout.count("Find every legal move") == 2


@pytest.mark.slow
def test_a_search_that_finds_nothing_says_why_and_keeps_the_old_file():
    Path("old.html").write_text("mine", encoding="ascii")
    args = ["--kind", "moves", "--rules", "modern+pawns:1", "--theme", "keep", "-o", "old.html"]
    assert "filters turned away" in run("puzzles", *args, status=1).stderr
    assert Path("old.html").read_text(encoding="ascii") == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("workers", ["1", pytest.param("2", marks=pytest.mark.slow)])
def test_ctrl_c_keeps_what_was_made(workers):
    args = [
        "puzzles",
        "--kind",
        "moves",
        "--count",
        "100000",
        "--workers",
        workers,
        "-o",
        "p.jsonl",
    ]
    env = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}  # the progress bar says when to stop
    pipes = {"stderr": subprocess.PIPE, "env": env, "start_new_session": True}
    with subprocess.Popen([*COMMAND, *args], **pipes) as child:
        while b"/100000" not in child.stderr.read1():
            time.sleep(0.05)
        os.killpg(child.pid, signal.SIGINT)
        assert b"Traceback" not in child.stderr.read()
        assert child.wait(60) == 130
    lines = Path("p.jsonl").read_text(encoding="ascii").splitlines()
    assert valid("puzzle", json.loads(lines[-1]))


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["moves", POSITION, "-o", "list.ods"], "cannot write .ods"),
        (["puzzles"], "Choose from: moves, win, best"),
        (["moves"], "either a POSITION or --file"),
        (["moves", "--file", "-"], "has no position"),
        (["moves", "--file", "missing"], "No such file"),
        (["moves", POSITION, "--json", "--format", "csv"], "cannot go with"),
        (["moves", POSITION, "--json", "-o", "list.csv"], "cannot go with the format csv"),
        (["puzzles", "--kind", "win", "--workers", "2", "--scheduler", "x"], "cannot go with"),
        (["puzzles", "--kind", "win", "--depth", "9"], "1 to 4"),
        (["puzzles", "--kind", "win", "--difficulty", "hard"], "no difficulty"),
        (["puzzles", "--kind", "win", "--workers", "0"], "1 to 60"),
        (["puzzles", "--kind", "win", "-o", "no/folder/p.html"], "No such file"),
    ],
)
def test_bad_usage_gets_one_line(args, words):
    assert words in error_of(*args)


@pytest.mark.parametrize("header", ["Red,Red,Yellow,Yellow", "Red 1,Red 2,Yellow pawn 1,yellow2"])
def test_a_colour_can_have_a_column_for_each_pawn(header):
    (line,) = json_lines("moves", "--file", "-", "--json", input=f"{header},Card\n13,21,18,40,3")
    assert line["state"].startswith("red=start,start,13,21 yellow=start,start,18,40")


@pytest.mark.parametrize("header", ["Yellow,Red,Card", "Id,Red,Yellow", "Red,Yellow,Id"])
def test_the_rows_below_a_second_header_are_not_answered_under_the_first(header):
    sheet = f"Red,Yellow,Card\n13,18,3\n{header}\n20,30,3"
    assert (
        len(run("moves", "--file", "-", "--json", input=sheet, status=2).stdout.splitlines()) == 1
    )
    assert (
        "row 3: it is another header" in run("moves", "--file", "-", input=sheet, status=2).stderr
    )
