import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import attrs
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sorry_rules import Card, Color, Rules, SorryError, initial_state, parse_state
from sorry_rules.bots import win_chances
from sorry_rules.bots.network import network_for, weight_bytes
from sorry_rules.core.rules import OPTIONS
from sorry_rules.samples import crowded_state, seatings
from sorry_rules.sim import simulate
from sorry_rules.sim.evaluator import CHANCES, evaluate, shipped_network
from sorry_rules.sim.memory import NOW, POLICIES, POSITION, SAVED, TURN, memory_for
from sorry_rules.sim.playouts import DRAWN, GREEDY, play_games
from sorry_rules.sim.training import train
from sorry_rules.strategies import rule_sets, states
from tests.sim.differential import compiled_results, core_results

pytestmark = pytest.mark.slow  # numba takes many seconds to compile the simulator

OPENING = initial_state(3, rules="classic")


@pytest.mark.parametrize("count", [20, 500])
def test_the_compiled_rules_are_the_cores_on_200_positions_of_each_rule_set(count):
    rng = random.Random(count)
    for _ in range(count):
        options = {option.field: rng.choice(option.values) for option in OPTIONS.values()}
        rules = Rules(
            **options | {"hand": 0, "any_split": False, "pawns": rng.choice([4, 4, 4, 3, 2, 1])}
        )
        players = rng.choice(seatings(rules))
        for _ in range(200):
            state = crowded_state(rng.choice, rules, players)
            for card in (rng.choice(list(Card)), rng.choice([Card.SEVEN, Card.ELEVEN, Card.SORRY])):
                assert compiled_results(state, card) == core_results(state, card), (state, card)


@given(rule_sets(defined_cards=True).map(lambda rules: attrs.evolve(rules, hand=0)), st.randoms())
def test_the_compiled_rules_are_the_cores_for_cards_that_a_rule_set_defines(rules, drawn):
    rng = random.Random(drawn.random())
    players = rng.choice(seatings(rules))
    for _ in range(30):
        state = crowded_state(rng.choice, rules, players)
        for card in rules.cards:
            assert compiled_results(state, card) == core_results(state, card), (state, card)


@numba.njit
def compiled_chances(memory, network):
    evaluate(memory, NOW, network)
    return network[CHANCES:]


@given(states())
def test_the_compiled_evaluator_is_the_pure_one(state):
    chances = compiled_chances(memory_for(state), shipped_network(network_for(state)))
    expected = [win_chances(state).get(color, 0) for color in Color]
    assert chances == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("policy", "players", "cards"),
    [
        *(("greedy", players, cards) for players, cards in [(2, 175.1), (3, 245.6), (4, 300.2)]),
        *(("random", players, cards) for players, cards in [(2, 184.7), (3, 289.0), (4, 393.2)]),
    ],
)
def test_games_are_as_long_as_an_independent_simulator_found(policy, players, cards):
    result = simulate(initial_state(players, rules="classic"), 20_000, policy=policy)
    error = result.cards_stdev / result.games**0.5
    assert result.cards / result.games == pytest.approx(cards, abs=4 * error)
    assert 0.2 < error < 1


def test_greedy_takes_a_win_where_a_step_back_would_bump():
    state = parse_state("red=27,safe4,home,home yellow=28,home,home,home turn=yellow rules=classic")
    memory, games, wins_at_once = memory_for(state), 5000, 0
    memory[POLICIES : POLICIES + 4] = GREEDY
    for key in range(games):
        totals = np.zeros(6, np.int64)
        play_games(memory, np.zeros(0, np.float32), np.uint64(key), 0, 1, totals, totals[:0])
        wins_at_once += totals[DRAWN] == 1
    assert wins_at_once / games == pytest.approx(4 / 45, abs=0.015)  # only a 10 wins


def test_saved_cards_are_out_of_the_deck_so_a_fifth_is_never_kept():
    state = parse_state("red=20 yellow=50 saved=red,red,red,red rules=family+pawns:1")
    for key in range(200):
        trace = np.zeros(500 * POSITION, np.int64)
        memory, totals = memory_for(state), np.zeros(6, np.int64)
        play_games(memory, np.zeros(0, np.float32), np.uint64(key), 0, 1, totals, trace)
        assert trace.reshape(-1, POSITION)[:, SAVED:TURN].sum(axis=1).max() == 4
    with pytest.raises(SorryError, match="too few Sorry! cards"):
        simulate(parse_state("red= blue= saved=red,red,red,red,red"), 1)


def test_the_result_depends_on_the_seed_and_not_on_the_threads_or_the_executor():
    policy = {"red": "learned", "blue": "greedy", Color.YELLOW: "random"}
    one = simulate(OPENING, 1234, policy=policy, threads=1)
    assert simulate(OPENING, 1234, policy=policy, threads=5) == one
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert simulate(OPENING, 1234, policy=policy, executor=pool) == one
    assert simulate(OPENING, 1234, policy=policy, seed=1) != one
    assert one.wins["red"] > one.wins["blue"] > one.wins["yellow"] > 0


def test_partners_share_their_wins_and_a_finished_game_draws_no_card():
    wins = simulate(initial_state(rules="family+teams"), 100).wins
    assert (wins["red"], wins["blue"]) == (wins["yellow"], 100 - wins["red"])
    result = simulate(parse_state("red=start blue=home,home,home,home"), 7)
    assert (result.games, result.cards, result.wins) == (7, 0, {"red": 0, "blue": 7})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"state": initial_state(rules="classic+hand:5")}, "option hand"),
        ({"games": 0}, "games must be 1 to"),
        ({"threads": 0}, "threads must be 1 to"),
        ({"policy": "wise"}, "no bot 'wise'"),
        ({"policy": {"red": "greedy"}}, "a policy for each"),
    ],
)
def test_a_bad_request_is_refused_by_name(options, words):
    with pytest.raises(SorryError, match=words):
        simulate(**{"state": OPENING, "games": 1} | options)


@pytest.mark.parametrize(("players", "least"), [(2, 0.69), (4, 0.46)])
def test_the_learned_policy_beats_greedy(players, least):
    from tests.benchmarks.analysis import wins_against_greedy

    assert wins_against_greedy(initial_state(players, rules="classic"), 40_000).value >= least


def test_training_learns_and_one_seed_gives_one_file():
    weights = train("two", 4000, seed=1)
    assert weights == train("two", 4000, seed=1) != train("two", 4000, seed=2)
    assert len(weights) == len(weight_bytes("two"))
    network = shipped_network("two")
    network[: len(weights) // 2] = np.frombuffer(weights, "<f2")
    ahead = parse_state("red=safe1,home,home,home yellow=start rules=classic")
    assert compiled_chances(memory_for(ahead), network)[0] > 0.9
