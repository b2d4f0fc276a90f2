import pytest

from sorry_rules import Edited, Won
from tests.game.playing import stacked

OPENING = stacked("red=20 blue=30 yellow=40", 5)
GAME = OPENING.play("5:20-25").skip().move_pawn("red", 25, 1).resign("blue")


def test_every_entry_raises_the_version_and_only_a_move_the_ply():
    game = GAME.with_state(GAME.state)
    assert [each.version for each in game.timeline()] == [0, 1, 2, 3, 4, 5]
    assert (game.ply, game.view("red").version, game.undo().version) == (1, 5, 4)


@pytest.mark.parametrize("color", ["red", "blue", None])
def test_a_client_catches_up_from_the_version_that_it_has(color):
    views = tuple(game.view(color) for game in GAME.timeline())
    assert GAME.views(color) == views
    assert GAME.views(color, since=2) == views[3:]
    assert GAME.views(color, since=4) == GAME.views(color, since=99) == ()


@pytest.mark.parametrize("since", ["2", 1.5, None])
def test_a_version_is_a_whole_number(since):
    with pytest.raises(TypeError, match="since"):
        GAME.views("red", since=since)


def test_an_edit_says_so_and_announces_a_win_once():
    assert OPENING.with_state(OPENING.state.replace(pawns={"red": [7]})).events == (Edited(),)
    won = OPENING.with_state(OPENING.state.replace(pawns={"blue": ["home"] * 4}))
    assert (won.events, won.cards) == ((Edited(), Won(("blue",))), ())
    assert won.with_state(won.state).events == (Edited(),)
