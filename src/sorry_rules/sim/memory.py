"""The compiled code's memory: one flat array of the core's tables, the position and scratch space.

One array is far cheaper to pass between compiled functions than many. A place is a square's index
in `SQUARES`. A board is four words, one for each colour, with a pawn's place in each of four bytes.
Pawns that a rule set or an empty seat lacks are Home.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sorry_rules.bots.features import PAWNS
from sorry_rules.core.board import PROGRESS, SQUARES, TRACK
from sorry_rules.core.cards import CARDS
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State
from sorry_rules.core.tables.bitboard import SPOTS
from sorry_rules.core.tables.turns import turns
from sorry_rules.core.tables.walks import SPLIT_COUNTS
from sorry_rules.game.deck import Deck

Memory = NDArray[np.int64]

PLACE = {square: place for place, square in enumerate(SQUARES)}
PLACES = len(SQUARES)
START, FIRST_TRACK, LAST_TRACK, HOME = 0, PLACE[TRACK[0]], PLACE[TRACK[-1]], PLACES - 1
TWO, SEVEN, ELEVEN, SORRY = (
    CARDS.index(card) for card in CARDS if card in ("2", "7", "11", "sorry")
)

# Rows of targets: two for each card's counts, and then one for each part of a split.
PARTS = 2 * len(CARDS)
ROWS = PARTS + len(SPLIT_COUNTS)
_MOST_MOVES = 1024  # eight pawns have at most 28 pairs, each with 6 shares in 2 orders

SAVED, TURN, POSITION = 4, 8, 9  # within a position: the board, the saved cards and the turn
_bounds = [0]


def _reserve(words: int) -> int:
    """Where the next part of the memory begins."""
    _bounds.append(_bounds[-1] + words)
    return _bounds[-2]


TARGETS = _reserve(4 * ROWS * PLACES)  # by colour, row and place: where the count lands, or 0
ENDS = _reserve(4 * PLACES)  # by colour and place: where a pawn that lands there comes to rest
PROGRESSES = _reserve(4 * PLACES)  # by colour and place
COUNTS = _reserve(len(CARDS))  # by card: how many of its two rows it has
FOLLOWING = _reserve(4)  # by colour: who is next, or -1 for an empty seat
POLICIES = _reserve(4)  # by colour
DECK = _reserve(45)
PILE = _reserve(45)
OPENING = _reserve(POSITION)
NOW = _reserve(POSITION)  # the position in play
TRIAL = _reserve(POSITION)  # a position to try a move on
OTHER = _reserve(POSITION)  # and a second, to try the other order of a split
OPTIONS = _reserve(8)
MOVES = _reserve(_MOST_MOVES)
SIZE = _bounds[-1]
TEAMS, CAN_KEEP, PARTNER_SWITCH, BOTH_SLIDE, REDRAW, ANY_START, DECK_SIZE = range(
    OPTIONS, OPTIONS + 7
)


@lru_cache(maxsize=32)
def _tables(rules: Rules, players: tuple[Color, ...]) -> Memory:
    memory = np.zeros(SIZE, np.int64)
    targets = memory[TARGETS:ENDS].reshape(len(COLORS), ROWS, PLACES)
    memory[FOLLOWING:POLICIES] = -1
    for color, turn in turns(rules, players).items():
        seat, tables = turn.seat, turn.tables
        memory[FOLLOWING + seat] = turn.following.seat
        reaches = [tables.drawn[card].reaches for card in CARDS]
        memory[COUNTS:FOLLOWING] = list(map(len, reaches))
        for square, place in PLACE.items():
            spot, at = SPOTS[color][square], seat * PLACES + place
            hops = dict(enumerate(tables.parts[spot], PARTS))
            for card, each in enumerate(reaches):
                hops |= {row: reach.hops.get(spot) for row, reach in enumerate(each, 2 * card)}
            for row, hop in hops.items():
                targets[seat, row, place] = PLACE[hop.step.target] if hop else 0
            memory[ENDS + at] = PLACE[tables.landings[color][square].end.square]
            memory[PROGRESSES + at] = PROGRESS[color][square]
    deck = [CARDS.index(card) for card in Deck.full(rules).pile]  # the Sorry! cards come last
    memory[DECK : DECK + len(deck)] = deck
    memory[TEAMS : DECK_SIZE + 1] = [
        *(rules.teams, rules.can_keep, rules.partner_switch, rules.both_slide),
        *(not rules.no_redraw, rules.any_start, len(deck)),
    ]
    return memory


def memory_for(state: State) -> Memory:
    """A new memory, with `state` as the opening and as the position in play."""
    memory = _tables(state.rules, state.players).copy()
    for seat, color in enumerate(COLORS):
        places = [*map(PLACE.__getitem__, state.pawns(color)), *[HOME] * PAWNS][:PAWNS]
        memory[OPENING + seat] = int.from_bytes(places, "little")
        memory[OPENING + SAVED + seat] = state.saved(color)
    memory[OPENING + TURN] = COLORS.index(state.turn)
    memory[NOW : NOW + POSITION] = memory[OPENING : OPENING + POSITION]
    return memory
