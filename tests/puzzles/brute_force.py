"""The puzzles' questions, answered with no memory and no pruning."""

from fractions import Fraction

from sorry_rules import Bumped, ReachedHome, apply, events, legal_moves, outcomes
from tests.properties.rulebook import side


def wins(state, cards, team):
    if state.is_over or not cards:
        return set(state.winners) == team
    results = [wins(after, cards[1:], team) for after in outcomes(state, cards[0])]
    return any(results) if state.turn in team else all(results)


def reaches(state, move, team, goal):
    """Whether a move reaches the goal at once, going by its events."""
    told = events(state, move) if state.turn in team else ()
    if goal == "bump":
        return any(isinstance(event, Bumped) and event.color not in team for event in told)
    if goal == "home":
        return any(isinstance(event, ReachedHome) for event in told)
    return set(apply(state, move).winners) == team


def keeps(state, move, cards, team, goal, passive=False):
    """Whether the goal can be forced after `move`, with the `cards` that follow it."""
    return reaches(state, move, team, goal) or holds(apply(state, move), cards, team, goal, passive)


def holds(state, cards, team, goal, passive=False):
    if state.is_over or not cards:
        return goal == "stop" and not state.is_over
    if passive and state.turn not in team:
        again = cards[0] == "2" and not (state.rules.no_redraw or state.rules.no_idle_redraw)
        after = state if again else state.replace(turn=state.next_player)
        return holds(after, cards[1:], team, goal, passive)
    moves = legal_moves(state, cards[0])
    results = [keeps(state, move, cards[1:], team, goal, passive) for move in moves]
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
