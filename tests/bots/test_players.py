import pytest

from sorry_rules import Game, NotationError, SorryError
from sorry_rules.bots import BOT_NAMES, Bot, arena, make_bot
from tests.game.playing import stacked


@pytest.mark.parametrize("name", BOT_NAMES)
@pytest.mark.parametrize("rules", ["family+teams", "modern+hand:4", "classic+pawns:1+slides:all"])
def test_every_bot_plays_a_game_to_its_end(name, rules):
    game, bot = Game.new(4, rules=rules, seed=1), make_bot(name, seed=1)
    assert isinstance(bot, Bot)
    while not game.state.is_over:
        game = game.play(bot.choose(game.view(game.state.turn)))
    with pytest.raises(SorryError, match="no move"):
        bot.choose(game.view("red"))


def choices(name, game):
    return {str(make_bot(name, seed=seed).choose(game.view("red"))) for seed in range(40)}


def test_greedy_weighs_its_progress_against_the_opponents_mean_and_breaks_ties_at_random():
    assert choices("greedy", stacked("red=5,20 yellow=start", 3)) == {"3:5-8", "3:20-23"}
    # The slide gains four. The bump costs yellow five, which is shared with any other opponent.
    assert choices("greedy", stacked("red=21,35 yellow=38", 3)) == {"3:35-38"}
    assert choices("greedy", stacked("red=21,35 yellow=38 blue=", 3)) == {"3:21-24"}


def test_greedy_takes_a_win_even_where_a_bump_would_gain_more_ground():
    game = stacked("red=58,home,home,home yellow=57,safe4,home,home rules=classic", 10)
    assert choices("greedy", game) == {"10:58-home"}


def test_random_picks_any_move():
    assert choices("random", stacked("red=21,35 yellow=38", 3)) == {"3:21-24", "3:35-38"}


def test_an_unknown_bot_is_refused_with_the_known_ones():
    with pytest.raises(NotationError, match="no bot 'wizard': the bots are random"):
        make_bot("wizard")


class First:
    def choose(self, view):
        return view.legal_moves[0]


@pytest.mark.parametrize(
    ("call", "parameter"),
    [
        (lambda: make_bot(3), "name"),
        (lambda: arena([First, "random"], 1), "each of bots"),
        (lambda: arena([3, "random"], 1), "each of bots"),
        (lambda: arena([First(), "random"], 1, seed=None), "seed"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_before_any_game(call, parameter):
    with pytest.raises(TypeError, match=f"^{parameter}"):
        call()
