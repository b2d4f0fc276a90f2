"""Games for the tests to look at."""

import random

from hypothesis import strategies as st

from sorry_rules import Bumped, Game, HouseRule, events, parse_state
from sorry_rules.strategies import rule_sets


def is_gentle(state, move):
    return not any(isinstance(event, Bumped) for event in events(state, move))


def another_turn(before, move, state):
    return state if is_gentle(before, move) else state.replace(turn=move.player)


GENTLE = HouseRule("no bumping", allows=is_gentle)
ANOTHER_TURN = HouseRule("a bump earns a turn", after=another_turn)


def stacked(position, *stack, seed=0, house_rules=()):
    return Game.from_state(parse_state(position), seed=seed, stack=stack, house_rules=house_rules)


def played(game, plies, seed=0):
    rng = random.Random(seed)
    while plies and not game.state.is_over:
        game, plies = game.play(rng.choice(game.legal_moves())), plies - 1
    return game


def long_game(plies):
    """A game that a house rule keeps from ending."""
    game = Game.new(4, seed=5)
    opening = game.state
    while game.ply < plies:
        game = played(game, plies - game.ply)
        if game.state.is_over:
            game = game.with_state(opening)
    return game


@st.composite
def games(draw, rules=None, most=120):
    rules = draw(rule_sets() if rules is None else rules)
    players = 4 if rules.teams else draw(st.integers(2, 4))
    game = Game.new(players, rules=rules, first="random", seed=draw(st.integers(0, 2**128)))
    return played(game, draw(st.sampled_from(range(most))))
