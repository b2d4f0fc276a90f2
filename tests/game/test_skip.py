import pytest

from sorry_rules import Card, Color, Drew, Game, Skipped, SorryError
from sorry_rules.game.entries import Skip
from sorry_rules.game.game import last_entry
from tests.game.playing import stacked


def test_a_skipped_card_is_discarded_and_the_next_player_draws_another():
    before = stacked("red=20 yellow=40", 4, 5)
    game = before.skip()
    assert game.state == before.state.replace(turn="yellow")
    assert (game.cards, game.view(None).discards) == ((Card.FIVE,), (Card.FOUR,))
    assert game.events == (Skipped("red"), Drew("yellow", Card.FIVE))
    assert (game.ply, game.version, game.last_move, game.history) == (0, 1, None, ())
    assert game.undo() == before


def test_a_skipped_two_gives_no_second_draw():
    assert stacked("red=20 yellow=40", 2).skip().state.turn == "yellow"


def test_a_skipped_sorry_is_not_saved_and_saved_cards_stay():
    game = stacked("red=20 yellow=40 saved=red", "sorry").skip()
    assert (game.state.saved("red"), game.view(None).discards) == (1, (Card.SORRY,))


def test_a_skipped_player_keeps_a_hand():
    before = Game.new(3, rules="classic+hand:5", seed=1)
    game = before.skip()
    assert game.view("red").cards == before.cards
    assert game.cards == before.view("blue").cards
    assert (game.events, game.view(None).discards) == ((Skipped("red"),), ())


def test_with_teams_a_skip_passes_the_turn_to_an_opponent():
    assert Game.new(4, rules="family+teams").skip().state.turn == "blue"


def test_no_turn_can_be_skipped_after_the_end():
    won = stacked("red=home,home,home,safe5 yellow=start", 1).play("1:safe5-home")
    for game in won, Game.new(2).resign("red"):
        with pytest.raises(SorryError, match="the game is over"):
            game.skip()


def test_the_last_entry_is_the_skip():
    assert last_entry(stacked("red=21 yellow=26", 7, 3).skip()) == Skip(Color.RED)
