"""Stores a release's files in `tests/releases/VERSION/`, with that release's readings of them.

Run it once for each release, on the source of that release:

    PYTHONPATH=CHECKOUT/src python -m tools.release_files VERSION
"""

import json
import random
import subprocess
import sys
from itertools import islice
from pathlib import Path

import attrs

from sorry_rules import Game, parse_state, state_to_json
from sorry_rules.conformance import corpus
from sorry_rules.puzzles import generate, puzzles_to_jsonl
from tests.releases import engine
from tests.releases.readings import READERS, readings_of


def played(game, moves):
    choose = random.Random(1).choice
    for _ in range(moves):
        game = game.play(choose(game.legal_moves()))
    return game


def first_games():
    """Every kind of move, an edit, an undo, a stack, a reshuffle, hands and a win."""
    state = parse_state("red=21,safe2 yellow=26,40")
    game = Game.from_state(state, stack=["sorry", 12, 7, 11, 5, 3], seed=-7)
    for move in ["sorry:keep", "12:40-52", "7:21-24,safe2-home", "11:52x28", "5:saved:start-28"]:
        game = game.play(move)
    yield "moves", game.play("3:pass")
    game = played(Game.new(4, rules="classic+teams+hand:5", first="green", seed=2), 28).undo()
    yield "hands", game.with_state(game.state.replace(turn="yellow"))
    state = parse_state("blue=safe5,home,home green=9 rules=modern")
    yield "won", Game.from_state(state, stack=[1], seed=10**30).play("1:safe5-home")


def hosted_games():
    """Every entry and field of format 2."""
    state = parse_state("red=safe4,home,home,home blue=40 yellow=26 green=7 rules=classic")
    deck = {1: 6, 3: 2, 4: 2, "sorry": 1}
    game = Game.from_state(state, stack=[1, 3], seed=3, deck=deck, discards=[4, "sorry"])
    game = game.play("1:safe4-safe5").skip().move_pawn("blue", 40, -6).resign("green")
    game = played(game.move_pawn("red", "safe5", 1).play_on(), 2).skip().undo()
    yield "hosted", game.with_meta({"names": {"red": "Añá"}, "room": [7, None]})
    game = Game.new(2, rules="classic+hand:2", dealing="manual", seed=4)
    game = game.deal(1).deal(4).deal(7).deal("sorry").play("1:start-4")
    yield "manual", game
    yield "resigned", game.resign("yellow")
    state = parse_state("red=1,12,20 blue=24 yellow=50 green=start rules=classic+teams+any-split")
    yield "any-split", Game.from_state(state, stack=[7], seed=5).play("7:1-2,12-14,yellow/50-54")


def puzzles(kinds):
    for kind, options in kinds:
        yield from generate(kind, 2, seed=1, **options)


def log():
    """Two games, of which the second has an illegal move."""
    for name in (1, "b"):
        state = parse_state("red=13,21 yellow=18,40 saved=red")
        timeline = played(Game.from_state(state, seed=len(repr(name))), 4).timeline()
        for game in timeline:
            line = {"format": 1, "game": name, "state": state_to_json(game.state)}
            if game is not timeline[-1]:
                line["card"] = str(game.cards[0])
            elif name == "b":
                line["state"]["pawns"]["red"] = ["home"]
            yield line


def json_lines(values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def files(version):
    games = list(first_games())
    kinds = [("moves", {"rules": "classic+teams"}), ("win", {}), ("best", {"players": 3})]
    if version == "1.0.0":
        pack = list(puzzles(kinds))
    else:
        games += hosted_games()
        kinds += [("goal", {"goal": goal}) for goal in ("bump", "home", "stop")]
        pack = list(puzzles([*kinds, ("cards", {}), ("legal", {"rules": "modern"})]))
        texts = {"chapter": "Première", "title": "A <7> & more", "note": 'Say "Sorry!"'}
        pack[::2] = [attrs.evolve(puzzle, **texts) for puzzle in pack[::2]]
    for name, game in games:
        yield f"record-{name}.json", game.to_record()
    yield "pack.jsonl", puzzles_to_jsonl(pack)
    yield "log.jsonl", json_lines(log())
    yield "corpus.jsonl", json_lines(islice(corpus("family+teams", cases=100), 0, None, 25))
    check = [sys.executable, "-m", "sorry_rules", "check", "--json", "--cases", "100", "--"]
    command = [*check, sys.executable, engine.__file__, "short", "error"]
    yield (
        "report.json",
        subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.decode(),
    )


if __name__ == "__main__":
    (version,) = sys.argv[1:]
    folder = Path(engine.__file__).parent / version
    (folder / "readings").mkdir(parents=True)
    for name, text in files(version):
        path = folder / name
        path.write_text(text, encoding="utf-8")
        if name.startswith(tuple(READERS)):
            readings = json_lines(readings_of(path))
            (folder / "readings" / f"{path.stem}.jsonl").write_text(readings, encoding="utf-8")
