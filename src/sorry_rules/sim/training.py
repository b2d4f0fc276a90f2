"""Trains the evaluator's networks by self-play, with temporal-difference learning: TD(0.7).

    python -m sorry_rules.sim.training FOLDER [--seed N] [--games N]

Each network is trained on a single thread, so a seed reproduces the same weights on the same kind
of processor. The weights in `sorry_rules/bots/weights` were trained with the default arguments.
"""

import argparse
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import numpy as np

from sorry_rules.bots.network import HIDDEN, NETWORKS
from sorry_rules.core.rules import CLASSIC, FAMILY, MODERN, with_options
from sorry_rules.core.state import State, initial_state
from sorry_rules.game.shuffler import derive
from sorry_rules.samples import seatings
from sorry_rules.sim import evaluator, memory
from sorry_rules.sim.compiled import compiled, entry
from sorry_rules.sim.evaluator import CHANCES, UNITS, Network, add_row
from sorry_rules.sim.memory import NOW, POSITION, TEAMS, TRIAL, TURN, Memory
from sorry_rules.sim.moves import copy_position, is_own_side
from sorry_rules.sim.playouts import GREEDY, LEARNED, mix, play_game

GAMES = 800_000

_LAMBDA = 0.7
_FIRST_RATE, _LAST_RATE = 0.03, 0.0001
_BATCH = 10  # games in a row under one rule set and seating
# The first games are played greedily, since an untrained network may take very long to finish one.
_WARM_UP = 2000
_LONGEST_TRACE = 3000
_RULES = (CLASSIC, CLASSIC, CLASSIC, FAMILY, FAMILY, MODERN)

# Training extends the network's array with each seat's target chance and the hidden units'
# gradient.
_TARGETS = evaluator.SIZE
_GRADIENT = evaluator.SIZE + 4


@compiled
def _learn(m: Memory, net: Network, rate: np.float32) -> None:
    """Takes one step of gradient descent on the trial position.

    It also sets the targets for the previous position, since a game is learned from its end.
    """
    evaluator.evaluate(m, TRIAL, net)
    for unit in range(HIDDEN):
        net[_GRADIENT + unit] = 0
    for seat in range(4):
        error = net[_TARGETS + seat] - net[CHANCES + seat]
        net[_TARGETS + seat] = net[CHANCES + seat] + _LAMBDA * error
        if m[memory.FOLLOWING + seat] >= 0 and not (m[TEAMS] and seat >= 2):
            row = evaluator.output_row(m, TRIAL, seat)
            add_row(net, row, _GRADIENT, error)
            add_row(net, UNITS, row, rate * error)
    for unit in range(HIDDEN):
        net[UNITS + unit] = net[_GRADIENT + unit] if net[UNITS + unit] > 0 else np.float32(0)
    evaluator.visit_inputs(m, TRIAL, net, rate)


@entry
def _play_and_learn(
    m: Memory, net: Network, seed: np.uint64, rate: np.float32, trace: Memory
) -> None:
    for game in range(_BATCH):
        copy_position(m, memory.OPENING, NOW)
        cards = play_game(m, net, mix(seed + np.uint64(game)), trace)
        for seat in range(4):
            net[_TARGETS + seat] = is_own_side(m, seat, m[NOW + TURN])
        for ply in range(cards - 1 if cards <= _LONGEST_TRACE else -1, -1, -1):
            for offset in range(POSITION):
                m[TRIAL + offset] = trace[ply * POSITION + offset]
            _learn(m, net, rate)


def _opening(name: str, rng: random.Random) -> State:
    rules = with_options(rng.choice(_RULES), {"teams": name == "teams"})
    count = min(NETWORKS.index(name) + 2, 4)
    usual = initial_state(count).players
    seats = rng.choice([usual] * 6 + [each for each in seatings(rules) if len(each) == count])
    return initial_state(seats, rules=rules, first=rng.choice(seats))


def train(name: str, games: int, seed: int, stop: Event | None = None) -> bytes:
    """Trains one of the `NETWORKS`, and returns the contents of its weights file.

    Setting `stop` ends the training early.
    """
    rng = random.Random(derive(seed, f"training {name}"))
    net = np.zeros(_GRADIENT + HIDDEN, np.float32)
    net[:UNITS] = [rng.uniform(-0.1, 0.1) for _ in range(UNITS)]
    trace = np.zeros(_LONGEST_TRACE * POSITION, np.int64)
    for played in range(0, games, _BATCH):
        if stop and stop.is_set():
            break
        m = memory.memory_for(_opening(name, rng))
        m[memory.POLICIES : memory.POLICIES + 4] = LEARNED if played >= _WARM_UP else GREEDY
        rate = np.float32(_FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (played / games))
        _play_and_learn(m, net, np.uint64(rng.getrandbits(64)), rate, trace)
    return net[:UNITS].astype("<f2").tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the evaluator's networks by self-play.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=GAMES, help="for each network")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    stop = Event()
    with ThreadPoolExecutor() as pool:
        jobs = {name: pool.submit(train, name, args.games, args.seed, stop) for name in NETWORKS}
        try:
            for name, job in jobs.items():
                (args.folder / f"{name}.f16").write_bytes(job.result())
                print(f"trained {name}", file=sys.stderr)
        finally:
            stop.set()


if __name__ == "__main__":
    main()
