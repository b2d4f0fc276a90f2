"""Pawns: how many there are, where they may stand, and who may move them."""

from tests.properties.positions import for_every_card, for_every_move
from tests.properties.rulebook import SAFETY, landing_is_blocked, on_track, our_pawns, pawns


@for_every_move
def test_no_pawn_is_made_or_lost(before, move, after):
    assert after.players == before.players
    for color in after.players:
        assert len(after.pawns(color)) == before.rules.pawns


@for_every_move
def test_a_track_or_safety_square_holds_at_most_one_pawn(before, move, after):
    track = [square for _, square in pawns(after) if on_track(square)]
    safety = [(color, square) for color, square in pawns(after) if square in SAFETY]
    assert len(track) == len(set(track))
    assert len(safety) == len(set(safety))


@for_every_card
def test_the_player_to_move_plays_the_card_drawn_with_pawns_of_their_side(state, card, moves):
    ours = our_pawns(state)
    for move in moves:
        assert (move.player, move.card) == (state.turn, card)
        for step in move.steps:
            assert (step.color, step.source) in ours


@for_every_move
def test_a_pawn_never_lands_on_a_pawn_of_its_own_color(before, move, after):
    """With `partners-block`, nor on a track pawn of the team's other colour."""
    assert not landing_is_blocked(before, move)
