"""Plays a whole game of random moves without `Game`, so this script draws the cards itself."""

import random

from sorry_rules import apply, describe, initial_state, legal_moves, scores

rng = random.Random(1)
state = initial_state(2, rules="classic")
cards, weights = zip(*state.rules.deck.items(), strict=True)

while not state.is_over:
    (card,) = rng.choices(cards, weights)
    move = rng.choice(legal_moves(state, card))
    print(f"{move!s:24}{describe(state, move)}")
    state = apply(state, move)

for color, points in scores(state).items():
    print(f"{color}: {points} points")
