"""The simulator is built from the code and the rules as they are now."""

import os
import shutil
import sys

import pytest

from sorry_rules import Card, SorryError, parse_state
from sorry_rules.core import rules
from sorry_rules.core.bitboard import SPOTS
from sorry_rules.core.cards import CardCounts
from sorry_rules.core.hops import resting_on
from sorry_rules.sim import compiled, memory, playouts, simulate
from tests.commands import ROOT, python, python_path_with

pytestmark = pytest.mark.slow

CARDS_DRAWN = """
from numba.core.event import install_recorder
from sorry_rules import parse_state, sim
with install_recorder("numba:compile") as compiling:
    cards = sim.simulate(parse_state("red=5 yellow=40"), 10).cards
print(cards, "compiled" if compiling.buffer else "cached")
"""
TINY = """
from numba.core.event import install_recorder
from sorry_rules.sim.compiled import entry

@entry
def add(number):
    return number + 0x12345678

with install_recorder("numba:compile") as compiling:
    print(hex(add(1)), "compiled" if compiling.buffer else "cached")
"""


def test_the_cache_is_used_until_a_function_in_another_file_is_edited(tmp_path):
    shutil.copytree(ROOT / "src/sorry_rules", tmp_path / "sorry_rules")
    options = {"env": os.environ | {"PYTHONPATH": str(tmp_path)}, "cwd": tmp_path}
    cards = python(CARDS_DRAWN, **options).split()[0]
    assert python(CARDS_DRAWN, **options).split() == [cards, "cached"]
    source = tmp_path / "sorry_rules/sim/moves.py"
    text = source.read_text(encoding="utf-8")
    source.write_text(text.replace("m[at + TURN] = seat if", "return True  # "), encoding="utf-8")
    assert python(CARDS_DRAWN, **options).split() == ["10", "compiled"]  # the first card wins


def run_tiny(folder, **variables):
    env = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache"), **variables}
    env["PYTHONPATH"] = python_path_with(folder)
    return python("import tiny", env=env).split()


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        (".nbi", lambda data: data[: len(data) // 2]),
        (".nbc", lambda data: b""),
        # This leaves a valid pickle, whose machine code adds another number.
        (".nbc", lambda data: data.replace(b"\x78\x56\x34\x12", b"\x78\x56\x34\x13")),
    ],
    ids=["truncated index", "empty code", "garbled code"],
)
def test_a_damaged_cache_is_compiled_again_and_repaired(tmp_path, suffix, damage):
    (tmp_path / "tiny.py").write_text(TINY, encoding="ascii")
    assert run_tiny(tmp_path) == ["0x12345679", "compiled"]
    (file,) = tmp_path.rglob(f"tiny*{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert run_tiny(tmp_path) == ["0x12345679", "compiled"]
    assert run_tiny(tmp_path) == ["0x12345679", "cached"]


def test_numba_can_be_turned_off_for_debugging(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY, encoding="ascii")
    assert run_tiny(tmp_path, NUMBA_DISABLE_JIT="1")[0] == "0x12345679"


def test_the_cache_depends_on_a_constant_that_is_read_through_its_module(monkeypatch):
    before = list(compiled._ingredients(playouts.play_games.__wrapped__))
    monkeypatch.setattr(memory, "HOPS", memory.HOPS + 1)
    assert list(compiled._ingredients(playouts.play_games.__wrapped__)) != before


@pytest.mark.skipif(sys.platform == "win32", reason="no variable moves the user's cache folder")
def test_the_simulator_runs_where_no_cache_can_be_written(tmp_path):
    package = tmp_path / "sorry_rules"
    shutil.copytree(ROOT / "src/sorry_rules", package, ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop root, but nobody can make a folder where there is a file.
    (package / "sim/__pycache__").touch()
    (tmp_path / "home").touch()
    env = {k: v for k, v in os.environ.items() if k not in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")}
    env |= {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path / "home")}
    code = f"{CARDS_DRAWN}import sorry_rules.sim.training"
    cards = simulate(parse_state("red=5 yellow=40"), 10).cards
    assert python(code, env=env, cwd=tmp_path).split() == [str(cards), "compiled"]
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_larger_deck_is_given_room(monkeypatch):
    monkeypatch.setattr(rules, "_deck", lambda _: CardCounts({Card.ONE: 900}))
    monkeypatch.setattr(memory, "_tables", memory._tables.__wrapped__)
    result = simulate(parse_state("red=safe1,home,home,home yellow=start rules=classic"), 10)
    assert (result.wins["red"], result.cards) == (10, 90)  # five 1s for red, and four between


def test_a_landing_that_the_simulator_cannot_play_is_refused_and_not_ignored():
    bumps_nothing = resting_on(SPOTS["red"][5])
    with pytest.raises(SorryError, match="the simulator cannot play"):
        memory._packed(bumps_nothing)
