"""Leaving Start by a number card. The Sorry! card has its own file."""

from tests.properties.positions import for_every_card
from tests.properties.rulebook import ways_out


def steps_from_start(card, moves):
    by_number = [move for move in moves if move.kind == "step" and not move.saved]
    return [s for move in by_number for s in move.steps if s.source == "start" and card != "sorry"]


@for_every_card
def test_only_a_1_or_a_2_leaves_start(state, card, moves):
    """So does any card with the power `start` and, with `any-start`, every forward count."""
    if steps_from_start(card, moves):
        assert ways_out(state, card, state.turn)


@for_every_card
def test_a_pawn_leaves_start_by_its_start_circle(state, card, moves):
    """It stops there, or goes on for the rest of the count, as `any-start` and `start` say."""
    for step in steps_from_start(card, moves):
        assert step.target in ways_out(state, card, step.color)
