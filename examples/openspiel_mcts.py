"""Plays OpenSpiel's Python MCTS bot against the greedy bot. Needs the extra `openspiel`.

OpenSpiel's C++ MCTS bot cannot be used, because it crashes on any game written in Python.
"""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import sorry_rules.rl.openspiel  # noqa: F401 (registers the game)
from sorry_rules.bots import make_bot

rng = np.random.RandomState(1)
game = pyspiel.load_game("sorry", {"players": 2, "rules": "modern"})
rollouts = mcts.RandomRolloutEvaluator(n_rollouts=1, random_state=rng)
searcher = mcts.MCTSBot(game, uct_c=2, max_simulations=10, evaluator=rollouts, random_state=rng)
greedy = make_bot("greedy", seed=1)

state = game.new_initial_state()
while not state.is_terminal():
    if state.is_chance_node():
        cards, odds = zip(*state.chance_outcomes(), strict=True)
        action = rng.choice(cards, p=odds)
    elif state.current_player() == 0:
        action = searcher.step(state)
    else:
        action = state.action_of(greedy.choose(state.view()))
    state.apply_action(action)

print(state.position)
print("MCTS: {:+.0f}, greedy: {:+.0f}".format(*state.returns()))
