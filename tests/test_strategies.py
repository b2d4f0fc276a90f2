from collections import Counter

from hypothesis import find, given, settings
from hypothesis.vendor.pretty import pretty

from sorry_rules import Card, events, legal_moves, parse_state
from sorry_rules.strategies import moves, played_states, rule_sets, states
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
