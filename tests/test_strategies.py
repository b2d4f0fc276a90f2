from collections import Counter

import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from hypothesis.vendor.pretty import pretty

from sorry_rules import Card, InvalidStateError, events, legal_moves, parse_state
from sorry_rules.strategies import cards, moves, played_states, rule_sets, states
from tests.commands import python


def test_crowded_positions_are_rich_in_the_events_where_faults_live():
    seen = Counter()

    @given(states(rules="classic", players=4))
    @settings(max_examples=200)
    def look(state):
        told = [e for card in Card for m in legal_moves(state, card) for e in events(state, m)]
        seen.update({type(event).__name__ for event in told})

    look()
    assert min(seen[name] for name in ("Slid", "Bumped", "ReachedHome")) > 80, seen


@given(states(rules="modern", players=["blue", "green"]), played_states(players=3))
def test_the_rules_and_the_players_can_be_fixed(crowded, played):
    assert (str(crowded.rules), crowded.players) == ("modern", ("blue", "green"))
    assert len(played.players) == 3
    assert not crowded.is_over
    assert not played.is_over


@pytest.mark.parametrize("strategy", [states, played_states])
@pytest.mark.parametrize("players", [2, 3, ["blue", "green"]])
def test_only_rule_sets_that_fit_the_players_are_drawn(strategy, players):
    @given(strategy(rules=rule_sets(), players=players))
    @settings(max_examples=40, suppress_health_check=[HealthCheck.too_slow])
    def check(state):
        assert not state.rules.teams

    check()


@given(states(rules=st.sampled_from(["classic+teams", "modern"]), players=2))
def test_a_drawn_rule_set_is_never_altered_to_fit(state):
    assert str(state.rules) == "modern"


def test_four_players_still_get_teams():
    assert find(states(rules=rule_sets(), players=4), lambda state: state.rules.teams)


@pytest.mark.parametrize("strategy", [states, played_states])
@pytest.mark.parametrize(
    ("rules", "players", "error"),
    [
        ("classic+teams", 2, InvalidStateError),
        (rule_sets(), 5, InvalidStateError),
        (st.just("classic+teams"), 2, Unsatisfiable),
    ],
)
def test_impossible_players_are_an_error(strategy, rules, players, error):
    with pytest.raises(error):
        given(strategy(rules=rules, players=players))(lambda state: None)()


SHARED_RULES = st.shared(rule_sets(defined_cards=True))


@given(states(rules=SHARED_RULES, players=2), cards(rules=SHARED_RULES))
def test_a_position_and_a_card_can_share_a_drawn_rule_set(state, card):
    assert card in state.rules.cards


def test_rare_combinations_are_reached():
    assert find(rule_sets(), lambda rules: rules.teams and rules.any_start and rules.can_keep)
    assert find(played_states(), lambda state: "home" in state.pawns(state.turn))


def test_a_finished_game_offers_no_moves():
    assert moves(parse_state("red=home,home,home,home blue=")).is_empty


def test_without_hypothesis_the_error_names_the_extra():
    code = """
import sys
sys.modules["hypothesis"] = None
try:
    import sorry_rules.strategies
except ImportError as error:
    print(error)
"""
    assert "sorry-rules[hypothesis]" in python(code)


def test_a_failing_example_is_shown_as_code_that_makes_it():
    state = parse_state("red=5 yellow=40")
    assert pretty([state]) == repr([state])
