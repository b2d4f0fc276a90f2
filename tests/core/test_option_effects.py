import pytest

from sorry_rules import parse_rules
from sorry_rules.core.rulebook import settings


@pytest.mark.parametrize(
    ("options", "has_effect"), [("pawns:2", False), ("pawns:3", True), ("pawns:2+teams", True)]
)
def test_any_split_has_an_effect_only_where_a_player_moves_three_pawns(options, has_effect):
    assert ("any-split" in settings(parse_rules(f"classic+any-split+{options}"))) == has_effect


@pytest.mark.parametrize(
    ("option", "others", "has_effect"),
    [
        ("no-switch-slide", "slides:others", True),
        ("no-switch-slide", "slides:none", False),
        ("no-idle-redraw", "pawns:4", True),
        ("no-idle-redraw", "no-redraw", False),
        ("no-idle-redraw", "hand:5", False),
        ("any-split", "pawns:1", False),
    ],
)
def test_an_option_has_no_effect_where_others_leave_it_nothing_to_do(option, others, has_effect):
    assert (option in settings(parse_rules(f"classic+{option}+{others}"))) == has_effect
