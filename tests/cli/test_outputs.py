"""Which output names are refused, and when a result goes beside an existing file."""

import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sorry_rules import Game
from sorry_rules.puzzles import load_puzzles
from tests.cli.test_lost_work import MANY, errors_of, read_until, started, until
from tests.commands import COMMAND, error_of, run

POSITION = "red=13 yellow=18"
MOVES = ["moves", POSITION, "3"]
PUZZLE = ["puzzles", "--kind", "moves", "--count", "1", "--seed", "1"]
MARKER = [sys.executable, "-c", "open('started', 'w')"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs signals")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("engines").write_text(f"one: {shlex.join(MARKER)} adapter", encoding="utf-8")
    run(*PUZZLE, "-o", "pack.jsonl")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def refusal(*args, **options):
    before = files()
    error = error_of(*args, **options)
    assert files() == before
    return error


@pytest.mark.parametrize(
    ("args", "advice"),
    [
        ([*MOVES, "-o", "out.html"], ".txt, .jsonl"),
        ([*MOVES, "--format", "csv", "-o", "out.jsonl"], ".csv"),
        ([*MOVES, "--format", "text", "-o", "OUT.CSV"], ".txt"),
        ([*PUZZLE, "-o", "out.xlsx"], ".txt, .jsonl, .csv or .html"),
        ([*PUZZLE, "--format", "app", "-o", "app.js"], ".jsonl"),
        (["book", "pack.jsonl", "-o", "hard.jsonl"], ".html"),
        (["corpus", "-o", "c.xlsx"], ".jsonl"),
        (["matrix", "engines", "--csv", "eng.py"], ".csv"),
        (["matrix", "engines", "--html", "eng.c"], ".html"),
        (["check", "--html", "r.json", "--", *MARKER], ".html"),
        (["check", "--junit", "r.html", "--", *MARKER], ".xml"),
        (["check", "--record", "r.csv", "--", *MARKER], ".jsonl"),
        (["show", POSITION, "--png", "b.txt"], ".png"),
        (["play", "--save", "game.html"], ".json"),
    ],
)
def test_a_name_of_another_format_is_refused_before_the_work(args, advice):
    assert f"give a name that ends in {advice}" in refusal(*args)


@pytest.mark.parametrize("name", ["out", "a.txt", "a.OUT", "a.log", "run.2", "tmp.k3Jx8PqW1z"])
@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
def test_a_name_that_says_no_format_suits_any(name, format):
    run(*MOVES, "--format", format, "-o", name)
    assert b"3:13-16" in files()[name]


@pytest.mark.parametrize(
    "command",
    [
        [*MOVES, "--json", "-o"],
        [*PUZZLE, "--format", "app", "-o"],
        ["book", "pack.jsonl", "-o"],
        ["corpus", "-o"],
        ["matrix", "engines", "--csv"],
        ["check", "--log", "engines", "--junit"],
        ["show", POSITION, "--png"],
    ],
)
def test_a_game_or_a_pack_is_never_replaced_by_something_else(command):
    Game.new(2).save("game")
    Path("puzzles").write_bytes(files()["pack.jsonl"])
    assert "game holds a saved game" in refusal(*command, "game")
    assert "puzzles holds a pack" in refusal(*command, "puzzles")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_game_or_a_pack_is_recognised_after_other_programs_saved_it(encoding):
    game, puzzle = json.loads(Game.new(2).to_record()), json.loads(files()["pack.jsonl"])
    for text in (
        json.dumps(game | {"meta": {"moves": 1}, "format": 99}, sort_keys=True),
        json.dumps([puzzle], indent=2),
        f"# my pack\n\n{json.dumps(puzzle)}\n",
    ):
        Path("mine.json").write_text(text, encoding=encoding)
        assert "would be lost" in refusal(*MOVES, "-o", "mine.json")


@pytest.mark.parametrize(
    "command",
    [
        [*PUZZLE],
        [*PUZZLE, "--format", "app"],
        ["moves", "--file", "pack.jsonl", "--json"],  # it copies the pack's fields
        ["corpus", "--cases", "5"],
    ],
)
def test_a_command_can_replace_its_own_output(command):
    for _ in range(2):
        run(*command, "-o", "out.jsonl")
    assert set(files()) == {"engines", "pack.jsonl", "out.jsonl"}


def test_a_matrix_never_replaces_an_engines_file():
    Path("adapter").write_text("#!/bin/sh", encoding="ascii")
    assert "place of the input" in refusal("matrix", "engines", "--csv", "adapter")


@pytest.mark.parametrize(
    "command", [["moves", "--file", "-"], ["puzzles", "--kind", "moves", "--from", "-"]]
)
def test_a_result_that_lacks_some_rows_goes_beside_an_existing_file(command):
    def answer(position, status):
        rows = f'state,card\n{POSITION},3\n"{position}",4'
        return run(*command, "-o", "out.csv", input=rows, status=status).stderr

    answer("red=99 blue=", 2)
    partial = files()["out.csv"]
    answer("red=9,20 blue=", 0)
    whole = files()["out.csv"]
    assert "is incomplete: wrote out-partial-1.csv instead" in answer("red=99 blue=", 2)
    assert files()["out.csv"] == whole != partial == files()["out-partial-1.csv"]


def test_a_search_that_gives_up_keeps_the_existing_pack(monkeypatch):
    from sorry_rules.puzzles import TooFewPuzzlesError, generate

    def gives_up(kind, count, **options):
        yield from generate(kind, 2, **options)
        raise TooFewPuzzlesError("found only 2")

    monkeypatch.setattr("sorry_rules.cli.commands.puzzles.generate", gives_up)
    done = run("puzzles", "--kind", "moves", "-o", "pack.jsonl", status=1)
    assert "wrote pack-partial-1.jsonl" in done.stderr
    assert [len(load_puzzles(name)) for name in ("pack.jsonl", "pack-partial-1.jsonl")] == [1, 2]


@on_linux
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM"])
def test_interrupted_puzzles_go_beside_the_existing_pack(how):
    whole = files()["pack.jsonl"]
    with started(*MANY, "-o", "pack.jsonl") as child:
        read_until(child.stderr.fileno(), rb"[1-9]\d*/100000")
        child.send_signal(getattr(signal, how))
        assert "made so far in pack-partial-1.jsonl" in errors_of(child, 130)
    assert files()["pack.jsonl"] == whole
    assert load_puzzles("pack-partial-1.jsonl")


@on_linux
def test_an_interrupted_matrix_goes_beside_the_existing_table():
    waits = [*MARKER[:2], MARKER[2] + "; input(); input()"]
    Path("engines").write_text(f"first: absent\nsecond: {shlex.join(waits)}", encoding="utf-8")
    Path("m.csv").write_text("whole", encoding="ascii")
    with started("matrix", "engines", "--csv", "m.csv", "--html", "m.html") as child:
        until(Path("started").exists)
        child.send_signal(signal.SIGINT)
        assert "wrote m-partial-1.csv" in errors_of(child, 130)
    assert files()["m.csv"] == b"whole"
    assert b"first" in files()["m-partial-1.csv"]
    assert b"first" in files()["m.html"]


@pytest.mark.slow
def test_an_abandoned_check_replaces_the_verdict_but_not_the_answers():
    hello = {"protocol": 1, "name": "x", "rules": "family", "ops": ["outcomes"]}
    code = f"import json; print(json.dumps({hello} | {{'id': json.loads(input()).get('id')}}))"
    for name in ("answers", "junit"):
        Path(name).write_text("old", encoding="ascii")
    args = ["--record", "answers", "--junit", "junit", "--", sys.executable, "-c", code]
    assert "wrote answers-partial-1" in run("check", *args, status=3).stderr
    assert files()["answers"] == b"old"
    assert b"<testsuite" in files()["junit"]


def test_a_file_that_appears_during_the_work_is_not_replaced():
    engine = [sys.executable, "-c", "open('r.html', 'w').write('theirs')"]
    done = run("check", "--html", "r.html", "--", *engine, status=3)
    assert "something else changed it: wrote r-1.html instead" in done.stderr
    assert files()["r.html"] == b"theirs"
    assert b"<html" in files()["r-1.html"]


@pytest.mark.parametrize(
    "args",
    [
        ["moves", "--json", "--file", "pack.jsonl"],
        ["moves", "--json", "--file", "-"],
        ["puzzles", "--from", "pack.jsonl"],
        ["book", "pack.jsonl"],
        ["check", "--log", "pack.jsonl"],
        ["replay", "pack.jsonl"],
        ["engine"],
    ],
)
def test_output_is_not_appended_to_the_input(args):
    before = files()
    with Path("pack.jsonl").open("rb") as stdin, Path("pack.jsonl").open("ab") as stdout:
        streams = {"stdin": stdin, "stdout": stdout, "stderr": subprocess.PIPE}
        done = subprocess.run([*COMMAND, *args], **streams, timeout=60, check=False)
    assert done.returncode == 2
    assert b"cannot write to the file that it reads" in done.stderr
    assert files() == before


@pytest.mark.parametrize("command", [["book"], ["puzzles", "--format", "html", "--from"]])
def test_a_page_carries_no_control_characters(command):
    text = "a\x1b[2J\x07\r\x7f\x9bz"
    labels = dict.fromkeys(["chapter", "title", "note"], text)
    Path("pack.jsonl").write_text(json.dumps(json.loads(files()["pack.jsonl"]) | labels), "ascii")
    run(*command, "pack.jsonl", "--title", text, "-o", "page.html")
    page = files()["page.html"]
    assert rb"<title>a\x1b[2J\x07\r\x7f\x9bz" in page
    assert not re.search(rb"[^\n -~]|&#155;", page)


def test_a_report_carries_no_control_characters():
    engine = [sys.executable, "-c", "import sys; sys.exit('\x1b[2J\x07')"]
    run("check", "--html", "r.html", "--junit", "r.xml", "--", *engine, status=3)
    for name in ("r.html", "r.xml"):
        assert b"[2J" in files()[name]
        assert not re.search(rb"[^\n -~]", files()[name])
