"""What the core offers the packages above it, beyond its public functions."""

from sorry_rules import Zone, legal_moves, parse_move
from sorry_rules.conformance.traits.arrivals import arrivals
from sorry_rules.core.board import shifted
from sorry_rules.near_misses import by_outcome
from tests.core.rulebook import position


def test_the_second_part_of_a_split_arrives_on_the_board_that_the_first_left():
    state = position("red=19,21 yellow=26,30")
    slider, second = arrivals(state, parse_move(state, "7:21-24,19-23"))
    assert (slider.path, slider.slide, slider.end) == ((22, 23, 24), (25, 26, 27, 28), 28)
    assert (slider.bumped, second.bumped) == ({26: "yellow"}, {})
    assert [square for square in range(60) if second.finds_pawn_on(square)] == [28, 30]


def test_a_square_shifts_round_the_track_and_a_zone_stays():
    assert [shifted(7, 15), shifted(50, 15), shifted(3, -15)] == [22, 5, 48]
    assert shifted(Zone.SAFE1, 15) is Zone.SAFE1


def test_moves_that_end_alike_are_grouped():
    state = position("red=21,22 yellow=")
    groups = [list(map(str, moves)) for moves in by_outcome(state, legal_moves(state, 7)).values()]
    assert sorted(move for moves in groups for move in moves) == sorted(
        map(str, legal_moves(state, 7))
    )
    assert any({"7:21-28", "7:22-28,21-22"} <= set(moves) for moves in groups)
