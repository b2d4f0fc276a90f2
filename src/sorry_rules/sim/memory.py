"""Lays out the compiled code's memory: one flat array of positions, scratch space and tables.

One array is far cheaper to pass between compiled functions than many. They call it `m`, and `at` is
the address, or index, of a position in it. The terms used in this package are:

- A word is one 64-bit element of the array.
- A seat is a colour's index in `COLORS`, and a place is a square's index in `SQUARES`.
- A card is its number, which is 13 for Sorry!.
- A board is four words, one for each seat, with a pawn's place in each of the low four bytes. Pawns
  that are not in the game, because of the rules or an empty seat, are stored as Home.
- A hop is one pawn's landing, packed into a word by `_packed`, or 0 if the pawn cannot move that
  way. The table `HOPS` is precomputed from the core's tables.
"""

from functools import lru_cache
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from sorry_rules.bots.network import PAWNS
from sorry_rules.core.bitboard import ON_SQUARE, SPOTS, Spot, mask_of
from sorry_rules.core.board import PROGRESS, SQUARES, STANDARD, TRACK
from sorry_rules.core.cards import Card, card_order
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.errors import SorryError
from sorry_rules.core.hops import Landing, landings
from sorry_rules.core.move import MoveKind
from sorry_rules.core.movement import Count, Way, arriving, counts, parts
from sorry_rules.core.moves import draws_again
from sorry_rules.core.rules import Rules, card_powers
from sorry_rules.core.state import State
from sorry_rules.core.tables import hop_by, turns
from sorry_rules.game.deck import Deck

Memory = NDArray[np.int64]

PLACE = {square: place for place, square in enumerate(SQUARES)}
PLACES = len(SQUARES)
START, FIRST_TRACK, LAST_TRACK, HOME = 0, PLACE[TRACK[0]], PLACE[TRACK[-1]], PLACES - 1
SORRY = card_order(Card.SORRY)
CARDS = SORRY + 1  # room for every card number

# The kinds of move. Each is a pair of the core's `MoveKind` and whether it plays a saved card.
_KINDS = [(MoveKind.STEP, False), (MoveKind.STEP, True), *((k, False) for k in list(MoveKind)[1:])]
STEP, SAVED_STEP, SPLIT, SWITCH, PASS, KEEP, KINDS = range(len(_KINDS) + 1)

# The rows of `HOPS`. The first three are indexed by the place landed on: with a Sorry! card, by
# switching, and by being switched. The rest are indexed by the place that the pawn starts from: a
# flag for whether it can take part in a split, a row for each size of a split's part up to the
# largest, and a row for each count of each card.
SORRY_ROW, SWITCH_ROW, SWITCHED_ROW, SPLITTER_ROW, PART_ROWS = range(5)

_MOST_MOVES = 1024  # eight pawns have up to 616 splits of a 12, 96 steps back and 64 switches

# A position is the board, each seat's number of saved cards, and the seat to move. These are the
# offsets of the last two, and the total size.
SAVED, TURN, POSITION = 4, 8, 9
_bounds = [0]


def _reserve(words: int) -> int:
    """Reserves the next `words` words of the memory, and returns their address."""
    _bounds.append(_bounds[-1] + words)
    return _bounds[-2]


OPENING = _reserve(POSITION)
NOW = _reserve(POSITION)  # the position in play
TRIAL = _reserve(POSITION)  # a position to try a move on
OTHER = _reserve(POSITION)  # a second one, to try the other order of a split
MOVES = _reserve(_MOST_MOVES)
POLICIES = _reserve(4)  # by seat: the index of its bot in `BOT_NAMES`
FOLLOWING = _reserve(4)  # by seat: the seat that plays next, or -1 for an empty seat
PROGRESSES = _reserve(4 * PLACES)  # by seat and place: how far a pawn there has come
AGAIN = _reserve(CARDS * KINDS)  # by card and kind of move: whether the player draws again
FIRST_ROWS = _reserve(CARDS + 1)  # by card: its first row of `HOPS`
SPLITS = _reserve(CARDS)  # by card: the count that it divides, or 0
SWITCHES = _reserve(CARDS)  # by card: whether it can switch
TEAMS, CAN_KEEP, ANY_START, PARTNER_SWITCH, MUST_SWITCH, BUMP_FIRST = map(_reserve, [1] * 6)
DECK_AT, DECK_SIZE = _reserve(1), _reserve(1)
# The size of the rest depends on the rules. It holds the hops, indexed by row, seat and place; then
# the full deck, at the address stored in `DECK_AT`; and then room for a draw pile of the same size.
HOPS = _reserve(0)


