"""The core's speed against the peer, its memory and its import time.

python -m tests.benchmarks.core
"""

import gc
import os
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from itertools import pairwise

from sorry_rules import Card, State, apply, initial_state, legal_moves, parse_state
from tests.benchmarks import peer


def draws(rules, cards, seed):
    rng = random.Random(seed)
    return [(c, rng.random()) for c in rng.choices(*zip(*rules.deck.items(), strict=True), k=cards)]


def play(first, draws):
    """Random games from `first`: list the moves, pick one, and play it with the checked apply."""
    state = first
    for card, luck in draws:
        moves = legal_moves(state, card)
        state = apply(state, moves[int(luck * len(moves))])
        if state.is_over:
            state = first
    return state


def seconds_a_card(rules, cards, seed):
    first = initial_state(4, rules=rules)
    drawn = draws(first.rules, cards, seed)
    began = time.perf_counter()
    play(first, drawn)
    return (time.perf_counter() - began) / cards


def bytes_a_state(count=2000):
    """States that are parsed one by one share nothing that states from one game might."""
    text = "red=5,12,safe3 blue=20,21 yellow=35,home green=0,50,59 saved=red,blue"
    parse_state(text)
    states = [None] * count
    tracemalloc.start()
    for index in range(count):
        states[index] = parse_state(text)
    gc.collect()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / count


def fill_tables(first):
    """List every card's moves from every square, for each player of the opening `first`.

    The core builds a table's entry when it is first needed. Random games are no way to build
    them all: some, such as a switch from a rarely visited square, take over 500,000 cards.
    """
    squares = [*range(60), *(f"safe{number}" for number in range(1, 6))]
    nobody_out = dict.fromkeys(first.players, ())
    for player, opponent in pairwise([*first.players, first.players[0]]):
        for square in squares:
            # A second pawn allows a split, and an opponent's allows a switch and a Sorry!.
            second, theirs, *_ = (other for other in (20, 40, 50) if other != square)
            pawns = nobody_out | {player: [square, second], opponent: [theirs]}
            state = State.from_pawns(pawns, turn=player, saved=[player], rules=first.rules)
            for card in Card:
                legal_moves(state, card)


def blocks_gained(cards):
    """Memory blocks that so many cards leave behind, with full tables and after 100,000 cards."""
    first = initial_state(4)
    fill_tables(first)
    play(first, draws(first.rules, 100_000, 0))
    gc.collect()
    before = sys.getallocatedblocks()
    play(first, draws(first.rules, cards, 1))
    gc.collect()
    return sys.getallocatedblocks() - before


def import_seconds():
    code = (
        "import attrs, time; began = time.perf_counter(); import sorry_rules;"
        " print(time.perf_counter() - began)"
    )
    # An installed package has its bytecode, so it is allowed here too.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def main(rounds=41, cards=4_000):
    presets = ("classic", "family", "modern")
    for preset in presets:
        seconds_a_card(preset, 50_000, 0)
    theirs, ours = [], {preset: [] for preset in presets}
    for seed in range(1, rounds + 1):
        theirs.append(peer.seconds_a_card(cards, seed))
        for preset in presets:
            ours[preset].append(seconds_a_card(preset, cards * 10, seed))
    print(f"apologies {statistics.median(theirs) * 1e6:6.2f} us a card")
    for preset, times in ours.items():
        ratios = [other / own for other, own in zip(theirs, times, strict=True)]
        low, middle, high = statistics.quantiles(ratios)
        print(
            f"{preset:9} {statistics.median(times) * 1e6:6.2f} us a card,"
            f" {middle:.1f} times the peer (quartiles {low:.1f} and {high:.1f})"
        )
    print(f"a state: {bytes_a_state():.0f} bytes")
    print(f"a million moves leave {blocks_gained(1_000_000)} more memory blocks")
    imports = statistics.median(import_seconds() for _ in range(rounds))
    print(f"import, after attrs: {imports * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
