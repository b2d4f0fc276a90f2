"""The illegal moves that look legal."""

import pytest

from sorry_rules import is_legal, parse_card, parse_state
from sorry_rules.near_misses import near_misses_of


@pytest.mark.parametrize(
    ("position", "card", "plain", "thorough"),
    [
        ("red=safe3,20,25,home yellow=40", 5, ["5:pass", "5:20-25", "5:safe3-home"], ["5:20-24"]),
        (
            "red=safe3 yellow=40",
            5,
            ["5:safe3-safe4", "5:start-4", "5:yellow/40-45"],
            ["5:saved:start-safe3"],
        ),
        ("red=0,4 yellow=start", 4, ["4:4-safe2"], ["4:4-8"]),
        ("red=0 yellow=start rules=classic", 8, ["8:0-8"], ["8:0-safe5"]),
        ("red=10,20 yellow=start", 7, ["7:pass"], ["7:10-13,20-23", "7:10-9,20-28"]),
        ("red=10,20,home yellow=safe1", 11, ["11:10x20", "11:10xsafe1"], ["11:10-22"]),
        ("red=10,home yellow=40", "sorry", ["sorry:10-40", "sorry:start-10"], []),
    ],
)
def test_the_usual_slips_are_near_misses_and_none_is_legal(position, card, plain, thorough):
    state, card = parse_state(position), parse_card(card)
    few, many = near_misses_of(state, card), near_misses_of(state, card, thorough=True)
    assert set(plain) <= set(map(str, few))
    assert set(thorough) <= set(map(str, many)) - set(map(str, few))
    assert set(few) <= set(many)
    assert not any(is_legal(state, move) for move in many)
