import pytest
from hypothesis import given

from sorry_rules import NotationError, parse_state
from sorry_rules.notation.loose_positions import parse_typed_state
from sorry_rules.strategies import states
from tests.commands import run


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("red=13, yellow=18", "red=13 yellow=18"),
        ("red=13,yellow=18,", "red=13 yellow=18"),
        ("Red: 13; Yellow: 18; turn: yellow", "red=13 yellow=18 turn=yellow"),
        ("red=13 21 yellow=18", "red=13,21 yellow=18"),
        ("red=safe 3 yellow=S2", "red=safe3 yellow=safe2"),
        ("red=13, Safety 3 yellow=safe-2 home", "red=13,safe3 yellow=safe2,home"),
        ("red=13 yellow=18 # blue=3", "red=13 yellow=18"),
        ("red=1 blue=, rules: classic+hand:5", "red=1 blue= rules=classic+hand:5"),
        ("red=1 blue=2 saved=red blue", "red=1 blue=2 saved=red,blue"),
    ],
)
def test_a_looser_spelling_is_read_only_where_people_type(typed, meant):
    assert parse_typed_state(typed) == parse_state(meant)
    with pytest.raises(NotationError):
        parse_state(typed)


@given(states())
def test_canonical_text_keeps_its_meaning(state):
    assert parse_typed_state(str(state)) == state


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("red=13,21 yellow=18 3", "not with both"),
        ("red=13,,21 yellow=18", "no square ''"),
        ("red=13 yellow=18;3", "no square '18;3'"),
        ("red=s6 yellow=18", "no square 'safe6'"),
    ],
)
def test_a_doubtful_spelling_is_refused(typed, words):
    with pytest.raises(NotationError, match=words):
        parse_typed_state(typed)


@pytest.mark.parametrize("command", ["moves 3", "apply 3:13-16", "show", "perft 1", "hint 3"])
def test_commands_take_a_typed_position(command):
    name, *rest = command.split()
    typed = run(name, "red=13 S3, yellow=18", *rest).stdout
    assert typed == run(name, "red=13,safe3 yellow=18", *rest).stdout
