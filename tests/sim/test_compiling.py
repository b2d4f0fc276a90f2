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
from tests.commands import ROOT, python

pytestmark = pytest.mark.slow

CARDS_DRAWN = """
from sorry_rules import parse_state, sim
from sorry_rules.sim.playouts import play_games
print(sim.simulate(parse_state("red=5 yellow=40"), 10).cards, len(play_games.stats.cache_hits))
"""


def test_the_cache_is_used_until_a_function_in_another_file_is_edited(tmp_path):
    shutil.copytree(ROOT / "src/sorry_rules", tmp_path / "sorry_rules")
    options = {"env": os.environ | {"PYTHONPATH": str(tmp_path)}, "cwd": tmp_path}
    cards = python(CARDS_DRAWN, **options).split()[0]
    assert python(CARDS_DRAWN, **options).split() == [cards, "1"]
    source = tmp_path / "sorry_rules/sim/moves.py"
    text = source.read_text(encoding="utf-8")
    source.write_text(text.replace("m[at + TURN] = seat if", "return True  # "), encoding="utf-8")
    assert python(CARDS_DRAWN, **options).split() == ["10", "0"]  # now the first card wins


def test_the_cache_depends_on_a_constant_that_is_read_through_its_module(monkeypatch):
    before = list(compiled._ingredients(playouts.play_games.py_func))
    monkeypatch.setattr(memory, "HOPS", memory.HOPS + 1)
    assert list(compiled._ingredients(playouts.play_games.py_func)) != before


@pytest.mark.skipif(sys.platform == "win32", reason="no variable moves the user's cache folder")
def test_the_simulator_runs_where_no_cache_can_be_written(tmp_path):
    package = tmp_path / "sorry_rules"
    shutil.copytree(ROOT / "src/sorry_rules", package, ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop root, but nobody can make a folder where there is a file.
    (package / "sim/__pycache__").touch()
    (tmp_path / "home").touch()
    env = {k: v for k, v in os.environ.items() if k not in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")}
    env |= {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path / "home")}
    code = f"{CARDS_DRAWN}import sorry_rules.sim.training; print(play_games.stats.cache_path)"
    cards = simulate(parse_state("red=5 yellow=40"), 10).cards
    assert python(code, env=env, cwd=tmp_path).split() == [str(cards), "0", "None"]


def test_a_larger_deck_is_given_room(monkeypatch):
    monkeypatch.setattr(rules, "_deck", lambda _: CardCounts({Card.ONE: 900}))
    monkeypatch.setattr(memory, "_tables", memory._tables.__wrapped__)
    result = simulate(parse_state("red=safe1,home,home,home yellow=start rules=classic"), 10)
    assert (result.wins["red"], result.cards) == (10, 90)  # five 1s for red, and four between


def test_a_landing_that_the_simulator_cannot_play_is_refused_and_not_ignored():
    bumps_nothing = resting_on(SPOTS["red"][5])
    with pytest.raises(SorryError, match="the simulator cannot play"):
        memory._packed(bumps_nothing)
