"""Slides: whom they carry, where they end, and what they sweep away.

A later part of the same move may bump a pawn again, so these speak of the `undisturbed` ones.
"""

from tests.properties.positions import for_every_move
from tests.properties.rulebook import pawns, slide_is_blocked, trips, undisturbed


@for_every_move
def test_a_pawn_that_lands_where_another_colors_slide_begins_goes_to_its_end(before, move, after):
    for trip in undisturbed(trips(before, move)):
        if trip.slide:
            assert trip.slide[-1] in after.pawns(trip.color)


@for_every_move
def test_on_its_own_slide_or_any_other_square_a_pawn_stays_where_it_lands(before, move, after):
    for trip in undisturbed(trips(before, move)):
        if not trip.slide:
            assert trip.landing in after.pawns(trip.color)


@for_every_move
def test_a_sliding_pawn_sweeps_every_other_pawn_off_the_slide(before, move, after):
    made = trips(before, move)
    for slide in (trip.slide for trip in made if trip.slide):
        left = {(color, square) for color, square in pawns(after) if square in slide}
        assert left <= {(trip.color, trip.end) for trip in undisturbed(made)}


@for_every_move
def test_with_own_blocks_slide_no_pawn_slides_into_its_own_color(before, move, after):
    """With `partners-block` too, nor into the team's other colour."""
    assert not slide_is_blocked(before, move)
