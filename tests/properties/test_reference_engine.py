"""The library agrees with a plain second engine, which shares no code with it."""

from sorry_rules import apply, state_to_json
from tests.conformance.plain_engine import Position
from tests.properties.positions import for_every_card, playable_moves


def in_plain_form(move):
    return move.kind, tuple((s.color, s.source, s.target) for s in move.steps), move.saved


@for_every_card
def test_the_core_and_the_plain_engine_agree(state, card, moves):
    """They allow the same moves, and each move leads to the same position."""
    before = state_to_json(state)
    theirs = {move: before | after for move, after in Position(before).moves(card).items()}
    ours = {move: apply(state, move) for move in playable_moves(state, card)}
    assert {in_plain_form(move): state_to_json(after) for move, after in ours.items()} == theirs
    assert {ours[move] for move in moves} == set(ours.values())
