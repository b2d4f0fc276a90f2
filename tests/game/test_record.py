import hashlib
import json
import os
import stat
import sys
from pathlib import Path

import pytest
from hypothesis import given

from sorry_rules import Game, IllegalMoveError, InvalidStateError, NotationError, parse_rules
from tests.game.playing import games, played, stacked
from tests.schemas import valid

# Saved by a release. Every later one must open them, so never write them anew.
SAMPLES = sorted((Path(__file__).parent / "records").glob("format-1-*.json"))

GAME = stacked("red=20 yellow=start", 5, 3, 2).play("5:20-25").play("3:pass").play("2:25-27")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_saved_game_opens_whole_and_its_seed_still_deals_its_cards(path):
    game = Game.load(path)
    data = valid("record", json.loads(path.read_text(encoding="utf-8")))
    assert (game.ply, str(game.state)) == (data["plies"], data["end"])
    opening, *later = game.timeline()
    dealt = Game.from_state(opening.state, seed=game.seed, stack=data["stack"])
    for step in later:
        dealt = dealt.play(step.last_move) if step.last_move else dealt.with_state(step.state)
    assert dealt == game


def test_the_shuffle_is_the_one_that_the_manual_states():
    pile = [card for card, count in parse_rules("classic").deck.items() for _ in range(count)]
    digests = (hashlib.sha256(b"42 card %d" % n).hexdigest() for n in range(45))
    expected = [pile.pop(int(digest, 16) % len(pile)) for digest in digests]
    game = played(Game.new(4, rules="classic", seed=42), 45)
    assert [move.card for move in game.history] == expected


def test_a_seed_names_the_same_first_player_for_good():
    saved = Game.load(SAMPLES[-1]).timeline()[0]
    assert Game.new(4, rules="family+teams", first="random", seed=2**127 + 5) == saved


@given(games())
def test_a_record_gives_back_a_game_that_goes_on_alike(game):
    loaded = Game.from_record(game.to_record())
    assert (loaded, loaded.events) == (game, game.events)
    assert played(loaded, 5).to_record() == played(game, 5).to_record()


def test_a_record_replays_without_the_shuffler():
    game = played(Game.new(seed=1), 60)
    loaded = Game.from_record(json.dumps(json.loads(game.to_record()) | {"seed": "2"}))
    assert (loaded.history, loaded.cards) == (game.history, game.cards)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_opens_however_an_editor_saved_it(encoding, tmp_path):
    text = GAME.to_record().replace("\n", "\r\n").replace("{", '{"note": "caf\xe9",', 1)
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert Game.load(tmp_path / "game.json") == Game.from_record("\ufeff" + text) == GAME


def test_a_record_that_is_not_unicode_says_how_to_save_it():
    with pytest.raises(NotationError, match="save it as UTF-8"):
        Game.from_record(GAME.to_record().replace("{", '{"note": "caf\xe9",', 1).encode("cp1252"))


def changed(**fields):
    return json.dumps(json.loads(GAME.to_record()) | fields)


def with_ply(number, **entry):
    history = json.loads(GAME.to_record())["history"]
    history[number - 1] |= entry
    return changed(history=history)


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        (" ", NotationError, "is empty"),
        ("hello", NotationError, "not valid JSON: expecting value at column 1"),
        ("[" * 100_000, NotationError, "nested too deeply"),
        ("9" * 5000, NotationError, "thousands of digits"),
        ("[]", NotationError, "must be an object"),
        ("{}", NotationError, "not a saved game"),
        (" " * (4 * 2**20 + 1), NotationError, "limit is 4 MB"),
        (GAME.to_record().split("2:25")[0], NotationError, "cut short after ply 2"),
        (changed(history=[]), NotationError, "cut short: it ends at ply 0 of 3"),
        (changed(plies=2), NotationError, "too long: it ends at ply 3 of 2"),
        (changed(format=4), NotationError, "format 4.*upgrade"),
        (changed(format=0), NotationError, "format 0.* is 3$"),
        (changed(seed=7), NotationError, "seed must be a string"),
        (changed(seed="x"), NotationError, "the seed 'x'"),
        (changed(start="red=3"), InvalidStateError, "before ply 1: only red"),
        (changed(end="red= blue="), NotationError, "after ply 3: its end"),
        (with_ply(1, move="5:20-26"), IllegalMoveError, "at ply 1: 5:20-26 breaks card-distance"),
        (with_ply(2, move="8:pass"), IllegalMoveError, "at ply 2: 8:pass breaks drawn-card"),
        (with_ply(2, drew=["8"]), NotationError, "at ply 2: the stack's next card is 2"),
        (with_ply(3, drew=["6"]), NotationError, "at ply 3: no card '6'"),
        (with_ply(3, drew=[]), NotationError, "at ply 3: a card is due"),
        (with_ply(3, drew=[1, 1]), NotationError, "at ply 3: more cards"),
        (with_ply(3, edit=7), NotationError, "the edit after ply 2: edit must be a string"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_record_is_refused_with_the_cause_and_the_ply(text, error, words):
    with pytest.raises(error, match=words):
        Game.from_record(text)


def test_a_card_that_the_pile_no_longer_holds_is_refused():
    record = json.loads(played(Game.new(4, rules="classic", seed=2), 44).to_record())
    last = record["history"][-1]
    last["drew"] = ["5" if last["drew"] == ["1"] else "1"]
    with pytest.raises(InvalidStateError, match="at ply 44: the pile has no card left"):
        Game.from_record(json.dumps(record))


def test_a_failed_save_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    GAME.save(path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        GAME.undo().save(path)
    assert (Game.load(path), list(tmp_path.iterdir())) == (GAME, [path])


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX modes and links")
def test_a_save_keeps_a_files_mode_and_follows_a_link(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    GAME.save(link)
    assert (Game.load(path), stat.S_IMODE(path.stat().st_mode)) == (GAME, 0o600)
