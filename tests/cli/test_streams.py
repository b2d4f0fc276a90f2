"""Standard input, output and error when they are closed, broken or redirected."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from sorry_rules.notation.shell import command_line
from tests.commands import COMMAND, error_of, run

POSITION = "red=5 blue="
in_a_posix_shell = pytest.mark.skipif(sys.platform == "win32", reason="cmd.exe has no >&-")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def redirected(args, redirection):
    line = f"{command_line([*COMMAND, *args])} {redirection}"
    done = subprocess.run(line, shell=True, capture_output=True, check=False, timeout=300)
    return done.returncode, done.stdout, done.stderr


@contextmanager
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as file:
        yield file


@pytest.mark.slow
@in_a_posix_shell
@pytest.mark.parametrize(
    ("stream", "args"),
    [
        ("<", ["play", "human", "random", "--seed", "1", "--save", "game.json"]),
        ("<", ["engine"]),
        ("<", ["moves", "--file", "-"]),
        (">", ["moves", POSITION]),
        (">", ["apply", POSITION, "3:5-9"]),
        ("2>", ["moves", "nonsense"]),
    ],
)
def test_a_closed_stream_acts_as_the_null_device(stream, args):
    closed = redirected(args, f"{stream}&-")
    Path("game.json").unlink(missing_ok=True)
    assert closed == redirected(args, f"{stream}/dev/null")


@pytest.mark.slow
@in_a_posix_shell
def test_files_are_written_and_workers_run_with_every_stream_closed():
    args = ["puzzles", "--kind", "moves", "--count", "2", "--seed", "1", "--workers", "2"]
    assert redirected([*args, "-o", "out.jsonl"], "<&- >&- 2>&-") == (0, b"", b"")
    assert len(Path("out.jsonl").read_text("utf-8").splitlines()) == 2


@pytest.mark.parametrize("args", [["--help"], ["rules"], ["show", POSITION]])
def test_a_closed_pipe_ends_any_kind_of_printing_quietly(args):
    with closed_pipe() as pipe:
        done = subprocess.run([*COMMAND, *args], stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (141, b"")


def test_bad_input_keeps_its_exit_status_when_nobody_reads_the_message():
    with closed_pipe() as pipe:
        assert subprocess.call([*COMMAND, "moves", "nonsense"], stderr=pipe) == 2


def test_an_impossible_file_name_is_not_taken_for_a_closed_pipe():
    """Windows reports both as an invalid argument."""
    assert "what?.csv" in error_of("moves", "--file", "what?.csv", in_child=True)


def test_redirected_output_keeps_every_letter():
    name = "\u0141ukasz"
    Path("in.csv").write_text(f"state,card,name\n{POSITION},3,{name}", "utf-8")
    assert name in run("moves", "--file", "in.csv", in_child=True).stdout
    assert name in error_of("moves", "--file", name, in_child=True)
