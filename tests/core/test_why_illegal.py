import pickle

import pytest

from sorry_rules import Card, Color, IllegalMoveError, Move, Zone, parse_state, why_illegal
from sorry_rules.core.why_illegal import parts_of
from tests.core.rulebook import after, position, reason

FAMILY = "rules=family"
HELD = "red=20 yellow=40 saved=red rules=family"
OWN_BLOCKS = "rules=classic+own-blocks-slide"
PARTNERS = "blue= green= rules=classic+teams+partners-block"

REASONS = {
    "game-over": [("red=home,home,home,home yellow=", "1:pass", "The game is over: red won.")],
    "must-move": [("red=20,30 yellow=", "5:pass", "Try 5:20-25.")],
    "keep-sorry": [
        (f"red= yellow= {FAMILY}", "sorry:pass", "play sorry:keep."),
        ("red= yellow=", "sorry:keep", "No card can be saved under classic."),
        (f"red= yellow= {FAMILY}", "8:keep", "Only Sorry! can be kept, not an 8."),
        (f"red= yellow=40 {FAMILY}", "5:saved:start-40", "Red has no saved Sorry! card."),
        (HELD, "sorry:saved:start-40", "play the drawn one."),
        (HELD, "sorry:saved:pass", "play the drawn one."),
        (HELD, "11:saved:20x40", "moves one pawn"),
        (HELD, "5:saved:pass", "moves one pawn"),
    ],
    "own-pawns": [
        ("red=20 yellow=40", "5:yellow/40-45", "Red cannot move yellow's pawns."),
        (f"red= yellow=40 {PARTNERS}", "5:40-45", "no pawn on 40. The pawn there is yellow's."),
        ("red=20 yellow=40", "5:40-45", "Red has no pawn on 40."),
        ("red=5,6,7,8 yellow=", "1:start-4", "Red has no pawn in Start."),
        ("red=20 yellow=40", "7:30-33,20-24", "Red has no pawn on 30."),
        ("red=30 yellow=40", "7:20-23,30-34", "Red has no pawn on 20."),
        ("red=20 yellow=40", "7:20-23,yellow/40-44", "Red cannot move yellow's pawns."),
    ],
    "own-square": [
        ("red=4 yellow=", "2:start-4", "Red already has a pawn on 4."),
        ("red=19,20 yellow=", "10:20-19", "Red already has a pawn on 19."),
        ("red=18,20 yellow=", "7:18-20,20-25", "on 20. The other order is legal."),
        ("red=5,20,23 yellow=", "7:5-9,20-23", "Red already has a pawn on 23."),
    ],
    "leave-start": [
        ("red= yellow=", "2:start-5", "From Start, a 2 takes a pawn to 4."),
        ("red= yellow=", "11:start-4", "needs a 1 or a 2 to leave Start, not an 11."),
        ("red=20 yellow=", "7:20-26,start-4", "A part of a 7 cannot"),
    ],
    "any-start": [
        ("red= yellow= rules=modern", "2:start-4", "From Start, a 2 takes a pawn to 5."),
        ("red= yellow= rules=modern", "4:start-0", "needs a forward count"),
    ],
    "card-distance": [
        ("red=21 yellow=", "3:21-28", "the square before the slide: 24, not 28."),
        ("red=20 yellow=", "10:20-31", "From 20, a 10 takes a pawn to 30 or 19, not to 31."),
        ("red=safe1 yellow=", "3:safe1-home", "takes a pawn to safe4, not to Home."),
        ("red=safe3 yellow=", "10:safe3-safe1", "takes a pawn to safe2, not to safe1."),
        ("red=0 yellow=", "4:0-safe2", "takes a pawn to 56"),
        ("red=2 yellow=", "4:2-safe4", "takes a pawn to 58"),
        ("red=0 yellow=", "5:0-safe2", "takes a pawn to safe3"),
        ("red=0 yellow=", "5:0-6", "takes a pawn to safe3"),
        ("red=20 yellow=", "5:20-safe2", "takes a pawn to 25"),
        ("red=safe5 yellow= rules=classic+safety:closed", "4:safe5-safe2", "a pawn to safe1,"),
        ("red=safe1 yellow= rules=classic+safety:closed+overshoot", "10:safe1-5", "to Home,"),
    ],
    "exact-home": [
        ("red=safe4 yellow=", "5:safe4-safe3", "5 is too many. Home takes the exact count: 2."),
        ("red=safe4 yellow=", "10:safe4-home", "10 is too many. Home takes the exact count: 2."),
    ],
    "safety-entry": [
        ("red=58 yellow=", "12:58-10", "Red turns into Safety at 2"),
        ("red=2 yellow=", "1:2-3", "Red turns into Safety at 2"),
        ("red=1,20 yellow=", "7:20-23,1-5", "Red turns into Safety at 2"),
        ("red=17 yellow=", "1:17-safe1", "only its own Safety zone, from 2."),
    ],
    "backward": [("red=3 yellow=", "4:3-safe3", "cannot back into Safety")],
    "sorry-card": [
        ("red= yellow= rules=modern", "sorry:start-4", "It may count four instead."),
        ("red= blue= yellow=30 green= rules=classic+teams", "sorry:start-31", "partner's place."),
        ("red= yellow= rules=modern+start:circle", "sorry:start-4", "but not out of Start."),
        ("red=20 yellow=40", "sorry:20-40", "moves a pawn from Start"),
        ("red=20 yellow=40", "sorry:start-20", "20 has none."),
        ("red=safe1 yellow=40", "sorry:start-safe1", "safe1 has none."),
        (HELD, "5:saved:start-41", "41 has none."),
    ],
    "safety-protects": [("red=safe1 yellow=40", "11:safe1x40", "cannot be switched")],
    "eleven-switch": [
        ("red=20 yellow=40", "10:20x40", "Only an 11 switches pawns, not a 10."),
        (f"red=20,30 yellow=40 {FAMILY}", "11:20x30", "30 has none."),
        (f"red=20 yellow=40 {FAMILY}", "11:20x41", "41 has none."),
    ],
    "seven-split": [
        ("red=20,30 yellow=", "sorry:20-23,30-34", "Only a 7 can be split, not Sorry!."),
        ("red=20,30 yellow=", "7:20-23,20-24", "two different pawns"),
        ("red=21 yellow=", "7:21-24,28-32", "two different pawns"),
        ("red=20,30 yellow=", "7:20-19,30-38", "add up to seven"),
        ("red=20,23 yellow=", "7:20-23,23-28", "add up to seven"),
        ("red=20,30 yellow=", "7:20-21,30-32", "These add up to 3."),
        ("red=20 yellow= rules=modern", "7:start-4,20-25", "add up to seven"),
    ],
    "start": [
        ("red= yellow= rules=classic+start:count", "2:start-4", "to 5. It goes the whole count."),
        (
            "red= yellow= rules=modern+start:circle",
            "8:start-11",
            "It goes the one step to its start",
        ),
        ("red=20 yellow= rules=modern+start:count", "7:start-4,20-26", "A part of a 7 cannot"),
        ("red= yellow= rules=modern+start:circle", "sorry:start-7", "Only a whole number card"),
    ],
    "safety": [
        ("red=safe3 yellow= rules=classic+safety:closed", "4:safe3-1", "not back out of Safety."),
        ("red=safe3 yellow= rules=classic+safety:closed", "4:safe3-20", "not back out of Safety."),
        ("red=safe3 yellow= rules=classic+safety:forward", "10:safe3-safe2", "may not move back."),
    ],
    "own-blocks-slide": [
        (
            f"red=21,26 yellow= {OWN_BLOCKS}",
            "3:21-24",
            "its own colour. Red has a pawn on 26, on the slide.",
        ),
        (f"red=5,26 yellow=24 {OWN_BLOCKS}", "11:5x24", "Red has a pawn on 26, on the slide."),
        (f"red=26 yellow=24 {OWN_BLOCKS}", "sorry:start-24", "Red has a pawn on 26, on the slide."),
        (f"red=21,22 yellow= {OWN_BLOCKS}", "7:22-26,21-24", "slide. The other order is legal."),
    ],
    "partners-block": [
        (f"red=5 yellow=6 {PARTNERS}", "1:5-6", "own colour does. Yellow has a pawn on 6."),
        (f"red= yellow=6 {PARTNERS}", "sorry:start-6", "Yellow has a pawn on 6."),
        (f"red=21 yellow=26 {PARTNERS}+own-blocks-slide", "3:21-24", "on 26, on the slide."),
    ],
    "must-switch": [("red=0 yellow=20 rules=classic+must-switch", "11:pass", "is 11:0x20.")],
    "bump-first": [
        ("red=10 yellow=22 rules=modern+bump-first", "sorry:10-14", "It can, on 22."),
        ("red=10 yellow=22 saved=red rules=modern+keep-sorry+bump-first", "5:saved:10-14", "22."),
    ],
    "split-order": [("red=22,26 yellow=", "7:22-24,26-31", "on 26 to Start. The other order is")],
}


