"""Every move that the rules allow is offered. The other files check those that are offered."""

from sorry_rules import apply, is_legal
from tests.properties.positions import for_every_card
from tests.properties.rulebook import counted_moves, has, parts, sorry_bumps, splits, switches


@for_every_card
def test_any_pawn_that_can_take_the_count_may_take_it(state, card, moves):
    assert counted_moves(state, card) <= set(moves)


@for_every_card
def test_a_7_may_be_split_between_any_two_pawns_in_either_order(state, card, moves):
    """So may any card with the power `split`. With `any-split`, among any number of them.

    Orders that end in the same position are listed once, but each can be played.
    """
    if has(state.rules, card, "split"):
        listed = {(parts(move), apply(state, move)) for move in moves}
        for split in splits(state, card):
            assert is_legal(state, split), split
            assert (parts(split), apply(state, split)) in listed


@for_every_card
def test_an_11_may_switch_any_pawn_on_the_track_with_any_opponent_there(state, card, moves):
    assert switches(state, card) <= set(moves)


@for_every_card
def test_sorry_may_bump_any_opponent_on_the_track(state, card, moves):
    if card == "sorry":
        assert sorry_bumps(state) <= set(moves)
