"""The puzzles' questions, answered with no memory and no pruning."""

from fractions import Fraction

from sorry_rules import outcomes
from tests.properties.rulebook import side


def wins(state, cards, team):
    if state.is_over or not cards:
        return set(state.winners) == team
    results = [wins(after, cards[1:], team) for after in outcomes(state, cards[0])]
    return any(results) if state.turn in team else all(results)


def chance(state, horizon, team):
    if state.is_over or not horizon:
        return Fraction(set(state.winners) == team)
    best, deck = max if state.turn in team else min, state.rules.deck
    return sum(
        Fraction(count, sum(deck.values()))
        * best(chance(after, horizon - 1, team) for after in outcomes(state, card))
        for card, count in deck.items()
    )


def team_of(state):
    return side(state, state.turn)
