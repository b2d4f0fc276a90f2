from collections import Counter

import pytest
from hypothesis import given

from sorry_rules import (
    Bumped,
    Card,
    DrawsAgain,
    IllegalMoveError,
    Kept,
    Moved,
    Passed,
    ReachedHome,
    Slid,
    Started,
    Switched,
    Won,
    apply,
    describe,
    events,
    legal_moves,
    parse_move,
)
from sorry_rules.strategies import states
from tests.core.rulebook import position
from tests.schemas import valid

TEAMS = "blue= green= rules=classic+teams"
HOME = "home,home,home"

STORIES = [
    (
        "red= yellow=4",
        "2:start-4",
        [Started("red", 4, (4,)), Bumped("yellow", 4, "red"), DrawsAgain("red")],
        "Red takes a pawn from Start to 4, bumps yellow's pawn on 4 and draws again.",
    ),
    (
        "red= yellow= rules=modern",
        "3:start-6",
        [Started("red", 6, (4, 5, 6))],
        "Red takes a pawn from Start to 6.",
    ),
    (
        "red=safe2 yellow=",
        "4:safe2-0",
        [Moved("red", "safe2", 0, ("safe1", 2, 1, 0))],
        "Red moves back from safe2 to 0.",
    ),
    (
        "red=22,27,safe1 yellow=24,25",
        "7:22-24,safe1-home",
        [
            Moved("red", 22, 24, (23, 24)),
            Bumped("yellow", 24, "red"),
            Slid("red", 24, 28, (25, 26, 27, 28)),
            Bumped("yellow", 25, "red"),
            Bumped("red", 27, "red"),
            Moved("red", "safe1", "home", ("safe2", "safe3", "safe4", "safe5", "home")),
            ReachedHome("red"),
        ],
        "Red splits the 7: it moves from 22 to 24, bumps yellow's pawn on 24, slides to 28, bumps"
        " yellow's pawn on 25 and bumps its own pawn on 27, then moves from safe1 to Home.",
    ),
    (
        "red=9,11 blue=31 rules=classic+both-slide",
        "11:9x31",
        [
            Switched("red", 9, 31, "blue"),
            Slid("red", 31, 34, (32, 33, 34)),
            Slid("blue", 9, 13, (10, 11, 12, 13)),
            Bumped("red", 11, "blue"),
        ],
        "Red switches its pawn on 9 with blue's on 31, slides to 34, sends blue's pawn sliding"
        " to 13 and has that slide bump red's pawn on 11.",
    ),
    (
        "red= yellow=40 saved=red rules=family",
        "2:saved:start-40",
        [Started("red", 40, (40,)), Bumped("yellow", 40, "red")],
        "Red plays a saved Sorry!: it takes a pawn from Start to 40 and bumps yellow's pawn on 40.",
    ),
    (
        f"red=20 yellow= {TEAMS}",
        "sorry:yellow/start-20",
        [Started("yellow", 20, (20,)), Bumped("red", 20, "yellow")],
        "Red plays Sorry!: it takes yellow's pawn from Start to 20 and bumps its own pawn on 20.",
    ),
    (
        "red= yellow=20 blue=7 green= rules=classic+teams",
        "11:yellow/20x7",
        [Switched("yellow", 20, 7, "blue")],
        "Red switches yellow's pawn on 20 with blue's on 7.",
    ),
    (
        "red= yellow= rules=family",
        "sorry:keep",
        [Kept("red")],
        "Red keeps the Sorry! card for later.",
    ),
    ("red= yellow=", "sorry:pass", [Passed("red", "sorry")], "Red passes."),
    (
        f"red=safe4,{HOME} yellow=",
        "2:safe4-home",
        [Moved("red", "safe4", "home", ("safe5", "home")), ReachedHome("red"), Won(("red",))],
        "Red moves from safe4 to Home and wins.",
    ),
    (
        f"red=home,{HOME} yellow=safe5,{HOME} {TEAMS}",
        "1:yellow/safe5-home",
        [
            Moved("yellow", "safe5", "home", ("home",)),
            ReachedHome("yellow"),
            Won(("red", "yellow")),
        ],
        "Red moves yellow's pawn from safe5 to Home and wins with yellow.",
    ),
]


@pytest.mark.parametrize(("text", "move", "expected", "sentence"), STORIES)
def test_a_move_is_told_in_events_and_in_a_sentence(text, move, expected, sentence):
    state = position(text)
    move = parse_move(state, move)
    assert list(events(state, move)) == expected
    assert describe(state, move) == sentence
    for event in events(state, move):
        valid("event", event.to_json())


@pytest.mark.parametrize("tell", [events, describe])
def test_an_illegal_move_is_not_told(tell):
    state = position("red=20 yellow=")
    with pytest.raises(IllegalMoveError, match="must-move"):
        tell(state, parse_move(state, "5:pass"))


def pawns_of(state):
    return Counter((color, square) for color in state.players for square in state.pawns(color))


def replay(pawns, event):
    def carry(color, source, target):
        assert pawns[color, source] > 0
        pawns[color, source] -= 1
        pawns[color, target] += 1

    match event:
        case Started(color, target):
            carry(color, "start", target)
        case Moved(color, source, _, path) | Slid(color, source, _, path):
            carry(color, source, path[-1])
        case Bumped(color, square):
            carry(color, square, "start")
        case Switched(color, source, target, other):
            carry(color, source, target)
            carry(other, target, source)


@given(states())
def test_replaying_the_events_gives_the_board_of_apply(state):
    for card in Card:
        moves = legal_moves(state, card)
        for move in moves:
            pawns = pawns_of(state)
            for event in events(state, move):
                replay(pawns, event)
            assert pawns == pawns_of(apply(state, move))
        assert len({describe(state, move) for move in moves}) == len(moves)
