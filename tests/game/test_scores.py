"""The points of a game, which knows more than its position does."""

from sorry_rules import scores
from tests.game.playing import stacked

GAME = stacked("red=safe5,home,home,home blue=home,home,safe5 yellow=home", 1)


def test_before_the_end_and_after_a_win_they_are_the_positions():
    for game in GAME, GAME.play("1:safe5-home"):
        assert scores(game) == scores(game.state)


def test_a_side_that_resigned_scores_nothing():
    assert scores(GAME.resign("blue")) == {"red": 15, "blue": 0, "yellow": 5}


def test_the_order_of_resignations_does_not_change_the_winners_points():
    for ended in GAME.resign("blue").resign("red"), GAME.resign("red").resign("blue"):
        assert scores(ended) == {"red": 0, "blue": 0, "yellow": 5 + 5 * (1 + 2)}


def test_playing_on_does_not_change_them():
    won = GAME.play("1:safe5-home")
    assert (
        scores(won.play_on().resign("blue")) == scores(won) == {"red": 70, "blue": 10, "yellow": 5}
    )
