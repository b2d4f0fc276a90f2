import pytest

from sorry_rules import Card, Drew, Game, IllegalMoveError, Resigned, SorryError, Won
from tests.game.playing import stacked

THREE = "red=20 blue=30 yellow=40"


def test_who_resigns_in_turn_takes_their_pawns_and_their_card_out_of_play():
    game = stacked(THREE, 4, 5).resign("red")
    assert game.state.players == tuple(game.pawn_ids) == ("blue", "yellow")
    assert (game.cards, game.view(None).discards) == ((Card.FIVE,), (Card.FOUR,))
    assert game.events == (Resigned("red"), Drew("blue", Card.FIVE))
    assert (game.is_over, game.winners, game.places) == (False, (), ())


def test_a_resignation_out_of_turn_leaves_the_mover_their_card():
    game = stacked(THREE, 4, 5).resign("blue")
    assert (game.state.turn, game.cards) == ("red", (Card.FOUR,))
    assert game.events == (Resigned("blue"),)


def test_the_saved_cards_of_who_resigns_are_discarded():
    game = stacked(f"{THREE} saved=blue,blue,yellow", 4).resign("blue")
    assert (game.view(None).discards, game.state.saved("yellow")) == ((Card.SORRY,) * 2, 1)


def test_the_hand_of_who_resigns_is_discarded_and_the_others_stay():
    before = Game.new(3, rules="classic+hand:5", seed=2)
    game = before.resign("blue")
    assert game.view(None).discards == before.view("blue").cards
    assert game.view(None).hand_sizes == {"red": 5, "yellow": 5}
    assert game.cards == before.cards


@pytest.mark.parametrize("rules", ["family", "classic+hand:5"])
def test_the_last_side_left_has_won_and_the_position_stays(rules):
    before = Game.new(2, rules=rules, seed=3)
    game = before.resign("yellow")
    assert game.state == before.state
    assert game.events == (Resigned("yellow"), Won(("red",)))
    for each in game, game.view("red"), game.view(None):
        assert (each.is_over, each.winners) == (True, ("red",))
        assert each.places == (("red",), ("yellow",))
    assert game.cards == game.legal_moves() == game.next_steps() == game.view("red").cards == ()
    assert game.undo() == before


def test_a_partner_concedes_for_the_team():
    game = Game.new(4, rules="family+teams").resign("yellow")
    assert game.places == (("blue", "green"), ("red", "yellow"))
    assert game.events == (Resigned("yellow"), Won(("blue", "green")))


def test_a_game_that_ended_by_resignation_takes_no_move_and_no_edit():
    game = stacked("red=20 yellow=40", 5).resign("yellow")
    assert game.why_illegal("5:20-25").rule == "game-over"
    with pytest.raises(IllegalMoveError, match="red won"):
        game.play("5:20-25")
    with pytest.raises(IllegalMoveError, match="red won"):
        game.move_pawn("red", 20, 1)
    with pytest.raises(SorryError, match="ended by resignation"):
        game.with_state(game.state)
    with pytest.raises(SorryError, match="nobody can resign"):
        game.resign("red")


def test_only_a_seated_colour_can_resign():
    game = stacked(THREE).resign("blue")
    for color in "blue", "green":
        with pytest.raises(SorryError, match=f"{color} is not in the game"):
            game.resign(color)
    with pytest.raises(SorryError, match="purple"):
        game.resign("purple")
    with pytest.raises(TypeError):
        game.resign(None)
