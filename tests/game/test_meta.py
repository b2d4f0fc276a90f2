import json
import tracemalloc

import pytest

from sorry_rules import Game, SorryError

PLAIN = Game.new(2, seed=1).skip()
META = {"names": {"red": "Añá"}, "clock": [1.5, None, True, 2**70]}
GAME = PLAIN.with_meta(META)


def test_meta_is_in_the_record_and_in_no_view_and_makes_no_version():
    assert Game.from_record(GAME.to_record()).meta == META
    assert GAME.views("red") == PLAIN.views("red")
    assert "names" not in json.dumps(GAME.view("red").to_json(steps=True))
    assert (GAME.version, PLAIN.meta) == (1, {})


def test_meta_lasts_through_later_entries_and_undo_until_it_is_replaced():
    assert GAME.skip().meta == GAME.undo().meta == META
    assert GAME.with_meta({}) == PLAIN != GAME


def test_meta_cannot_be_changed_from_outside():
    given = {"names": ["Ana"]}
    game = PLAIN.with_meta(given)
    given["names"].append("Luis")
    game.meta["names"].append("Eva")
    assert game.meta == {"names": ["Ana"]}


@pytest.mark.parametrize("meta", [None, [], {1: "a"}, {"a": {1}}, {"a": [{2: 3}]}, {"a": b""}])
def test_meta_that_is_not_json_is_refused(meta):
    with pytest.raises(TypeError, match="meta"):
        PLAIN.with_meta(meta)


def test_meta_that_could_not_be_saved_is_refused():
    circle = {}
    circle["self"] = circle
    for meta in circle, {"a": float("nan")}, {"a": "x" * 2**20}:
        with pytest.raises(SorryError, match="meta"):
            PLAIN.with_meta(meta)


def test_the_history_keeps_no_earlier_meta():
    game = Game.new(2, seed=1)
    tracemalloc.start()
    for number in range(100):
        game = game.with_meta({"log": "x" * 100_000, "number": number}).skip()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 2_000_000
