import copy
import pickle
import warnings

import numpy as np
import pytest

from sorry_rules import Game, SorryError
from sorry_rules.render import text
from sorry_rules.rl.pettingzoo import SorryEnv, env, raw_env
from tests.game.playing import stacked

with warnings.catch_warnings():
    # PettingZoo's tests import its own Connect Four in the way that it has deprecated.
    warnings.filterwarnings("ignore", "The old environment creation API", DeprecationWarning)
    from pettingzoo.test import api_test, render_test, seed_test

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


@pytest.mark.parametrize(
    ("players", "rules", "lengths"),
    [
        (2, "classic", [141, 123, 139]),
        (3, "modern+hand:5", [368, 249, 207]),
        (4, "family", [377, 284, 277]),
    ],
)
def test_a_seed_gives_the_same_series_of_games_as_in_the_first_release(players, rules, lengths):
    seeds = [1, 95289526686410333605864746869115289247, 298325834330838475668819427647465678723]
    table = env(players, rules)
    table.reset(seed=1)
    for expected in zip(seeds, lengths, strict=True):
        play_out(table)
        assert (table.game.seed, table.game.ply) == expected
        table.reset()


@pytest.fixture(params=["deepcopy", "pickle"])
def copy_of(request):
    if request.param == "deepcopy":
        return copy.deepcopy
    return lambda table: pickle.loads(pickle.dumps(table))


def test_copies_of_a_new_environment_deal_their_own_cards(copy_of):
    table = env(2)
    tables = [table, copy_of(table), copy_of(table)]
    assert len({each.game.seed for each in tables}) == 3


@pytest.mark.parametrize("resets", [0, 1, 2])
def test_an_unseeded_copy_finishes_the_same_game_and_then_deals_its_own(copy_of, resets):
    table = env(2, max_moves=30)
    for _ in range(resets):
        table.reset()
    table.step(np.flatnonzero(table.last()[0]["action_mask"])[0])
    other = copy_of(table)
    assert play_out(table) == play_out(other)
    assert table.game == other.game
    table.reset()
    other.reset()
    assert table.game.seed != other.game.seed


@pytest.mark.parametrize("seed", [0, 7])
def test_a_seeded_copy_deals_the_same_games(copy_of, seed):
    table = env(2)
    table.reset(seed=seed)
    other = copy_of(table)
    for _ in range(3):
        assert table.game == other.game
        table.reset()
        other.reset()


def test_a_refused_seed_changes_nothing():
    table = env(2, max_moves=3)
    play_out(table)
    with pytest.raises((SorryError, TypeError), match="seed"):
        table.reset(seed="one")
    assert (table.agents, table.game.ply) == ([], 3)


@pytest.mark.parametrize("mode", ["human", "ansi", None])
def test_only_the_human_mode_prints_the_board_after_each_reset_and_move(mode, capsys):
    table = env(2, render_mode=mode, max_moves=5)
    table.reset(seed=1)
    states = [table.game.state]
    for _ in range(5):
        table.step(np.flatnonzero(table.last()[0]["action_mask"])[0])
        states.append(table.game.state)
    play_out(table)  # the agents leave, which is no move
    boards = "".join(f"{text(state)}\n" for state in states)
    assert capsys.readouterr().out == (boards if mode == "human" else "")


@pytest.mark.parametrize("action", [None, 0])
@pytest.mark.parametrize("max_moves", [3, 5000])
def test_a_step_after_the_end_warns_and_changes_nothing(action, max_moves, caplog):
    table = env(2, max_moves=max_moves)
    table.reset(seed=1)
    play_out(table)
    game = table.game
    table.step(action)
    assert "Should reset() first" in caplog.text
    assert table.game is game
    assert table.agents == []


@pytest.mark.parametrize("make", [env, raw_env])
def test_a_new_environment_has_no_wrappers_and_needs_no_reset(make):
    table = make(3, "classic", max_moves=4)
    assert type(table) is SorryEnv
    assert table.agent_selection == table.game.state.turn
    assert len(play_out(table)) == 3
