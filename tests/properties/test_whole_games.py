"""The properties hold at every move of whole games, from the opening to the win."""

import random
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from sorry_rules import apply, initial_state, legal_moves
from sorry_rules.strategies import moves, rule_sets
from tests.properties.positions import defines_a_card
from tests.properties.subjects import API_PROPERTIES, RULE_PROPERTIES

# Shrinking a game takes minutes, and a failure names its position and move without it.
GAMES = settings(
    max_examples=settings().max_examples // 20, stateful_step_count=20, phases=[Phase.generate]
)


class WholeGames(RuleBasedStateMachine):
    """Plays in bursts, since a game has more moves than Hypothesis will draw one by one."""

    properties = RULE_PROPERTIES

    @initialize(rules=rule_sets() | rule_sets(defined_cards=True), players=st.integers(2, 4))
    def seat_the_players(self, rules, players):
        self.state = initial_state(4 if rules.teams else players, rules=rules)
        self.rng = random.Random(0)

    def play(self, move):
        for each in self.properties.values():
            each.check_move(self.state, move)
        self.state = apply(self.state, move)

    def play_at_random(self):
        self.play(self.rng.choice(legal_moves(self.state, self.rng.choice(self.state.rules.cards))))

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
        if not hasattr(self, "state"):
            return
        may_be_endless = defines_a_card(self.state.rules)
        for _ in range(500) if may_be_endless else count():
            if self.state.is_over:
                assert all(legal_moves(self.state, card) == () for card in self.state.rules.cards)
                break
            self.play_at_random()


class WholeGamesThroughTheApi(WholeGames):
    properties = API_PROPERTIES


def test_every_move_of_a_game_keeps_the_rules():
    run_state_machine_as_test(WholeGames, settings=GAMES)


@pytest.mark.slow
def test_every_move_of_a_game_keeps_the_promises_of_the_api():
    run_state_machine_as_test(WholeGamesThroughTheApi, settings=GAMES)
