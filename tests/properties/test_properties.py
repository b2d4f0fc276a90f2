import os
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from sorry_rules import Card, apply, initial_state, legal_moves, parse_state
from sorry_rules.strategies import moves, played_states, rule_sets, states
from tests.commands import python
from tests.properties.invariants import INVARIANTS


@pytest.mark.parametrize("invariant", INVARIANTS, ids=lambda invariant: invariant.__name__)
@given(state=states() | played_states(), data=st.data())
def test_in_any_position(invariant, state, data):
    for _ in range(4):
        invariant(state, data.draw(moves(state)))


class WholeGames(RuleBasedStateMachine):
    """Plays in bursts, since a game has more moves than Hypothesis will draw one by one."""

    @initialize(rules=rule_sets(), players=st.integers(2, 4))
    def seat_the_players(self, rules, players):
        self.state = initial_state(4 if rules.teams else players, rules=rules)
        self.rng = random.Random(0)

    def play(self, move):
        for invariant in INVARIANTS:
            invariant(self.state, move)
        self.state = apply(self.state, move)

    def play_at_random(self):
        self.play(self.rng.choice(legal_moves(self.state, self.rng.choice(list(Card)))))

    @rule(data=st.data())
    def play_a_chosen_move(self, data):
        if not self.state.is_over:
            self.play(data.draw(moves(self.state)))

    @rule(seed=st.integers(), cards=st.integers(1, 20))
    def play_a_burst(self, seed, cards):
        self.rng.seed(seed)
        for _ in range(cards):
            if not self.state.is_over:
                self.play_at_random()

    def teardown(self):
        if hasattr(self, "state"):
            while not self.state.is_over:
                self.play_at_random()
            assert all(legal_moves(self.state, card) == () for card in Card)


TestWholeGames = WholeGames.TestCase
TestWholeGames.settings = settings(
    max_examples=settings().max_examples // 20, stateful_step_count=20
)

POSITION = "red=5,20,safe2 blue=24,home yellow=40 green=start saved=red rules=family+teams"


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_hashes_an_unpickled_state_like_its_own_and_lists_alike(hash_seed):
    state = parse_state(POSITION)
    values = (state, state.rules, *legal_moves(state, 7))
    hash(values)
    code = f"""
import pickle
from sorry_rules import *
state = parse_state({POSITION!r})
theirs, ours = pickle.loads({pickle.dumps(values)!r}), (state, state.rules, *legal_moves(state, 7))
print(theirs == ours, hash(theirs) == hash(ours))
"""
    assert python(code, env=os.environ | {"PYTHONHASHSEED": hash_seed}) == "True True\n"
