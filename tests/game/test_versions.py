import pytest

from sorry_rules import Drew, Edited, Game, SorryError, Won
from tests.game.playing import stacked

OPENING = stacked("red=20 blue=30 yellow=40", 5)
GAME = OPENING.play("5:20-25").skip().move_pawn("red", 25, 1).resign("blue")


def test_every_entry_raises_the_version_and_only_a_move_the_ply():
    game = GAME.with_state(GAME.state)
    assert [each.version for each in game.timeline()] == [0, 1, 2, 3, 4, 5]
    assert (game.ply, game.view("red").version, game.undo().version) == (1, 5, 6)


@pytest.mark.parametrize("color", ["red", "blue", None])
def test_a_client_catches_up_from_the_version_that_it_has(color):
    views = tuple(game.view(color) for game in GAME.timeline())
    assert GAME.views(color) == views
    assert GAME.views(color, since=2) == views[3:]
    assert GAME.views(color, since=4) == ()
    with pytest.raises(SorryError, match="since is 99, but the game is at version 4"):
        GAME.views(color, since=99)


def test_undo_gives_the_earlier_game_under_the_next_version_and_tells_clients_to_redraw():
    moved = OPENING.play("5:20-25")
    undone = moved.skip().undo()
    assert (undone, undone.version, undone.last_move) == (moved, 3, moved.last_move)
    assert [(v.version, v.events) for v in undone.views("blue", since=2)] == [(3, (Edited(),))]
    assert (undone.describe(), undone.pawn_ids) == (moved.describe(), moved.pawn_ids)
    assert [each.version for each in undone.skip().timeline()] == [0, 3, 4]


@pytest.mark.parametrize(
    "game", [GAME.undo().skip(), OPENING.skip().undo(), GAME.resign("red").rematch()]
)
def test_saving_keeps_every_version_and_what_a_client_is_told(game):
    assert Game.from_record(game.to_record()).views("red") == game.views("red")


def test_a_rematch_goes_on_with_the_versions_and_keeps_the_meta():
    again = GAME.with_meta({"red": "Ana"}).resign("red").rematch()
    assert (again.version, again.meta) == (6, {"red": "Ana"})
    assert again.events == (Drew("yellow", again.cards[0]),)


@pytest.mark.parametrize("since", ["2", 1.5, None])
def test_a_version_is_a_whole_number(since):
    with pytest.raises(TypeError, match="since"):
        GAME.views("red", since=since)


def test_an_edit_says_so_and_announces_a_win_once():
    assert OPENING.with_state(OPENING.state.replace(pawns={"red": [7]})).events == (Edited(),)
    won = OPENING.with_state(OPENING.state.replace(pawns={"blue": ["home"] * 4}))
    assert (won.events, won.cards) == ((Edited(), Won(("blue",))), ())
    assert won.with_state(won.state).events == (Edited(),)
