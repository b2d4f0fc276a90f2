"""What a move does to the pawns that it does not move."""

from collections import Counter

from tests.properties.positions import for_every_move
from tests.properties.rulebook import bystanders, pawns, squares_hit, trips, undisturbed


@for_every_move
def test_a_pawn_that_is_landed_on_or_swept_goes_back_to_its_start(before, move, after):
    made = trips(before, move)
    others, hit, safe = bystanders(before, made), squares_hit(made), undisturbed(made)
    waiting = [color for color, square in others if square == "start"]
    bumped = [color for color, square in others if square in hit]
    bumped += [trip.color for trip in (Counter(made) - Counter(safe)).elements()]
    in_start = [color for color, square in pawns(after) if square == "start"]
    assert sorted(in_start) == sorted(waiting + bumped)


@for_every_move
def test_every_other_pawn_stays_where_it_is_even_if_jumped_over(before, move, after):
    made = trips(before, move)
    hit = squares_hit(made)
    untouched = [(c, square) for c, square in bystanders(before, made) if square not in hit]
    assert set(untouched) <= set(pawns(after))
