"""The compiled rules' moves and outcomes, in a form to compare with the core's."""

from collections import Counter

import numba
import numpy as np

from sorry_rules import Color, apply, legal_moves
from sorry_rules.core.cards import card_order
from sorry_rules.sim.memory import MOVES, NOW, PLACE, POSITION, SAVED_STEP, TRIAL, memory_for
from sorry_rules.sim.moves import copy_position, list_moves, place_of, play

KINDS = ["step", "step", "split", "switch", "pass", "keep"]


@numba.njit
def _results(m, card):
    count = list_moves(m, card)
    rows = np.zeros((count, 8 + POSITION), np.int64)
    for index in range(count):
        move = m[MOVES + index]
        a, b = move >> 8 & 255, move >> 32 & 255
        copy_position(m, NOW, TRIAL)
        won = play(m, TRIAL, card, move)
        steps = (
            a >> 2,
            place_of(m, NOW, a),
            move >> 16 & 255,
            b >> 2,
            place_of(m, NOW, b),
            move >> 40 & 255,
        )
        rows[index, 0], rows[index, 1] = move & 255, won
        for at in range(6):
            rows[index, 2 + at] = steps[at]
        rows[index, 8:] = m[TRIAL : TRIAL + POSITION]
    return rows


def _position(words):
    return *(bytes(sorted(word.to_bytes(4, "little"))) for word in words[:4]), *words[4:]


def compiled_results(state, card):
    results = Counter()
    for kind, won, *rest in _results(memory_for(state), card_order(card)).tolist():
        count = {"split": 2, "pass": 0, "keep": 0}.get(KINDS[kind], 1)
        steps = frozenset([tuple(rest[:3]), tuple(rest[3:6])][:count])
        results[KINDS[kind], kind == SAVED_STEP, steps, bool(won), _position(rest[6:])] += 1
    return results


def core_results(state, card):
    results, seat = Counter(), list(Color).index
    for move in legal_moves(state, card):
        after = apply(state, move)
        steps = frozenset((seat(s.color), PLACE[s.source], PLACE[s.target]) for s in move.steps)
        words = memory_for(after)[NOW : NOW + POSITION].tolist()
        results[move.kind, move.saved, steps, after.is_over, _position(words)] += 1
    return results
