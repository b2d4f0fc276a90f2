import pytest

from sorry_rules.core.rules import OPTIONS, PRESETS
from tests.commands import error_of, json_lines, run
from tests.schemas import valid


def words(*args):
    return " ".join(run("rules", *args).stdout.split())


def test_with_no_argument_it_lists_every_preset_and_option():
    (listed,) = json_lines("rules", "--json")
    assert list(valid("rules", listed)["presets"]) == list(PRESETS)
    assert list(dict.fromkeys(text.split(":")[0] for text in listed["options"])) == list(OPTIONS)
    assert "It is classic+any-start+no-redraw+sorry-four+pawns:3." in words()
    assert "safety:closed A pawn in Safety may move back only if it stays in Safety." in words()


def test_it_says_how_a_rule_set_differs_from_classic_and_what_it_shares():
    (told,) = json_lines("rules", "Modern + partners-block + hand:5", "--json")
    assert valid("rules", told)["rules"] == "modern+hand:5+partners-block"
    assert list(told["differences"]) == [
        "any-start",
        "no-redraw",
        "sorry-four",
        "pawns:3",
        "hand:5",
    ]
    assert told["differences"]["hand:5"].startswith("Each player holds 5 cards")
    assert list(told["without_effect"]) == ["partners-block"]
    assert "leave-start" not in told["in_force"]
    assert told["in_force"]["sorry-card"].endswith("This is changed by sorry-four.")


@pytest.mark.parametrize(
    ("rules", "opening"),
    [
        ("classic", "classic is the game of the 1992 and 2005 leaflets. The rules"),
        ("classic+any-split+teams", "classic+teams+any-split is the team game of the 1992"),
        ("classic+teams", "classic+teams builds on classic, the game of the 1992"),
    ],
)
def test_it_begins_with_where_the_rule_set_comes_from(rules, opening):
    assert words(rules).startswith(opening)


def test_an_unknown_option_is_named():
    assert "no option 'fire'" in error_of("rules", "classic+fire")
    assert "as in 'classic+any-split'" in error_of("rules", "any-split")
