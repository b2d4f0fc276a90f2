"""What it costs a server to play many rule sets at once, compared with playing one.

python -m tests.benchmarks.rule_sets
"""

import random
import resource
import time

from sorry_rules import Game, Rules
from sorry_rules.core.rules import OPTIONS

GAMES, MOVES = 300, 300


def random_rule_sets(count):
    """Each option but any-split, whose lists are long, has an even chance of each value."""
    rng, found = random.Random(1), {}
    while len(found) < count:
        values = {o.field: rng.choice(o.values) for o in OPTIONS.values() if o.name != "any-split"}
        found[Rules(**values)] = None
    return list(found)


def seconds_a_move(rule_sets):
    """Serves the games in turn. The time includes building the tables."""
    rng = random.Random(1)
    began = time.perf_counter()
    games = [Game.new(4, rules=rules, seed=seed) for seed, rules in enumerate(rule_sets)]
    for _ in range(MOVES):
        for index, game in enumerate(games):
            if game.is_over:
                games[index] = game.rematch(seed=index)
            else:
                games[index] = game.play(rng.choice(game.legal_moves()))
    return (time.perf_counter() - began) / (len(games) * MOVES)


def megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    rule_sets = random_rule_sets(GAMES)
    one, small = seconds_a_move(rule_sets[:1] * GAMES), megabytes()
    many, large = seconds_a_move(rule_sets), megabytes()
    print(f"one rule set: {one * 1e6:.0f} us a move, {small:.0f} MB")
    print(f"{GAMES} rule sets: {many * 1e6:.0f} us a move, {large:.0f} MB")
    print(f"{many / one:.2f} times the time, and {large / small:.2f} times the memory")


if __name__ == "__main__":
    main()
