import random
from itertools import pairwise

from sorry_rules import Card, apply, initial_state, legal_moves
from sorry_rules.samples import random_play


def successors(state):
    return {apply(state, move) for card in Card for move in legal_moves(state, card)}


def test_random_play_goes_by_legal_moves_and_stops_one_short_of_the_win():
    opening = initial_state(2, rules="classic+pawns:2")
    states = list(random_play(random.Random(1).choice, opening))
    assert states[0] == opening
    assert all(after in successors(before) for before, after in pairwise(states))
    assert not states[-1].is_over
    assert any(state.is_over for state in successors(states[-1]))
