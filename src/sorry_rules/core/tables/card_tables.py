"""What each card lets a player do from each square, worked out once for a rule set."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

import attrs

from sorry_rules.core.board import SQUARES, START, TRACK, Square
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY, Card
from sorry_rules.core.colors import Color
from sorry_rules.core.move import KEEP, PASS, STEP, SWITCH, Move, Step
from sorry_rules.core.rules import Rules, Slides
from sorry_rules.core.tables.bitboard import ON_SQUARE, SPOTS, Spot, mask_of
from sorry_rules.core.tables.landings import Landing, landings
from sorry_rules.core.tables.walks import SPLIT_COUNTS, counts, team, walk

K = TypeVar("K")
V = TypeVar("V")


class Lazy(dict[K, V]):
    """A table that builds each entry when it is first asked for. Its keys are few."""

    def __init__(self, build: Callable[[K], V]) -> None:
        self.build = build

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self.build(key))


@attrs.define(eq=False)
class Hop:
    """One pawn's way from a spot to a landing."""

    source: Spot
    landing: Landing
    step: Step
    path: tuple[Square, ...]  # the squares stepped on, the target last
    touches: int  # the bits that playing it can read or change, Start and Home apart


@attrs.define(eq=False)
class Reach:
    """The hops of one count, for the colours that a player moves."""

    sources: int  # the spots that can use the count
    hops: dict[Spot, Hop]
    moves: dict[Spot, Move]


@attrs.define(eq=False)
class CardTable:
    """One card in one player's hand."""

    reaches: tuple[Reach, ...]
    sorries: dict[Color, dict[Square, Move]]  # Sorry! only: by the pawn's colour and the target
    no_move: Move  # the pass, or the keep that takes its place


@attrs.define(eq=False)
class Tables:
    """All that one player's cards can do under one rule set."""

    drawn: Lazy[Card, CardTable]
    saved: Lazy[Card, CardTable]  # a saved Sorry!, by the card that it is played instead of
    splitters: int  # the spots from which a pawn can take part in a split
    parts: Lazy[Spot, tuple[Hop | None, ...]]  # the parts of a split, by rising count
    switches: Lazy[Spot, dict[Square, Move]]
    landings: dict[Color, dict[Square, Landing]]


# The three caches below hold more than the board has entries for. They let rule sets share.


@lru_cache(maxsize=2**15)
def _hop(slides: Slides, source: Spot, path: tuple[Square, ...]) -> Hop:
    landing = landings(slides, source.color)[path[-1]]
    left = 0 if source.square is START else ON_SQUARE.get(source.square, source.mask)
    step = Step(source.color, source.square, path[-1])
    return Hop(source, landing, step, path, left | landing.blocker | landing.sweeps)


@lru_cache(maxsize=2**15)
def _move(player: Color, drawn: Card, saved: bool, source: Spot, target: Square) -> Move:
    return Move(player, drawn, STEP, [Step(source.color, source.square, target)], saved=saved)


@lru_cache(maxsize=2**9)
def _switches(player: Color, source: Spot) -> dict[Square, Move]:
    return {
        target: Move(player, ELEVEN, SWITCH, [Step(source.color, source.square, target)])
        for target in TRACK
    }


def _counted_hop(rules: Rules, source: Spot, card: Card, count: int) -> Hop | None:
    path = walk(rules, source.color, source.square, card, count)
    return _hop(rules.slides, source, path) if path else None


def _parts(rules: Rules, source: Spot) -> tuple[Hop | None, ...]:
    return tuple(_counted_hop(rules, source, SEVEN, count) for count in SPLIT_COUNTS)


def _card_table(rules: Rules, player: Color, saved: bool, drawn: Card) -> CardTable:
    card = SORRY if saved else drawn
    # keep-sorry: a saved card takes the place of any drawn card but Sorry!.
    colors = () if saved and drawn is SORRY else team(rules, player)
    move = partial(_move, player, drawn, saved)
    spots = [SPOTS[color][square] for color in colors for square in SQUARES]
    reaches = []
    for count in counts(rules, card):
        hops = {spot: hop for spot in spots if (hop := _counted_hop(rules, spot, card, count))}
        moves = {spot: move(spot, hop.step.target) for spot, hop in hops.items()}
        reaches.append(Reach(sum(spot.mask for spot in hops), hops, moves))
    sorries: dict[Color, dict[Square, Move]] = {
        color: {target: move(SPOTS[color][START], target) for target in TRACK}
        for color in (colors if card is SORRY else ())
    }
    no_move = KEEP if drawn is SORRY and rules.can_keep else PASS  # keep-sorry
    return CardTable(tuple(reaches), sorries, Move(player, drawn, no_move))


@lru_cache(maxsize=128)
def tables(rules: Rules, player: Color) -> Tables:
    """The tables of one player under one rule set."""
    sources = [square for square in SQUARES if walk(rules, player, square, SEVEN, 1)]
    return Tables(
        drawn=Lazy(partial(_card_table, rules, player, False)),
        saved=Lazy(partial(_card_table, rules, player, True)),
        splitters=mask_of(team(rules, player), sources),
        parts=Lazy(partial(_parts, rules)),
        switches=Lazy(partial(_switches, player)),
        landings={color: landings(rules.slides, color) for color in Color},
    )
