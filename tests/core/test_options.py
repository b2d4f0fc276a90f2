"""The options, a sentence each."""

from sorry_rules import initial_state, parse_rules, scores
from tests.core.rulebook import after, broken, listed, position

TEAMS = "blue=start green=start rules=classic+teams"


def test_with_teams_a_player_moves_the_partners_pawns_on_their_own_path():
    assert listed(f"red=30 yellow=31 {TEAMS}", 5) == ["5:30-35", "5:yellow/31-safe4"]
    assert "7:20-23,yellow/40-44" in listed(f"red=20 yellow=40 {TEAMS}", 7)


def test_a_team_wins_only_when_both_colours_are_home():
    home = "home,home,home"
    assert not after(f"red=safe5,{home} yellow=safe5,{home} {TEAMS}", "1:safe5-home").is_over
    won = after(f"red=safe5,{home} yellow=home,{home} {TEAMS}", "1:safe5-home")
    assert won.winners == ("red", "yellow")


def test_with_no_opponent_on_the_track_sorry_must_bump_the_partner():
    assert listed(f"red=20 yellow=40 {TEAMS}", "sorry") == [
        "sorry:start-40",
        "sorry:yellow/start-20",
    ]
    assert broken("red= yellow=40 blue=7 green= rules=classic+teams", "sorry:start-40") == (
        "sorry-card"
    )


def test_sorry_may_be_kept_and_played_later_instead_of_a_drawn_card():
    kept = after("red=start yellow=40 rules=family", "sorry:keep")
    assert (kept.saved("red"), kept.turn) == (1, "yellow")
    held = "red=start yellow=40 saved=red,red rules=family"
    assert listed(held, 5) == ["5:saved:start-40", "5:pass"]
    assert listed(held, "sorry") == ["sorry:start-40", "sorry:keep"]
    assert after(held, "2:saved:start-40") == position(
        "red=40 yellow=start turn=yellow saved=red rules=family"
    )


def test_a_saved_card_may_move_four_where_a_drawn_one_may():
    held = "red=18,home,home yellow=start saved=red rules=modern+keep-sorry"
    assert listed(held, 5) == ["5:18-23", "5:saved:18-22"]


def test_no_card_is_kept_with_a_hand():
    assert listed("red=start yellow=start rules=family+hand:5", "sorry") == ["sorry:pass"]


def test_partners_switch_only_when_there_is_nothing_else_to_do_with_an_eleven():
    rest = "green=start rules=family+teams"
    assert listed(f"red=0 yellow=30 blue= {rest}", 11) == ["11:0x30", "11:pass"]
    assert broken(f"red=0 yellow=30 blue= {rest}", "11:yellow/30x0") == "partner-switch"
    assert broken(f"red=0 yellow=30 blue=7 {rest}", "11:0x30") == "partner-switch"
    assert broken(f"red=0 yellow=40 blue= {rest}", "11:0x40") == "partner-switch"
    assert broken(f"red=0 yellow=30 {TEAMS}", "11:0x30") == "eleven-switch"


def test_with_both_slide_the_other_pawn_of_a_switch_slides_too():
    rules = "rules=classic+both-slide"
    assert after(f"red=9 blue=39 {rules}", "11:9x39") == position(
        f"red=43 blue=13 turn=blue {rules}"
    )
    assert after(f"red=9 blue=11 {rules}", "11:9x11") == position(f"red= blue=13 turn=blue {rules}")
    assert after(f"red=26 blue=24 {rules}", "11:26x24") == position(
        f"red=28 blue= turn=blue {rules}"
    )


def test_with_overshoot_too_large_a_count_goes_home_in_a_split_too():
    assert listed("red=safe4,safe5 yellow=start rules=classic+overshoot", 7) == [
        "7:safe4-home",
        "7:safe5-home",
        "7:safe5-home,safe4-safe5",
        "7:safe4-home,safe5-home",
    ]


def test_with_any_start_every_forward_count_leaves_start_and_two_pawns_share_a_seven():
    assert listed("red=start yellow=start rules=modern", 7) == [
        "7:start-10",
        "7:start-4,start-9",
        "7:start-5,start-8",
        "7:start-6,start-7",
    ]
    assert listed("red=start,home,home yellow=start rules=modern", 7) == ["7:start-10"]
    assert broken("red=start yellow=start rules=modern", "4:start-0") == "any-start"


def test_with_no_redraw_a_two_ends_the_turn():
    assert after("red=20 yellow=start rules=classic+no-redraw", "2:20-22").turn == "yellow"


def test_with_sorry_four_the_card_must_move_four_if_it_cannot_bump():
    assert listed("red=18 yellow=start rules=classic+sorry-four", "sorry") == ["sorry:18-22"]
    assert listed("red=start yellow=7 rules=modern", "sorry") == ["sorry:start-7"]
    assert broken("red=18 yellow=start rules=modern", "sorry:18-23") == "sorry-four"


def test_with_quick_start_each_colour_begins_with_a_pawn_out():
    rules = "classic+quick-start"
    assert initial_state(3, rules=rules) == position(f"red=4 blue=19 yellow=34 rules={rules}")


def test_with_fewer_pawns_the_game_ends_sooner():
    assert after("red=safe5,home yellow=start rules=classic+pawns:2", "1:safe5-home").is_over


def test_with_all_slides_a_pawn_is_carried_past_its_own_entry():
    assert after("red=0 yellow=start rules=classic+slides:all", "1:0-1").occupant(4) == "red"


def test_with_no_slides_no_pawn_slides():
    assert after("red=21 yellow=start rules=classic+slides:none", "3:21-24").occupant(24) == "red"


def test_with_a_hand_a_discarded_two_gives_no_other_turn():
    rules = "rules=classic+hand:5"
    assert after(f"red=safe5,home,home,home yellow=start {rules}", "2:pass").turn == "yellow"
    assert after(f"red=20 yellow=start {rules}", "2:20-22").turn == "red"


def test_the_smaller_deck_has_four_ones():
    assert dict(parse_rules("classic+deck:44").deck) == dict.fromkeys(
        ["1", "2", "3", "4", "5", "7", "8", "10", "11", "12", "sorry"], 4
    )
    deck = parse_rules("classic").deck
    assert (deck["1"], deck[7], deck.get(6), len(deck)) == (5, 4, None, 11)
    assert repr(deck).startswith("{Card.ONE: 5, ")


def test_the_winner_scores_for_opposing_pawns_and_the_highest_bonus():
    won = "red=home,home,home,home"
    assert scores(position("red=home,20 yellow=home,home")) == {"red": 5, "yellow": 10}
    assert scores(position(f"{won} yellow=start"))["red"] == 20 + 20 + 100
    assert scores(position(f"{won} blue=home yellow=home"))["red"] == 20 + 30 + 50
    assert scores(position(f"{won} blue=home,home yellow=start"))["red"] == 20 + 30 + 25
    assert scores(position(f"{won} yellow=home,home,home")) == {"red": 25, "yellow": 15}


def test_partners_share_their_score():
    home = "home,home,home,home"
    points = scores(position(f"red={home} yellow={home} blue=home green=home rules=classic+teams"))
    assert points == {"red": 120, "blue": 10, "yellow": 120, "green": 10}
