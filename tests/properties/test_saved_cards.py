"""Keeping a Sorry! card for a later turn, under `keep-sorry`."""

from sorry_rules import legal_moves
from tests.properties.positions import for_every_card, for_every_move
from tests.properties.rulebook import can_keep


@for_every_card
def test_a_drawn_sorry_may_always_be_kept_and_no_other_card_may(state, card, moves):
    may_keep = any(move.kind == "keep" for move in moves)
    assert may_keep == (card == "sorry" and can_keep(state.rules))


@for_every_card
def test_a_saved_sorry_may_replace_any_other_card_and_moves_as_a_drawn_one(state, card, moves):
    offered = {(move.kind, move.steps) for move in moves if move.saved}
    if state.saved(state.turn) and card != "sorry":
        assert offered == {(m.kind, m.steps) for m in legal_moves(state, "sorry") if m.steps}
    else:
        assert not offered


@for_every_move
def test_keeping_adds_a_saved_card_and_playing_one_spends_it(before, move, after):
    change = 1 if move.kind == "keep" else -1 if move.saved else 0
    for color in before.players:
        assert after.saved(color) == before.saved(color) + (change if color == move.player else 0)
