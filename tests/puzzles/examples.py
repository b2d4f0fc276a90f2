"""A puzzle of each kind, for the tests to answer."""

from sorry_rules import parse_state
from sorry_rules.puzzles import from_positions


def made(kind, position, *cards):
    (puzzle,) = from_positions(kind, [(parse_state(position), cards)])
    return puzzle


MOVES = made("moves", "red=40,safe4 yellow=start", 7)
WIN = made("win", "red=57,home,home,home yellow=20", 10, 3, 12)
BEST = made("best", "red=safe1,safe5,home,home yellow=safe1,home,home,home", 1)
RIVALS = made("moves", "red=20,home,home,home yellow=31", 11)
