import pytest

from sorry_rules import Game, IllegalMoveError, Won, move_pawn
from tests.game.playing import stacked

GAME = stacked("red=20,home,home,home yellow=26", 5)


def test_a_bonus_move_is_an_entry_that_leaves_the_turn_and_the_card():
    game, moved = GAME.move_pawn("red", 20, 6), move_pawn(GAME.state, "red", 20, 6)
    assert (game.state, game.events) == (moved.state, moved.events)
    assert [event.pawn for event in game.events] == [0, 3]
    assert (game.cards, game.version, game.ply) == (GAME.cards, 1, 0)
    assert Game.from_record(game.to_record()) == game
    assert game.undo() == GAME


def test_a_bonus_move_can_win():
    game = GAME.move_pawn("red", 20, 48)
    assert (game.events[-1], game.winners, game.cards) == (Won(("red",)), ("red",), ())


def test_a_bonus_move_is_checked():
    with pytest.raises(IllegalMoveError, match="exact-home"):
        GAME.move_pawn("red", 20, 49)
    with pytest.raises(TypeError, match="by"):
        GAME.move_pawn("red", 20, "1")
