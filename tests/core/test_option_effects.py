import pytest

from sorry_rules import parse_rules
from sorry_rules.core.rules import settings


@pytest.mark.parametrize(
    ("options", "has_effect"), [("pawns:2", False), ("pawns:3", True), ("pawns:2+teams", True)]
)
def test_any_split_has_an_effect_only_where_a_player_moves_three_pawns(options, has_effect):
    assert ("any-split" in settings(parse_rules(f"classic+any-split+{options}"))) == has_effect
