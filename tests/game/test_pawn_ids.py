from sorry_rules import Bumped, Game, Moved, events, parse_move
from tests.game.playing import stacked


def ids_in(game):
    return [(e["kind"], e["pawn"]) for e in game.view(None).to_json()["events"] if "pawn" in e]


def test_the_lowest_index_leaves_start_first():
    game = stacked("red=start yellow=start", 2, 2, 1).play("2:start-4")
    assert ids_in(game) == [("started", 0)]
    game = game.play("2:4-6").play("1:start-4")
    assert game.pawn_ids["red"] == (6, 4, "start", "start")


def test_a_pawn_keeps_its_index_when_it_overtakes_and_when_the_game_is_saved():
    game = stacked("red=20,22 yellow=start", 5).play("5:20-25")
    assert game.pawn_ids["red"] == ("start", "start", 25, 22)
    assert Game.from_record(game.to_record()).pawn_ids == game.pawn_ids


def test_a_slide_onto_its_own_colour_says_which_pawn_leaves():
    game = stacked("red=13,19 yellow=start", 3).play("3:13-16")
    assert ids_in(game) == [("moved", 2), ("slid", 2), ("bumped", 3)]
    assert game.pawn_ids["red"] == ("start", "start", 19, "start")
    game = stacked("red=19,20 yellow=start", 4).play("4:20-16")
    assert ids_in(game) == [("moved", 3), ("slid", 3), ("bumped", 2)]


def test_a_switch_names_both_pawns():
    game = stacked("red=20 yellow=22,40", 11)
    switch = next(m for m in game.legal_moves() if m.kind == "switch" and m.steps[0].target == 22)
    data = game.play(switch).events[0].to_json()
    assert (data["kind"], data["pawn"], data["other_pawn"]) == ("switched", 3, 2)


def test_the_pawn_that_reaches_home_is_named():
    game = stacked("red=safe5,home yellow=start", 1).play("1:safe5-home")
    assert ids_in(game) == [("moved", 2), ("reached-home", 2)]


def test_a_pawn_that_an_edit_does_not_move_keeps_its_index():
    game = stacked("red=10,20,30 yellow=start")
    edited = game.with_state(game.state.replace(pawns={"red": [20, 30, 50]}))
    assert edited.pawn_ids["red"] == ("start", 50, 20, 30)


def test_ids_take_no_part_in_equality_or_matching_and_a_position_has_none():
    game = stacked("red=20 yellow=25", 5)
    anonymous = events(game.state, parse_move(game.state, "5:20-25"))
    told = game.play("5:20-25").events[:2]
    assert (told, hash(told)) == (anonymous, hash(anonymous))
    assert [event.pawn for event in told + anonymous] == [3, 3, None, None]
    assert "pawn" not in anonymous[0].to_json()
    assert Moved.__match_args__ == ("color", "source", "target", "path")
    assert Bumped.__match_args__ == ("color", "square", "by")
