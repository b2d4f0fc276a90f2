import pytest

from sorry_rules import Card, Drew, Edited, Game, IllegalMoveError, SorryError
from tests.game.playing import stacked

NEARLY = "home,home,home,safe5"
WON = stacked(f"red={NEARLY} blue={NEARLY} yellow=40 green=50", 1, 1).play("1:safe5-home")


def test_a_win_gives_only_the_first_place_while_others_could_play_on():
    assert (WON.is_over, WON.places, WON.cards, WON.legal_moves()) == (True, (("red",),), (), ())


def test_playing_on_unseats_the_winner_who_stays_the_winner():
    game = WON.play_on()
    assert (game.state.players, game.is_over) == (("blue", "yellow", "green"), False)
    assert (game.winners, game.places) == (("red",), (("red",),))
    assert game.events == (Edited(), Drew("blue", Card.ONE))
    assert game.play("1:safe5-home").places == (("red",), ("blue",))
    assert game.undo() == WON


def test_a_move_after_the_end_is_refused_in_the_name_of_the_first_place():
    second = WON.play_on().play("1:safe5-home")
    assert second.why_illegal("1:pass").params["winners"] == "red"
    with pytest.raises(IllegalMoveError, match="red won"):
        second.move_pawn("yellow", 40, 1)


def test_the_last_side_left_comes_before_those_who_resigned_latest_first():
    game = WON.play_on().resign("green").resign("blue")
    assert game.places == (("red",), ("yellow",), ("blue",), ("green",))
    assert game.winners == ("red",)


def test_the_loser_of_a_game_of_two_is_second_and_cannot_play_on():
    game = stacked(f"red={NEARLY} yellow=40", 1).play("1:safe5-home")
    assert game.places == (("red",), ("yellow",))
    for over in game, game.undo().resign("red"):
        with pytest.raises(SorryError, match="fewer than two sides"):
            over.play_on()


def test_nobody_plays_on_before_a_win():
    with pytest.raises(SorryError, match="not over"):
        Game.new(3).play_on()


def test_a_rematch_has_the_original_seats_and_the_winner_goes_first():
    game = Game.new(3).resign("red").resign("blue").rematch(seed=1)
    assert game == Game.new(3, first="yellow", seed=1)
    assert WON.play_on().resign("blue").resign("green").rematch(seed=1) == Game.new(4, seed=1)


def test_a_rematch_keeps_the_deck_and_the_dealing():
    given = {"deck": {1: 2, 5: 3}, "dealing": "manual", "seed": 1}
    assert Game.new(2, **given).resign("yellow").rematch(seed=1) == Game.new(2, **given)
