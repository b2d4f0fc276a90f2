import os
import subprocess
import sys
from pathlib import Path

import pytest

from sorry_rules import parse_state, render
from tests.commands import COMMAND, error_of, run

POSITION = "red=13 yellow=18"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_png_is_written_to_a_file():
    assert run("show", POSITION, "--png", "b.png", "--move", "3:13-16", "--numbers").stdout == ""
    expected = render.png(parse_state(POSITION), move="3:13-16", numbers=True)
    assert Path("b.png").read_bytes() == expected


def test_a_png_is_written_to_a_pipe():
    piped = subprocess.check_output([*COMMAND, "show", POSITION, "--png", "-"])
    assert piped == render.png(parse_state(POSITION))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_a_png_is_never_written_to_a_terminal(name):
    ours, theirs = os.openpty()
    command = [*COMMAND, "show", POSITION, "--png", name]
    done = subprocess.run(command, stdout=theirs, stderr=subprocess.PIPE, timeout=60, check=False)
    os.write(theirs, b"end")
    assert os.read(ours, 100) == b"end"
    assert done.returncode == 2
    assert b"a terminal cannot show" in done.stderr
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--png", "b.png", "--svg"], "--png cannot go with --svg"),
        (["--png", "b.png", "--json"], "--json cannot go with --png"),
        (["--png", "b.svg"], "ends in .png"),
    ],
)
def test_a_refused_png_leaves_no_file(options, words):
    assert words in error_of("show", POSITION, *options)
    assert list(Path().iterdir()) == []
