"""What a `Game` costs beyond the core, early and late, and what a long one costs to handle.

python -m tests.benchmarks.game
"""

import pickle
import timeit
from itertools import pairwise

from sorry_rules import Game, apply, legal_moves
from tests.game.playing import long_game, played


def best(work, repeat=25):
    return min(timeit.repeat(work, number=1, repeat=repeat))


def plies(game):
    return [(old, new.last_move) for old, new in pairwise(game.timeline()) if new.last_move]


def play_seconds(steps):
    return best(lambda: all(game.play(move) for game, move in steps)) / len(steps)


def core_seconds(steps):
    pairs = [(game.state, move) for game, move in steps]
    return best(lambda: all(legal_moves(s, m.card) and apply(s, m) for s, m in pairs)) / len(pairs)


def main():
    for rules in ("classic", "family", "classic+hand:5"):
        steps = [
            p for seed in range(8) for p in plies(played(Game.new(rules=rules, seed=seed), 500))
        ]
        play, core = play_seconds(steps), core_seconds(steps)
        print(f"{rules}: play {play * 1e6:.1f} us, {play / core:.1f} times legal_moves and apply")
    long = long_game(5000)
    for game in (played(Game.new(seed=5), 5), long):
        same = game.with_state(long.timeline()[100].state)
        seconds = play_seconds([(same, same.legal_moves()[0])] * 2000)
        print(f"play at move {game.ply}: {seconds * 1e6:.1f} us")
    for game in (long_game(500), long):
        text, other = game.to_record(), pickle.loads(pickle.dumps(game))
        jobs = {
            "compare": lambda game=game, other=other: game == other,
            "hash": lambda game=game: hash(game),
            "pickle": lambda game=game: pickle.loads(pickle.dumps(game)),
            "record": game.to_record,
            "load": lambda text=text: Game.from_record(text),
        }
        times = ", ".join(f"{name} {best(job, 5) * 1e3:.2f}" for name, job in jobs.items())
        print(f"{game.ply} moves, {len(text) // 1000} kB, in ms: {times}")


if __name__ == "__main__":
    main()
