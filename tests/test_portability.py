"""The commands work without the extras, and in a locale that is not UTF-8."""

import os
import shlex
from pathlib import Path

import pytest

from tests.commands import COMMAND, python, run

NAME = "Zo\xeb \u738b"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
NO_DEFAULT_ENCODING = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_no_command_needs_a_utf8_locale(encoding, tmp_path, monkeypatch):
    def succeeds(*args):
        env = os.environ | ASCII_LOCALE | NO_DEFAULT_ENCODING | {"PYTHONIOENCODING": encoding}
        return run(*args, env=env, encoding=encoding, in_child=True).stdout

    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(f"state,card,name\nred=5 blue=,3,{NAME}", "utf-8")
    Path("engines").write_text(f"{NAME}: {shlex.join(COMMAND)} engine", "utf-8")
    assert "\\u738b" in succeeds("moves", "--file", "in.csv")
    assert "\\u738b" in succeeds("matrix", "engines", "--cases", 9, "--csv", "a.csv", "--html", "a")
    succeeds("moves", "--file", "in.csv", "-o", "b.csv")
    assert all(NAME in Path(name).read_text("utf-8") for name in ("a.csv", "b.csv"))
    assert "<svg" in succeeds("puzzles", "--kind", "moves", "--from", "in.csv", "--format", "html")
    assert "won" in succeeds("play", "random", "random", "--save", "game.json")
    assert "what happens" in succeeds("review", "game.json")


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [
        ("sim", "numba", "sim"),
        ("rl.pettingzoo", "pettingzoo", "pettingzoo"),
        ("rl.openspiel", "pyspiel", "openspiel"),
    ],
)
def test_importing_a_module_without_its_extra_names_the_extra(module, package, extra):
    code = f"""
import sys
sys.modules[{package!r}] = None
try:
    import sorry_rules.{module}
except ImportError as error:
    print(error)
"""
    assert f"install the extra sorry-rules[{extra}]" in python(code)
