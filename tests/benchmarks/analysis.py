"""The simulator's speed, and the evaluator's strength, calibration and speed.

python -m tests.benchmarks.analysis
"""

import itertools
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from sorry_rules import Game, initial_state
from sorry_rules.bots import Share, make_bot, rank_moves, win_chances
from sorry_rules.bots.network import network_for
from sorry_rules.sim import simulate
from sorry_rules.sim.compiled import compiled
from sorry_rules.sim.evaluator import CHANCES, evaluate, shipped_network
from sorry_rules.sim.memory import NOW, OPENING, POLICIES, POSITION, TRIAL, TURN, memory_for
from sorry_rules.sim.moves import copy_position, is_own_side
from sorry_rules.sim.playouts import LEARNED, mix, play_game
from tests.properties.rulebook import side


def wins_against_greedy(opening, games):
    """In every seat, with every player first. These seeds are not those of training."""
    pairs = list(itertools.product(opening.players, repeat=2))
    each, wins = games // len(pairs), 0
    for seed, (seat, first) in enumerate(pairs):
        policy = {c: "learned" if c in side(opening, seat) else "greedy" for c in opening.players}
        wins += simulate(opening.replace(turn=first), each, policy=policy, seed=seed).wins[seat]
    return Share(wins, each * len(pairs))


@compiled
def _tally(m, net, games, trace, table):
    """For each tenth of predicted chance: how many predictions, their sum, and the wins."""
    for game in range(games):
        copy_position(m, OPENING, NOW)
        for ply in range(0, min(play_game(m, net, mix(np.uint64(game)), trace), 5000), 7):
            for offset in range(POSITION):
                m[TRIAL + offset] = trace[ply * POSITION + offset]
            evaluate(m, TRIAL, net)
            for seat in range(4):
                chance = net[CHANCES + seat]
                if chance > 0:
                    tenth = min(int(chance * 10), 9)
                    table[tenth, 0] += 1
                    table[tenth, 1] += chance
                    table[tenth, 2] += is_own_side(m, seat, m[NOW + TURN])


def worst_tenth(opening, games=100_000, least=2000):
    """The largest error in a tenth. One with under `least` predictions is mostly noise."""
    memory = memory_for(opening)
    memory[POLICIES : POLICIES + 4] = LEARNED
    table, trace = np.zeros((10, 3)), np.zeros(5000 * POSITION, np.int64)
    _tally(memory, shipped_network(network_for(opening)), games, trace, table)
    count, predicted, won = table[table[:, 0] >= least].T
    return max(abs(predicted - won) / count)


def seconds_a_card(threads, games=20_000):
    began = time.perf_counter()
    cards = simulate(initial_state(4, rules="classic"), games, threads=threads).cards
    return (time.perf_counter() - began) / cards


def hint_seconds():
    games, bot = [], make_bot("learned")
    for seed in range(5):
        game = Game.new(4, rules="classic", seed=seed)
        while not game.state.is_over:
            games.append(game)
            game = game.play(bot.choose(game.view(game.state.turn)))
    for call in (lambda game: rank_moves(game.state, *game.cards), lambda g: win_chances(g.state)):
        began = time.perf_counter()
        list(map(call, games))
        yield (time.perf_counter() - began) / len(games)


def main():
    from tests.benchmarks import peer

    seconds_a_card(1, 10)
    rounds = [
        (peer.seconds_a_card(5000, n), seconds_a_card(1), seconds_a_card(2)) for n in range(9)
    ]
    print(f"one thread: {statistics.median(one for _, one, _ in rounds) * 1e9:.0f} ns a card")
    print(f"times the peer: {statistics.median(theirs / one for theirs, one, _ in rounds):.0f}")
    print(f"two threads against one: {statistics.median(one / two for _, one, two in rounds):.2f}")
    print("rank_moves, win_chances:", *(f"{each * 1e3:.2f} ms" for each in hint_seconds()))
    tables = [(2, ""), (3, ""), (4, ""), (4, "+teams")]
    openings = [
        initial_state(players, rules=preset + teams)
        for preset in ("classic", "family", "modern")
        for players, teams in tables
    ]
    with ThreadPoolExecutor() as pool:
        tenths = list(pool.map(worst_tenth, openings))
    for opening, worst in zip(openings, tenths, strict=True):
        wins = wins_against_greedy(opening, 36_000)
        print(
            f"{opening.rules} {len(opening.players)}: {wins}, worst tenth {worst * 100:.1f} points"
        )


if __name__ == "__main__":
    main()
