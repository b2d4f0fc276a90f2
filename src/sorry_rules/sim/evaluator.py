"""The compiled copy of the evaluator. A test compares it with `sorry_rules.bots.win_chances`."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sorry_rules.bots import network
from sorry_rules.bots.network import HIDDEN
from sorry_rules.sim import memory
from sorry_rules.sim.compiled import compiled
from sorry_rules.sim.memory import FOLLOWING, HOME, START, TEAMS, TURN, Memory
from sorry_rules.sim.moves import place_of

# One flat array: the weights in rows of `HIDDEN`, and then the hidden units and the chances of the
# latest evaluation, at the offsets `UNITS` and `CHANCES`.
Network = NDArray[np.float32]
UNITS = network.ROWS * HIDDEN
CHANCES = UNITS + HIDDEN  # indexed by seat
SIZE = CHANCES + 4


@lru_cache(maxsize=4)
def _shipped(name: str) -> Network:
    net = np.zeros(SIZE, np.float32)
    net[:UNITS] = np.frombuffer(network.weight_bytes(name), "<f2")
    return net


def shipped_network(name: str) -> Network:
    return _shipped(name).copy()


@compiled
def add_row(net: Network, source: int, target: int, factor: np.float32) -> None:
    """Adds `factor` times the row at offset `source` to the row at offset `target`.

    Unsigned indexes avoid numba's checks for negative ones, which lets the loop be vectorised.
    """
    for unit in range(HIDDEN):
        net[np.uint64(target + unit)] += factor * net[np.uint64(source + unit)]


@compiled
def _spread(net: Network, row: int, rate: np.float32) -> None:
    """Adds an input's weights to the hidden units or, if `rate` is not 0, trains those weights.

    In training, the units hold their gradient, and `rate` times that is added to the weights.
    """
    if rate:
        add_row(net, UNITS, row * HIDDEN, rate)
    else:
        add_row(net, row * HIDDEN, UNITS, np.float32(1))


@compiled
def visit_inputs(m: Memory, at: int, net: Network, rate: np.float32) -> None:
    """Calls `_spread` for each input that is on in the position at `at`."""
    _spread(net, network.BIAS, rate)
    if m[memory.CAN_KEEP]:
        _spread(net, network.CAN_KEEP, rate)
    if m[memory.ANY_START]:
        _spread(net, network.ANY_START, rate)
    for seat in range(4):
        if m[FOLLOWING + seat] < 0:
            continue
        base, in_start, in_home = (seat - m[at + TURN] & 3) * network.PER_SEAT, 0, 0
        for pawn in range(4 * seat, 4 * seat + 4):
            place = place_of(m, at, pawn)
            progress = m[memory.PROGRESSES + seat * memory.PLACES + place]
            in_start, in_home = in_start + (place == START), in_home + (place == HOME)
            if START < place < HOME:
                _spread(net, base + progress, rate)
        _spread(net, base + network.IN_START + in_start, rate)
        _spread(net, base + network.IN_HOME + in_home, rate)
        if m[at + memory.SAVED + seat]:
            _spread(net, base + network.SAVED + (m[at + memory.SAVED + seat] > 1), rate)


@compiled
def output_row(m: Memory, at: int, seat: int) -> int:
    """Returns the offset of the output weights for a seat's score. Partners share a row."""
    return int((network.INPUTS + (seat - m[at + TURN] & (1 if m[TEAMS] else 3))) * HIDDEN)


@compiled
def evaluate(m: Memory, at: int, net: Network) -> None:
    """Evaluates the unfinished position at `at`, and writes each seat's chance at `CHANCES`."""
    for unit in range(HIDDEN):
        net[UNITS + unit] = 0
    visit_inputs(m, at, net, np.float32(0))
    for unit in range(HIDDEN):
        net[UNITS + unit] = max(net[UNITS + unit], np.float32(0))
    total = 0.0
    for seat in range(4):
        row, score = output_row(m, at, seat), np.float32(0)
        for unit in range(HIDDEN):
            score += net[UNITS + unit] * net[np.uint64(row + unit)]
        net[CHANCES + seat] = (
            math.exp(min(max(float(score), -60.0), 60.0)) if m[FOLLOWING + seat] >= 0 else 0
        )
        total += net[CHANCES + seat]
    for seat in range(4):
        net[CHANCES + seat] *= (1 + m[TEAMS]) / total
