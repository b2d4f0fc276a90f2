import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from sorry_rules import Game, SorryError
from sorry_rules.rl.pettingzoo import env
from tests.game.playing import stacked

TABLES = [(2, "classic"), (3, "modern+hand:5"), (4, "family"), (4, "family+teams+any-start")]


# PettingZoo's advice against dict observations and agents' names spares only its own games.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_pettingzoos_own_tests_pass(players, rules):
    api_test(env(players, rules), num_cycles=1000)
    seed_test(lambda: env(players, rules))
    render_test(lambda render_mode=None: env(players, rules, render_mode=render_mode))


def play_out(table):
    ends = {}
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            ends[agent] = (reward, terminated, truncated)
        table.step(None if agent in ends else np.flatnonzero(seen["action_mask"])[0])
    return ends


def test_a_team_shares_its_reward_and_a_seed_is_the_games():
    table = env(4, "classic+teams")
    table.reset(seed=np.int64(3))
    assert table.game == Game.new(4, rules="classic+teams", seed=3)
    ends = play_out(table)
    assert ends == {c: (1 if c in table.game.state.winners else -1, True, False) for c in ends}
    assert len(ends) == 4


def test_a_long_game_is_truncated_with_no_reward():
    table = env(2, max_moves=10)
    assert play_out(table) == {"red": (0, False, True), "yellow": (0, False, True)}
    assert table.game.ply == 10


@pytest.mark.parametrize("action", [-1, 0, 10**9, None, 680.0, True])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    table = env(2)
    table.reset(seed=1)
    game = table.game
    with pytest.raises((SorryError, TypeError), match="action"):
        table.step(action)
    assert table.game is game


def test_an_observation_holds_no_card_of_another_player():
    def seen(*cards):
        table = env(2, "classic+hand:2")
        table._go_on(stacked("red=20 yellow=start rules=classic+hand:2", *cards, seed=sum(cards)))
        return {a: [part.tolist() for part in table.observe(a).values()] for a in table.agents}

    one, other = seen(3, 5, 1, 2), seen(8, 12, 1, 2)
    assert one["yellow"] == other["yellow"]
    assert one["red"] != other["red"]