@lru_cache(maxsize=2**13)
def _packed(landing: Landing) -> int:
    """Packs a landing into a hop: a word with one place in each of six bytes.

    From the lowest byte, they are the target where the pawn lands, the end where it stops after any
    slide, and one for each colour, clockwise from the pawn's own. That byte is the last place, from
    the target on, where a pawn of that colour would block the move, or 0 if there is none.
    """
    covered = (landing.target.square, *landing.slide)
    places, blocker = [PLACE[covered[0]], PLACE[covered[-1]]], 0
    seat = COLORS.index(landing.target.color)
    for color in COLORS[seat:] + COLORS[:seat]:
        blocking = covered[: (landing.blocker & mask_of([color], covered)).bit_count()]
        places.append(PLACE[blocking[-1]] if blocking else 0)
        blocker += mask_of([color], blocking)
    if blocker != landing.blocker or landing.sweeps != sum(ON_SQUARE.get(s, 0) for s in covered):
        raise SorryError("the simulator cannot play the way that pawns land under these rules")
    return int.from_bytes(places, "little")


def _meeting(rules: Rules, way: Way, target: Spot) -> int:
    """Returns the hop of a meeting: a switch or a Sorry! card that lands on another pawn."""
    landing = landings(STANDARD, arriving(rules, way), target.color)[target.square]
    return _packed(landing) if target.square in TRACK else 0


def _counted(rules: Rules, count: Count, source: Spot) -> int:
    hop = hop_by(rules, STANDARD, source, count)
    return 0 if isinstance(hop, str) else _packed(hop.landing)


def _card_rows(rules: Rules, card: Card, spots: list[Spot]) -> list[list[int]]:
    """Returns a row for each count of a card, without the moves that an earlier row has too."""
    rows: list[list[int]] = []
    for count in counts(rules, card):
        hops = enumerate(_counted(rules, count, spot) for spot in spots)
        rows.append([0 if any(row[at] == hop for row in rows) else hop for at, hop in hops])
    return rows


@lru_cache(maxsize=32)
def _tables(rules: Rules, players: tuple[Color, ...]) -> Memory:
    spots = [SPOTS[color][square] for color in COLORS for square in SQUARES]
    cards = {card_order(card): card for card in rules.cards}
    sizes = max((parts(rules, card) for card in rules.cards), key=len)
    part_rows = [[_counted(rules, size, spot) for spot in spots] for size in sizes]
    card_rows = [_card_rows(rules, cards[n], spots) if n in cards else [] for n in range(CARDS)]
    meetings = Way.SORRY, Way.SWITCH, Way.SWITCHED
    hops = [
        *(_meeting(rules, way, spot) for way in meetings for spot in spots),
        *(any(row[at] for row in part_rows) for at in range(len(spots))),
        *(hop for row in chain(part_rows, *card_rows) for hop in row),
    ]
    deck = list(map(card_order, Deck.full(rules).pile))  # the Sorry! cards come last
    ring = turns(rules, STANDARD, players)
    contents: dict[int, list[int]] = {
        FOLLOWING: [ring[color].following.seat if color in ring else -1 for color in COLORS],
        PROGRESSES: [PROGRESS[color][square] for color in COLORS for square in SQUARES],
        FIRST_ROWS: list(accumulate(map(len, card_rows), initial=PART_ROWS + len(sizes))),
        TEAMS: [rules.teams, rules.can_keep, rules.any_start],
        PARTNER_SWITCH: [rules.partner_switch, rules.must_switch, rules.bump_first],
        DECK_AT: [HOPS + len(hops), len(deck)],
        HOPS: hops + deck,
    }
    for number, card in cards.items():
        powers = card_powers(rules)[card]
        contents[AGAIN + number * KINDS] = [draws_again(rules, card, *kind) for kind in _KINDS]
        contents[SPLITS + number] = [powers.forward[0] if powers.split else 0]
        contents[SWITCHES + number] = [powers.switch]
    memory = np.zeros(HOPS + len(hops) + 2 * len(deck), np.int64)
    for address, words in contents.items():
        memory[address : address + len(words)] = words
    return memory


def memory_for(state: State) -> Memory:
    """Returns a new memory, with `state` as both the opening position and the position in play."""
    memory = _tables(state.rules, state.players).copy()
    for seat, color in enumerate(COLORS):
        places = [*map(PLACE.__getitem__, state.pawns(color)), *[HOME] * PAWNS][:PAWNS]
        memory[OPENING + seat] = int.from_bytes(places, "little")
        memory[OPENING + SAVED + seat] = state.saved(color)
    memory[OPENING + TURN] = COLORS.index(state.turn)
    memory[NOW : NOW + POSITION] = memory[OPENING : OPENING + POSITION]
    return memory
