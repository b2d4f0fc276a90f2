"""Which pawns an opponent could send to Start."""

import pytest
from hypothesis import given

from sorry_rules import outcomes, threats
from sorry_rules.strategies import rule_sets, states
from tests.core.rulebook import position


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "red=36,38 blue=35,home,home,home yellow=start",
            ["36 blue 1", "36 yellow sorry", "38 blue 3", "38 yellow sorry"],
        ),
        # A 3 slides over it, a 4 backs onto it, and a part of a 7 does either kind of bump.
        ("red=27 yellow=21,31,home,home", ["27 yellow 3 4 7"]),
        # After a switch, the slide sweeps off the pawn that stood on its first square.
        ("red=24 yellow=26,home,home,home", ["24 yellow 11"]),
        ("red=safe1,20 yellow=home,home,home,safe1 saved=yellow rules=family", []),
        (
            "red=20 blue=safe1,home,home yellow=15 green=home,home,home rules=modern+teams",
            [],
        ),
        ("red=20 yellow=home,home,home,home", []),
    ],
)
def test_a_threat_has_its_square_its_colour_and_every_card(text, expected):
    found = threats(position(text), "red")
    assert [f"{each.square} {each.by} {' '.join(each.cards)}" for each in found] == expected


@given(states(rules=rule_sets(defined_cards=True)))
def test_a_card_is_a_threat_exactly_if_it_can_add_to_the_pawns_in_start(state):
    color, *others = state.players
    found = {(each.by, card) for each in threats(state, color) for card in each.cards}
    assert found == {
        (by, card)
        for by in (["blue", "green"] if state.rules.teams else others)
        for card in state.rules.cards
        for after in outcomes(state.replace(turn=by, saved=[]), card)
        if after.pawns(color).count("start") > state.pawns(color).count("start")
    }
