"""A command that a test runs in this process acts as in a child, and leaves nothing behind."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.commands import run

POSITION = "red=13 yellow=18"


def test_a_command_prints_the_same_here_as_in_a_child():
    sheet = f"state,card,name\n{POSITION},3,Zo\xeb\nred=99 blue=,3,\n"
    env = {"PYTHONIOENCODING": "utf-8"}
    args = ["moves", "--file", "-"]
    here = run(*args, input=sheet, status=2)
    child = run(*args, input=sheet, status=2, env=os.environ | env, in_child=True)
    assert (here.stdout, here.stderr) == (child.stdout, child.stderr)
    assert "Zo\xeb" in here.stdout
    assert "row 3" in here.stderr


def test_a_command_leaves_this_process_as_it_was(tmp_path, monkeypatch):
    def process_state():
        files = [os.fstat(descriptor).st_ino for descriptor in range(3)]
        streams = sys.stdin, sys.stdout, sys.stderr
        return files, streams, sys.path.copy(), os.environ.copy(), signal.getsignal(signal.SIGTERM)

    monkeypatch.chdir(tmp_path)
    code = "class First:\n def choose(self, view): return view.legal_moves[0]\n"
    Path("my_bot.py").write_text(code, encoding="ascii")
    before = process_state()
    run("arena", "my_bot:First", "random", "--games", 1, env=os.environ | {"COLUMNS": "61"})
    assert process_state() == before
    assert "my_bot" not in sys.modules


def test_a_command_need_not_read_all_of_its_input():
    run("show", POSITION, input="x" * 2**20)


def test_a_variable_that_only_a_new_process_would_read_is_refused():
    with pytest.raises(AssertionError, match="in_child=True"):
        run("show", POSITION, env=os.environ | {"PYTHONIOENCODING": "cp437"})
