"""Prebuilt moves and hops, so that listing and checking a move only have to look them up.

A position refers to a `Turn`, which has a `CardTable` for each card. Those are small, and belong to
one rule set. The large tables that they refer to are cached by the values from `movement`, so rule
sets that move alike share them. Every table is built on first use.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeAlias, TypeVar

from sorry_rules.core.bitboard import ON_TRACK, SPOTS, Spot, bit_lengths, mask_of
from sorry_rules.core.board import HOME, SQUARES, STANDARD, START, TRACK, Geometry, Square
from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.hops import CountedHop, Hop, counted_hop, landings, step_of
from sorry_rules.core.move import KEEP, PASS, STEP, SWITCH, Move, MoveKind, Step
from sorry_rules.core.movement import (
    Arriving,
    Count,
    Path,
    Way,
    arriving,
    counts,
    parts,
    walk,
    way_of,
)
from sorry_rules.core.rules import MOST_RULE_SETS, Rules, card_powers, team

K = TypeVar("K")
V = TypeVar("V")

# An offer is a prebuilt move of one pawn by one count. It holds the move, the bits on which another
# pawn would block it, the bits of the pawns that are listed after this one, and the move's hop.
Offer: TypeAlias = tuple[Move, int, int, CountedHop]

# A reach covers one count of a card. It holds the bits of the spots that can use the count, and the
# offer for each. As in `SPOT_AT`, the key is the `bit_length` of the pawns still to be listed.
Reach: TypeAlias = tuple[int, dict[int, Offer]]

# A pawn's hop for each size of a split's part, from 1 up. None where that is illegal.
Parts: TypeAlias = tuple[CountedHop | None, ...]


class Lazy(dict[K, V]):
    """A dict that builds each entry on first access. It never evicts, so use it for few keys."""

    def __init__(self, build: Callable[[K], V]) -> None:
        self.build = build

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self.build(key))


def hop_by(rules: Rules, geometry: Geometry, source: Spot, count: Count) -> CountedHop | str:
    """Returns the hop of a pawn that moves by `count`, or the id of the rule against it."""
    return _hop(geometry, arriving(rules, way_of(count, source.square)), source, count)


def _hop(geometry: Geometry, how: Arriving, source: Spot, count: Count) -> CountedHop | str:
    path = walk(geometry, source.color, source.square, count)
    if isinstance(path, str):
        return path
    return counted_hop(source, path, landings(geometry, how, source.color)[path.squares[-1]])


class CardTable:
    """The prebuilt moves of one player who has drawn `card`, or plays a saved Sorry! instead."""

    __slots__ = (
        *("card", "meetings", "no_move", "only_counts", "parts", "player", "powers", "reaches"),
        *("splitters", "whole"),
    )

    def __init__(self, turn: "Turn", saved: bool, card: Card) -> None:
        rules, geometry, player = turn.rules, turn.geometry, turn.player
        played = SORRY if saved else card
        self.player, self.card = player, card
        self.powers = powers = card_powers(rules)[played]
        self.only_counts = not (powers.split or powers.switch or powers.sorry)
        self.no_move = _move(player, card, KEEP if card is SORRY and rules.can_keep else PASS)
        self.reaches: list[Reach] = []
        for count in counts(rules, played):
            ways = (arriving(rules, way_of(count, source)) for source in (START, TRACK[0]))
            self._add(_reach(geometry, *ways, count, turn.team, (player, card, STEP, saved)))
        # The moves onto another pawn, by a switch or with Sorry!, by the source and the target.
        self.meetings = _meetings(player, card, SWITCH if powers.switch else STEP, saved)
        sizes = parts(rules, played)
        self.whole = len(sizes) + 1  # what the parts of a split add up to
        self.parts = _parts(geometry, arriving(rules, Way.PART), sizes)
        spots = (SPOTS[color][square] for color in turn.team for square in SQUARES if sizes)
        self.splitters = sum(spot.mask for spot in spots if any(self.parts[spot]))

    def _add(self, reach: Reach) -> None:
        """Adds a count's moves, but for those that an earlier count of the card also gives."""
        sources, offers = reach
        for _, earlier in self.reaches:
            for key, (*_, hop) in offers.items():
                if key in earlier and earlier[key][3].step is hop.step:
                    sources &= ~hop.source.mask
        self.reaches.append((sources, offers))


def counted_moves(board: int, table: CardTable) -> list[Move]:
    """Returns the moves of one pawn by one of the card's counts that no other pawn blocks."""
    moves = []
    for sources, offers in table.reaches:
        pawns = board & sources
        while pawns:
            move, blocker, later, _ = offers[pawns.bit_length()]
            if not board & blocker:
                moves.append(move)
            pawns &= later
    return moves


_MoveOf: TypeAlias = tuple[Color, Card, MoveKind, bool]  # a move's player, card, kind and `saved`


