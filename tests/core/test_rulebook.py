"""The rules and rulings, a sentence each. A position that names no rule set is `classic`."""

import pytest

from sorry_rules import InvalidStateError, Move, legal_moves, why_illegal
from tests.core.rulebook import after, broken, listed, position


def test_a_square_holds_one_pawn_but_start_and_home_hold_many():
    assert position("red=start,start,home,home yellow=start").pawns("red").count("home") == 2
    for crowded in ("red=9 yellow=9", "red=safe1,safe1 yellow=start"):
        with pytest.raises(InvalidStateError, match="holds only one"):
            position(crowded)


def test_the_turn_goes_round_and_skips_empty_seats():
    assert after("red=start blue=start green=start turn=blue", "5:pass").turn == "green"
    assert after("red=start blue=start green=start turn=green", "5:pass").turn == "red"


def test_only_the_player_whose_turn_it_is_moves():
    state = position("red=start yellow=start")
    assert why_illegal(state, Move("yellow", 5, "pass")).rule == "turn-order"


def test_a_player_moves_only_their_own_pawns_and_only_ones_that_are_there():
    assert broken("red=20 yellow=30", "5:yellow/30-35") == "own-pawns"
    assert broken("red=20 yellow=30", "5:21-26") == "own-pawns"


def test_a_card_that_can_be_used_must_be_even_at_a_loss():
    assert listed("red=safe5 yellow=start", 4) == ["4:safe5-safe1"]
    assert broken("red=safe5 yellow=start", "4:pass") == "must-move"


def test_a_two_draws_again_even_when_it_cannot_be_used():
    assert after("red=20 yellow=start", "2:20-22").turn == "red"
    assert after("red=safe5,home,home,home yellow=start", "2:pass").turn == "red"


def test_the_last_pawn_home_ends_the_game_and_the_turn_stays():
    won = after("red=safe5,home,home,home yellow=start", "1:safe5-home")
    assert (won.is_over, won.winners, won.turn) == (True, ("red",), "red")
    assert legal_moves(won, 1) == ()


def test_only_a_one_or_a_two_leaves_start_and_only_to_the_start_circle():
    assert listed("blue=start green=start", 1) == ["1:start-19"]
    assert listed("blue=start green=start", 2) == ["2:start-19"]
    assert listed("blue=start green=start", 3) == ["3:pass"]
    assert broken("red=20 yellow=start", "7:start-4,20-26") == "leave-start"


def test_a_card_moves_by_its_count_a_four_goes_back_and_a_ten_may_go_back_one():
    moves = {card: listed("red=20,home,home,home yellow=start", card) for card in (3, 4, 10, 12)}
    assert moves == {3: ["3:20-23"], 4: ["4:20-16"], 10: ["10:20-30", "10:20-19"], 12: ["12:20-32"]}


def test_a_pawn_jumps_over_other_pawns_and_counts_their_squares():
    assert after("red=20,21 yellow=22", "3:20-23") == position("red=21,23 yellow=22 turn=yellow")


def test_a_pawn_may_not_land_on_its_own_colour():
    assert listed("red=20,23 yellow=start", 3) == ["3:23-26"]
    assert broken("red=safe1,safe4 yellow=start", "3:safe1-safe4") == "own-square"


def test_landing_on_another_colour_bumps_it():
    assert after("red=20 yellow=23", "3:20-23") == position("red=23 yellow=start turn=yellow")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("red=21 yellow=start", "3:21-24"),
        ("red=25 yellow=start", "10:25-24"),
        ("red=5 yellow=24", "11:5x24"),
        ("red=start yellow=24", "sorry:start-24"),
    ],
)
def test_a_pawn_slides_however_it_reached_the_first_square(text, move):
    assert after(text, move).occupant(28) == "red"


def test_landing_further_along_a_slide_does_nothing():
    assert after("red=22 yellow=27", "3:22-25") == position("red=25 yellow=27 turn=yellow")


def test_a_pawn_does_not_slide_on_its_own_colour():
    assert after("red=6 yellow=11", "3:6-9") == position("red=9 yellow=11 turn=yellow")


