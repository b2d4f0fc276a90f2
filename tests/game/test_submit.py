"""Moves that come from outside the program."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sorry_rules import (
    IllegalMoveError,
    Move,
    NotationError,
    SorryError,
    StaleError,
    move_to_json,
    parse_move,
)
from sorry_rules.bots import make_bot
from tests.game.playing import stacked

SEVEN = stacked("red=21,safe2 yellow=26", 7, 3)
HAND = stacked("red=20,safe4 yellow=30 rules=classic+hand:3", 10, 11, 5, 1, 2, 3)


def sent(game, move, player="red"):
    return str(game.submit(player, move, version=game.version).last_move)


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        *((SEVEN, text, "7:21-28") for text in ["7:21-28", "21-28", " 21 TO 28 ", "7: 21 - 28"]),
        (SEVEN, "21\u201328", "7:21-28"),
        (SEVEN, "21 to 24, safe 2 to Home", "7:21-24,safe2-home"),
        (SEVEN, "From 21 to 24, and then S2 to Home.", "7:21-24,safe2-home"),
        (stacked("red= yellow=", 1), "start to 4", "1:start-4"),
        (stacked("red= yellow=", 5), "pass", "5:pass"),
        (stacked("red= yellow=", "sorry"), "pass", "sorry:keep"),
        (stacked("red= yellow=", "sorry"), "sorry:pass", "sorry:keep"),
        (stacked("red= yellow= rules=classic", "sorry"), "pass", "sorry:pass"),
        (stacked("red= yellow=20 saved=red", 5), "saved:start to 20", "5:saved:start-20"),
        (HAND, "20 to 25", "5:20-25"),
        (HAND, "20-30", "10:20-30"),
        (HAND, "20x30", "11:20x30"),
    ],
)
def test_a_move_is_read_as_a_person_types_it(game, typed, move):
    assert sent(game, typed) == move


def test_a_move_can_be_a_value_or_its_json():
    move = parse_move(SEVEN.state, "7:21-28")
    assert sent(SEVEN, move) == sent(SEVEN, move_to_json(move)) == "7:21-28"


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        (SEVEN, "21 to 24", "7:21-24,safe2-home"),
        (stacked("red=21 yellow=40", 11), "21 to 40", "11:21x40"),
        (stacked("red= yellow=20 saved=red", 5), "start to 20", "5:saved:start-20"),
    ],
)
def test_a_step_that_needs_more_notation_is_shown_it(game, typed, meant):
    with pytest.raises(IllegalMoveError, match=f"Did you mean {meant}"):
        sent(game, typed)


def test_the_card_must_be_named_if_two_fit():
    game = stacked("red= yellow= rules=classic+hand:2", 1, 2, 3, 4)
    with pytest.raises(NotationError, match="write 1:start-4 or 2:start-4"):
        sent(game, "start to 4")


@pytest.mark.parametrize(
    ("game", "player", "move", "rule", "message"),
    [
        (SEVEN, "yellow", "nonsense", "turn-order", "It is red's turn, not yellow's."),
        (SEVEN, "blue", Move("red", 7, "pass"), "turn-order", "It is red's turn, not blue's."),
        (SEVEN, "red", Move("yellow", 7, "pass"), "turn-order", "It is red's turn, not yellow's."),
        (SEVEN, "red", "21-29", "card-distance", "From 21, a 7 takes a pawn to 28, not to 29."),
        (SEVEN, "red", "3:21-24", "drawn-card", "Red did not draw a 3."),
        (SEVEN.resign("red"), "red", "21-28", "game-over", "The game is over: yellow won."),
        (HAND, "red", "20-22", "card-distance", "That is no move with a 10, an 11 or a 5."),
        (HAND, "red", "21-26", "own-pawns", "Red has no pawn on 21."),
    ],
)
def test_a_refusal_is_a_sentence_for_the_sender(game, player, move, rule, message):
    with pytest.raises(IllegalMoveError) as refusal:
        sent(game, move, player)
    assert (refusal.value.rule, str(refusal.value)) == (rule, message)


@pytest.mark.parametrize("version", [0, 2, -1, True, 1.0, "1", None])
def test_any_other_version_is_stale_before_anything_else_is_looked_at(version):
    with pytest.raises(StaleError):
        SEVEN.play("7:21-28").submit(None, object(), version=version)


def test_a_track_square_may_name_the_partners_pawn():
    game = stacked("red=21 blue=40 yellow=26 green=10 rules=classic+teams", 3)
    assert sent(game, "26 to 29") == "3:yellow/26-29"


def test_the_sender_is_required():
    with pytest.raises(SorryError, match="player must be a string, not null"):
        sent(SEVEN, "21-28", player=None)


def test_a_timer_that_fires_late_changes_nothing_and_one_in_time_dodges_no_move():
    view = SEVEN.view("red")
    move = make_bot("greedy").choose(view)
    assert SEVEN.submit("red", move, version=view.version).last_move.steps
    for later in SEVEN.play("7:21-28"), SEVEN.play("7:21-28").undo():
        with pytest.raises(StaleError):
            later.submit("red", move, version=view.version)


WORDS = st.sampled_from(["player", "card", "kind", "steps", "saved", "red", "7", "step", "21-28"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | WORDS,
    lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner),
)


@given(
    JSON
    | st.builds(
        lambda more: move_to_json(Move("red", 7, "pass")) | more, st.dictionaries(WORDS, JSON)
    )
)
def test_whatever_json_is_sent_the_only_error_is_a_printable_sorry_error(move):
    try:
        assert sent(SEVEN, move) == "7:21-28"
    except SorryError as error:
        assert str(error).isprintable()
