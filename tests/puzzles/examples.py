"""Puzzles of each kind, for the tests to answer."""

import warnings

from sorry_rules import parse_move, parse_state
from sorry_rules.puzzles import Puzzle, from_positions, load_puzzles
from tests.commands import ROOT


def made(kind, position, *cards, **options):
    with warnings.catch_warnings(action="ignore"):  # a test's puzzle need not be a good one
        (puzzle,) = from_positions(kind, [(parse_state(position), cards)], **options)
    return puzzle


def legal(position, move):
    state = parse_state(position)
    move = parse_move(state, move)
    asked = Puzzle(
        kind="legal", state=state, cards=(), solution=(), themes=(), difficulty=1, move=move
    )
    with warnings.catch_warnings(action="ignore"):
        (puzzle,) = from_positions("legal", [asked])
    return puzzle


MOVES = made("moves", "red=40,safe4 yellow=start", 7)
WIN = made("win", "red=57,home,home,home yellow=20", 10, 3, 12)
BEST = made("best", "red=safe1,safe5,home,home yellow=safe1,home,home,home", 1)
RIVALS = made("moves", "red=20,home,home,home yellow=31", 11)
# Both bumps leave the 8 for Home, but the pawn on 34 would then back into it.
HOME = made(
    "goal", "red=34,36,home,home yellow=30 turn=yellow rules=classic", "sorry", 4, 8, goal="home"
)
BUMP = made("goal", "red=4,home,home,home yellow=23,32,safe5 rules=classic", 11, 5, 8, goal="bump")
STOP = made("goal", "red=5,25 yellow=28,home,home,home rules=classic", 3, 10, goal="stop", depth=1)
CARDS = made("cards", "red=13,21 yellow=18 rules=classic", goal="bump")
ILLEGAL = legal("red=safe3,20 yellow=start", "5:safe3-home")
LEGAL = legal("red=21,26 yellow=start", "3:21-24")
ALL = [MOVES, WIN, BEST, RIVALS, HOME, BUMP, STOP, CARDS, ILLEGAL, LEGAL]

STORED = load_puzzles(ROOT / "examples/puzzles/pack.jsonl")  # generated puzzles of every kind
