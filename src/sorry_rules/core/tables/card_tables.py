"""Prebuilt moves for each card and player, so that listing moves only has to select among them."""

from functools import lru_cache, partial
from typing import TypeAlias

import attrs

from sorry_rules.core.board import SQUARES, START, TRACK, Square
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY, Card
from sorry_rules.core.colors import Color
from sorry_rules.core.move import KEEP, PASS, STEP, SWITCH, Move
from sorry_rules.core.rules import team
from sorry_rules.core.tables.bitboard import SPOTS, Spot, bit_lengths
from sorry_rules.core.tables.hops import CountedHop, step_of
from sorry_rules.core.tables.lazy import Lazy
from sorry_rules.core.tables.rulebook import Rulebook
from sorry_rules.core.tables.walks import counts

# An offer is a prebuilt move of one pawn by one count. It holds the move, the bits on which another
# pawn would block it, and the bits of the pawns that are listed after this one.
Offer: TypeAlias = tuple[Move, int, int]

# A reach covers one count of a card. It holds the bits of the spots that can use the count, and the
# offer for each. As in `SPOT_AT`, the key is the `bit_length` of the pawns still to be listed.
Reach: TypeAlias = tuple[int, dict[int, Offer]]


@attrs.define(eq=False)
class CardTable:
    """The prebuilt moves of one card for one player."""

    reaches: tuple[Reach, ...]
    hops: dict[Spot, tuple[CountedHop, ...]]  # a pawn's hop for each count that it can use
    splitters: int  # a 7 only: the spots from which a pawn can take part in a split
    sorries: dict[Color, dict[Square, Move]]  # Sorry! only: by the pawn's colour and the target
    bump_first: bool  # whether it may move four only when it cannot bump
    no_move: Move  # the pass, or the keep that takes its place


@attrs.define(eq=False)
class CardTables:
    """The tables of all the cards for one player."""

    drawn: Lazy[Card, CardTable]
    saved: Lazy[Card, CardTable]  # a saved Sorry!, by the card that it is played instead of
    switches: Lazy[Spot, dict[Square, Move]]


@lru_cache(maxsize=256)
def card_tables(book: Rulebook, player: Color) -> CardTables:
    return CardTables(
        drawn=Lazy(partial(_card_table, book, player, False)),
        saved=Lazy(partial(_card_table, book, player, True)),
        switches=Lazy(partial(_switches, player)),
    )


def _card_table(book: Rulebook, player: Color, saved: bool, drawn: Card) -> CardTable:
    card = SORRY if saved else drawn
    # keep-sorry: a saved card takes the place of any drawn card but Sorry!.
    colors = () if saved and drawn is SORRY else team(book.rules, player)
    move = partial(_move, player, drawn, saved)
    spots = [SPOTS[color][square] for color in colors for square in SQUARES]
    reaches = []
    hops: dict[Spot, tuple[CountedHop, ...]] = {}
    for count in counts(book.rules, card):
        sources = 0
        offers: dict[int, Offer] = {}
        for spot in spots:
            if not isinstance(hop := book.hop(spot, count), str):
                hops[spot] = (*hops.get(spot, ()), hop)
                sources |= spot.mask
                offer = move(spot, hop.step.target), hop.blocker, spot.later
                offers |= dict.fromkeys(bit_lengths(spot), offer)
        reaches.append((sources, offers))
    splitters = sum(spot.mask for spot in spots if any(book.parts[spot])) if card is SEVEN else 0
    sorries: dict[Color, dict[Square, Move]] = {
        color: {target: move(SPOTS[color][START], target) for target in TRACK}
        for color in (colors if card is SORRY else ())
    }
    bump_first = card is SORRY and book.rules.bump_first
    no_move = KEEP if drawn is SORRY and book.rules.can_keep else PASS  # keep-sorry
    return CardTable(
        tuple(reaches), hops, splitters, sorries, bump_first, Move(player, drawn, no_move)
    )


# These two caches let rule sets share their moves.


@lru_cache(maxsize=2**15)
def _move(player: Color, drawn: Card, saved: bool, source: Spot, target: Square) -> Move:
    return Move(player, drawn, STEP, [step_of(source, target)], saved=saved)


@lru_cache(maxsize=2**9)
def _switches(player: Color, source: Spot) -> dict[Square, Move]:
    return {target: Move(player, ELEVEN, SWITCH, [step_of(source, target)]) for target in TRACK}
