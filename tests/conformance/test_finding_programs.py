"""`check` and `matrix` start the program that the system's shell would start."""

import json
import os
import sys
from pathlib import Path

import pytest

from sorry_rules.notation.shell import command_line
from tests.commands import COMMAND, run

ON_WINDOWS = sys.platform == "win32"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_launcher(name, words):
    """A shell script, and a batch file beside it, as npm installs them."""
    path, line = Path(name), command_line(words)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec {line} "$@"\n', "utf-8")
    path.chmod(0o755)
    path.with_suffix(".cmd").write_text(f"@{line} %*\n", "utf-8")


@pytest.mark.slow
def test_a_path_in_a_list_of_engines_is_relative_to_the_list():
    write_launcher("class 4b/ann/start", [*COMMAND, "engine"])
    names = ["ann/start", "./ann/start", *(["ann\\start.cmd"] if ON_WINDOWS else [])]
    Path("class 4b/list").write_text("".join(f"ann: {name}\n" for name in names), "utf-8")
    printed = run("matrix", "class 4b/list", "--cases", 5).stdout
    assert len(printed.splitlines()) == len(names)


def test_a_launcher_on_the_path_gets_its_arguments_unchanged(monkeypatch):
    code = "import json, sys; json.dump(sys.argv[1:], open('arguments', 'w'))"
    write_launcher("my tools/launch", [sys.executable, "-c", code])
    monkeypatch.setenv("PATH", str(Path("my tools").absolute()), prepend=os.pathsep)
    arguments = ["two words", "R&D", "a>b", "a=b,c"]
    run("check", "--", "launch", *arguments, status=3)
    assert json.loads(Path("arguments").read_text("utf-8")) == arguments