@lru_cache(maxsize=2**13)
def _reach(
    geometry: Geometry,
    from_start: Arriving,
    how: Arriving,
    count: Count,
    colors: tuple[Color, ...],
    of: _MoveOf,
) -> Reach:
    sources = 0
    offers: dict[int, Offer] = {}
    for spot in (spot for color in colors for spot in SPOTS[color].values()):
        hop = _hop(geometry, from_start if spot.square is START else how, spot, count)
        if not isinstance(hop, str):
            sources |= spot.mask
            offers |= dict.fromkeys(bit_lengths(spot), _offer(of, hop))
    return sources, offers


@lru_cache(maxsize=2**15)
def _offer(of: _MoveOf, hop: CountedHop) -> Offer:
    player, card, kind, saved = of
    return _move(player, card, kind, saved, hop.step), hop.blocker, hop.source.later, hop


@lru_cache(maxsize=2**15)
def _move(player: Color, card: Card, kind: MoveKind, saved: bool = False, *steps: Step) -> Move:
    return Move(player, card, kind, steps, saved=saved)


@lru_cache(maxsize=2**7)
def _meetings(
    player: Color, card: Card, kind: MoveKind, saved: bool
) -> Lazy[Spot, dict[Square, Move]]:
    def moves_from(source: Spot) -> dict[Square, Move]:
        return {to: Move(player, card, kind, [step_of(source, to)], saved=saved) for to in TRACK}

    return Lazy(moves_from)


@lru_cache(maxsize=2**8)
def _parts(geometry: Geometry, how: Arriving, sizes: tuple[Count, ...]) -> Lazy[Spot, Parts]:
    def parts_from(source: Spot) -> Parts:
        hops = (_hop(geometry, how, source, count) for count in sizes)
        return tuple(None if isinstance(hop, str) else hop for hop in hops)

    return Lazy(parts_from)


@lru_cache(maxsize=2**8)
def _sorry_hops(geometry: Geometry, how: Arriving, color: Color) -> dict[Square, Hop]:
    start, landing_on = SPOTS[color][START], landings(geometry, how, color)
    return {to: Hop(start, Path((to,), ("sorry-card",)), landing_on[to]) for to in TRACK}


class Turn:
    """What many positions share: the rules, the board's geometry, the players and who is to move.

    In a finished game, `winners` holds the winning colours.
    """

    __slots__ = (
        *("all_home", "cards", "following", "geometry", "homes", "key", "opponents_track"),
        *("player", "players", "rules", "saved_cards", "seat", "sorry_hops", "switched"),
        *("switching", "team", "team_start", "team_track", "winners"),
    )

    following: "Turn"

    def __init__(
        self,
        rules: Rules,
        geometry: Geometry,
        players: tuple[Color, ...],
        player: Color,
        winners: tuple[Color, ...] = (),
    ) -> None:
        self.rules, self.geometry = rules, geometry
        self.players, self.player, self.winners = players, player, winners
        self.seat = COLORS.index(player)
        board = "" if geometry == STANDARD else geometry
        self.key = f"{rules} {' '.join(players)} {player} {board}"  # equal for equal turns
        self.team = team(rules, player)
        self.team_start = mask_of(self.team, [START])
        self.team_track = sum(ON_TRACK[color] for color in self.team)
        self.opponents_track = sum(ON_TRACK.values()) - self.team_track
        # game-over: the side has finished when `board & homes == all_home`.
        self.homes = mask_of(self.team, [HOME])
        self.all_home = sum(SPOTS[color][HOME].one for color in self.team) * rules.pawns

        self.cards: Lazy[Card, CardTable] = Lazy(partial(CardTable, self, False))
        self.saved_cards: Lazy[Card, CardTable] = Lazy(partial(CardTable, self, True))
        # These three are keyed by the pawn's colour, and then by its target.
        self.sorry_hops = Lazy(partial(_sorry_hops, geometry, arriving(rules, Way.SORRY)))
        self.switching = Lazy(partial(landings, geometry, arriving(rules, Way.SWITCH)))
        self.switched = Lazy(partial(landings, geometry, arriving(rules, Way.SWITCHED)))

    def won_by(self, winners: tuple[Color, ...]) -> "Turn":
        """Returns the same turn in a game that `winners` have won."""
        return _finished(self.rules, self.geometry, self.players, self.player, winners)


_finished = lru_cache(maxsize=256)(Turn)


@lru_cache(maxsize=MOST_RULE_SETS)
def turns(rules: Rules, geometry: Geometry, players: tuple[Color, ...]) -> dict[Color, Turn]:
    """Returns each player's `Turn`, linked by `following` to the next one (turn-order)."""
    ring = [Turn(rules, geometry, players, player) for player in players]
    for turn, following in zip(ring, ring[1:] + ring[:1], strict=True):
        turn.following = following
    return {turn.player: turn for turn in ring}