def test_a_slide_bumps_the_sliders_own_pawns():
    assert after("red=21,28 yellow=24,26,29", "3:21-24") == position("red=28 yellow=29 turn=yellow")


def test_a_pawn_turns_in_at_its_safety_entry_and_at_no_other():
    assert listed("red=0,15 yellow=start", 5) == ["5:0-safe3", "5:15-20"]
    assert broken("red=0 yellow=start", "5:0-5") == "safety-entry"
    assert broken("red=15 yellow=start", "5:15-safe3") == "safety-entry"


def test_safety_protects_a_pawn_from_bumps_and_switches():
    assert listed("red=20 yellow=safe1,home", "sorry") == ["sorry:pass"]
    assert listed("red=20 yellow=safe1,home", 11) == ["11:20-31"]
    assert broken("red=20 yellow=safe1", "11:20xsafe1") == "safety-protects"
    assert broken("red=20 yellow=safe1", "sorry:start-safe1") == "safety-protects"


def test_a_pawn_backs_out_of_safety_but_never_into_it():
    assert listed("red=5,safe2 yellow=start", 4) == ["4:5-1", "4:safe2-0"]
    assert broken("red=5 yellow=start", "4:5-safe1") == "backward"


def test_home_takes_the_exact_count():
    assert listed("red=safe3 yellow=start", 3) == ["3:safe3-home"]
    assert listed("red=safe3 yellow=start", 5) == ["5:pass"]


def test_a_pawn_in_home_never_moves_again():
    assert listed("red=home yellow=start", 10) == ["10:pass"]
    assert broken("red=home yellow=start", "10:home-safe5") == "home-is-final"


def test_a_seven_splits_between_two_pawns_and_uses_every_step():
    assert listed("red=40,safe4 yellow=start", 7) == [
        "7:40-47",
        "7:40-45,safe4-home",
        "7:40-46,safe4-safe5",
    ]
    assert broken("red=20 yellow=start", "7:20-23,23-27") == "seven-split"


def test_an_eleven_switches_with_an_opponent_on_the_track():
    assert after("red=20 yellow=40", "11:20x40") == position("red=40 yellow=20 turn=yellow")


def test_a_switch_is_never_forced_but_a_forward_eleven_forbids_the_pass():
    assert listed("red=0 yellow=40", 11) == ["11:0x40", "11:pass"]
    assert listed("red=20 yellow=40", 11) == ["11:20-31", "11:20x40"]


def test_sorry_takes_a_pawn_from_start_to_an_opponents_square():
    assert listed("red=20 yellow=40 green=7", "sorry") == ["sorry:start-40", "sorry:start-7"]
    assert after("red=start yellow=40", "sorry:start-40") == position("red=40 yellow= turn=yellow")


def test_the_second_part_of_a_split_may_land_where_the_first_pawn_stood():
    assert after("red=18,20 yellow=start", "7:20-25,18-20").pawns("red")[2:] == (20, 25)
    assert broken("red=18,20 yellow=start", "7:18-20,20-25") == "own-square"


def test_a_pawn_that_the_first_part_bumps_cannot_take_the_second():
    assert broken("red=22,28 yellow=start", "7:22-24,28-33") == "split-order"


def test_both_orders_of_a_split_are_listed_only_when_they_end_differently():
    moves = listed("red=20,22 yellow=start", 7)
    assert {"7:20-25,22-24", "7:22-24,20-25"} <= set(moves)
    assert "7:20-21,22-28" in moves
    assert "7:22-28,20-21" not in moves
    assert after("red=20,22 yellow=", "7:22-28,20-21") == after(
        "red=20,22 yellow=", "7:20-21,22-28"
    )


def test_after_a_switch_only_the_players_pawn_slides_and_may_sweep_the_other_off():
    assert after("red=9 blue=22", "11:9x22") == position("red=22 blue=9 turn=blue")
    assert after("red=26 blue=24", "11:26x24") == position("red=28 blue=start turn=blue")


def test_a_move_that_changes_nothing_still_forbids_a_pass():
    assert listed("red=28 yellow=start", 4) == ["4:28-24"]
    assert after("red=28 yellow=start", "4:28-24") == position("red=28 yellow=start turn=yellow")
