"""A 7 that is split among any number of pawns."""

from itertools import permutations

import attrs
import pytest

from sorry_rules import (
    Game,
    NotationError,
    Step,
    apply,
    describe,
    is_legal,
    legal_moves,
    move_from_json,
    move_to_json,
    next_steps,
    parse_move,
    render,
    why_illegal,
)
from sorry_rules.core import splits
from tests.core.rulebook import after, position, reason
from tests.schemas import valid

TEAMS = "blue= green= rules=classic+teams+any-split"
EIGHT_OUT = position(f"red=5,12,20,27 yellow=35,42,50,57 {TEAMS}")
SEVEN_PARTS = "7:5-6,12-13,20-21,27-28,yellow/35-36,yellow/42-43,yellow/50-51"


def test_eight_pawns_share_the_seven_in_every_way_that_is_not_blocked():
    moves = legal_moves(EIGHT_OUT, 7)
    # 3,432 ways to give seven steps to eight pawns, less the four whole 7s onto an own pawn.
    assert len(moves) == len(set(moves)) == 3428
    assert [len(move.steps) for move in moves] == sorted(len(move.steps) for move in moves)


def test_a_split_of_seven_parts_is_a_move_like_any_other():
    move = parse_move(EIGHT_OUT, SEVEN_PARTS)
    assert str(move) == SEVEN_PARTS
    assert move_from_json(valid("move", move_to_json(move))) == move
    assert apply(EIGHT_OUT, move).pawns("yellow") == (36, 43, 51, 57)
    assert describe(EIGHT_OUT, move).count(", then ") == 6
    assert render.svg(EIGHT_OUT, move=move) != render.svg(EIGHT_OUT)
    with pytest.raises(NotationError):
        parse_move(EIGHT_OUT, SEVEN_PARTS + ",yellow/57-58")


def test_checking_one_move_does_not_list_them(monkeypatch):
    followed = []
    real = splits._next_parts
    monkeypatch.setattr(splits, "_next_parts", lambda *args: followed.append(1) or real(*args))
    blocked = position(f"red=safe1,safe2,safe3,safe4 yellow=safe1,safe2,safe3 {TEAMS}")
    for state, text in [(EIGHT_OUT, SEVEN_PARTS), (EIGHT_OUT, "7:pass"), (blocked, "7:pass")]:
        move = parse_move(state, text)
        assert is_legal(state, move) == (why_illegal(state, move) is None) == (text != "7:pass")
    hand = Game.from_state(EIGHT_OUT.replace(rules="classic+teams+any-split+hand:2"), stack=[7, 7])
    assert hand.why_illegal("7:pass").rule == "must-move"
    hand.play(SEVEN_PARTS)
    assert len(followed) < 100
    legal_moves(EIGHT_OUT, 7)
    assert len(followed) > 1000


@pytest.mark.parametrize(
    "text",
    [
        "red=21,22,26 yellow=25 rules=classic+any-split",
        "red=safe2,safe4,safe5 yellow= rules=classic+any-split+overshoot",
        "red=start,start,6 yellow=5 saved=red rules=modern+keep-sorry+any-split",
        "red=safe4,safe5,home,home yellow= rules=classic+any-split",
    ],
)
def test_the_steps_lead_to_every_legal_order_and_to_no_dead_end(text):
    state = position(text)

    def reached(done):
        options = next_steps(state, 7, done)
        assert options
        for option in options:
            if option.move:
                assert option.state == apply(state, option.move)
                yield option.move
            else:
                yield from reached([*done, option.step])

    orders = {
        attrs.evolve(move, steps=order)
        for move in legal_moves(state, 7)
        for order in permutations(move.steps)
    }
    assert sorted(map(str, reached([]))) == sorted(str(m) for m in orders if is_legal(state, m))


def test_no_step_follows_in_a_finished_game():
    state = position("red=5,6,7 yellow=home,home,home,home rules=classic+any-split")
    assert next_steps(state, 7) == next_steps(state, 7, [Step("red", 7, 8)]) == ()


@pytest.mark.parametrize(
    ("move", "rule", "words"),
    [
        ("7:21-24,22-23,26-29", "split-order", "An earlier part sends the pawn on 26 to Start."),
        ("7:21-22,22-23,26-31", "own-square", "on 22. Another order is legal."),
        ("7:26-27,22-23,26-31", "seven-split", "among different pawns"),
        ("7:26-27,22-23,21-22", "seven-split", "must all go forward, and add up to seven"),
    ],
)
def test_a_long_split_is_refused_by_the_part_that_is_wrong(move, rule, words):
    found = reason("red=21,22,26 yellow= rules=classic+any-split", move)
    assert (found.rule, words in found.message) == (rule, True)


def test_three_parts_need_the_option():
    move = "7:5-6,20-22,35-39"
    assert after("red=5,20,35 yellow= rules=classic+any-split", move).pawns("red")[1:] == (
        6,
        22,
        43,
    )
    assert str(reason("red=5,20,35 yellow=", move)) == (
        "seven-split: A 7 is split between two pawns, not 3."
    )


def test_an_option_without_a_preset_is_shown_with_one():
    with pytest.raises(NotationError, match=r"as in 'classic\+any-split'"):
        position("red= yellow= rules=any-split")