@pytest.mark.parametrize(
    ("rule", "text", "move", "words"),
    [(rule, *case) for rule, cases in REASONS.items() for case in cases],
)
def test_a_reason_names_the_rule_and_tells_the_player_what_is_wrong(rule, text, move, words):
    found = reason(text, move)
    assert found.rule == rule
    assert words in found.message


def test_the_other_order_is_suggested_only_when_it_is_legal():
    assert "other order" not in reason("red=5,20,23 yellow=", "7:20-23,5-9").message


@pytest.mark.parametrize(("turn", "mover"), [("red", "yellow"), ("yellow", "red")])
def test_a_move_out_of_turn_says_whose_turn_it_is(turn, mover):
    found = why_illegal(position(f"red= yellow= turn={turn}"), Move(mover, 5, "pass"))
    assert str(found) == f"turn-order: It is {turn}'s turn, not {mover}'s."


def test_a_refusal_keeps_its_rule_through_a_pickle():
    with pytest.raises(IllegalMoveError) as refusal:
        after("red=20 yellow=", "5:pass")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (type(copy), copy.rule, str(copy)) == (IllegalMoveError, "must-move", str(refusal.value))


def test_each_part_of_a_split_is_listed_with_the_pawn_that_blocks_it():
    state = parse_state("red=safe2,safe4 yellow=")
    parts = parts_of(state, Card.SEVEN, Color.RED, Zone.SAFE2)
    blockers = {step.target: reason and reason.params["square"] for step, reason in parts.items()}
    assert blockers == {"safe3": None, "safe4": "safe4", "safe5": None, "home": None}
    assert not parts_of(state, Card.EIGHT, Color.RED, Zone.SAFE2)
