"""Prebuilt moves and hops, so that listing and checking a move only have to look them up.

A position refers to a `Turn`, which has a `CardTable` for each card. Those are small, and belong to
one rule set. The large tables that they refer to are cached by the values from `movement`, so rule
sets that move alike share them. Every table is built on first use.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeAlias, TypeVar

import attrs

from sorry_rules.core.bitboard import ON_TRACK, SPOT_AT, SPOTS, Spot, bit_lengths, mask_of
from sorry_rules.core.board import HOME, STANDARD, START, TRACK, Geometry, Square
from sorry_rules.core.cards import SORRY, Card, Powers, read_card
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.hops import CountedHop, Hop, Landing, counted_hop, landings, step_of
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

# An offer is a prebuilt move of one pawn by one count. It holds the move, alone in a tuple; the
# bits on which another pawn would block it; the bits of the pawns that are listed after this one;
# and its hop.
Offer: TypeAlias = tuple[tuple[Move], int, int, CountedHop]

# A reach covers one count of a card. It holds the bits of the spots that can use the count, and the
# offer for each. As in `SPOT_AT`, the index is the `bit_length` of the pawns still to be listed.
Reach: TypeAlias = tuple[int, list[Offer]]

# A quiet move touches no other pawn and does not reach Home. This holds the bits of its pawn, the
# bits on which another pawn would be touched, what the move adds to the board, and the move.
Quiet: TypeAlias = tuple[int, int, int, Move]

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
    return _hop(geometry, arriving(rules, way_of(count)), source, count)


_walk = lru_cache(maxsize=2**15)(walk)


def _hop(geometry: Geometry, how: Arriving, source: Spot, count: Count) -> CountedHop | str:
    path = _walk(geometry, source.color, source.square, count)
    if isinstance(path, str):
        return path
    return counted_hop(source, path, landings(geometry, how, source.color)[path.squares[-1]])


@attrs.define(init=False, eq=False, repr=False)
class CardTable:
    """The prebuilt moves of one player who has drawn `card`, or plays a saved Sorry! instead."""

    player: Color
    card: Card
    powers: Powers
    only_counts: bool  # whether it neither splits, switches nor takes a pawn's place
    no_move: Move  # the pass, or the keep that takes its place
    reaches: tuple[Reach, ...]
    quiet: dict[int, Quiet]  # by the `id` of the move
    next_turn: "Turn"  # after a quiet move
    meetings: Lazy[Spot, dict[Square, Move]]  # the switches or Sorry! moves, by source and target
    whole: int  # what the parts of a split add up to
    parts: dict[Spot, Parts]
    splitters: int  # the bits of the spots that have any part

    def __init__(self, turn: "Turn", saved: bool, card: Card) -> None:
        rules, geometry, player = turn.rules, turn.geometry, turn.player
        card = read_card(card, cards=rules.cards)
        played = SORRY if saved else card
        self.player, self.card = player, card
        self.powers = powers = card_powers(rules)[played]
        self.only_counts = not (powers.split or powers.switch or powers.sorry)
        self.no_move = _move(player, card, KEEP if card is SORRY and rules.can_keep else PASS)
        ways = tuple((count, arriving(rules, way_of(count))) for count in counts(rules, played))
        idle = self.no_move if self.only_counts and not powers.again else None
        self.reaches, quiet = _counted(geometry, ways, turn.team, (player, card, saved), idle)
        self.quiet = {} if turn.winners or powers.sorry else quiet  # bump-first may forbid a four
        self.next_turn = turn if powers.again or turn.winners else turn.following
        self.meetings = _meetings(player, card, SWITCH if powers.switch else STEP, saved)
        sizes = parts(rules, played)
        self.whole = len(sizes) + 1
        self.parts, self.splitters = _parts(geometry, arriving(rules, Way.PART), sizes, turn.team)


def counted_moves(board: int, table: CardTable) -> tuple[Move, ...]:
    """Returns the moves of one pawn by one of the card's counts that no other pawn blocks."""
    moves: tuple[Move, ...] = ()
    for sources, offers in table.reaches:
        pawns = board & sources
        while pawns:
            move, blocker, later, _ = offers[pawns.bit_length()]
            if not board & blocker:
                moves += move
            pawns &= later
    return moves


def counted_hop_of(table: CardTable, step: Step) -> CountedHop | None:
    """Returns the hop by which one of the card's counts makes `step`, blocked or not, or None."""
    pawn = SPOTS[step.color][step.source].one
    for sources, offers in table.reaches:
        if sources & pawn and (hop := offers[pawn.bit_length()][3]).step.target == step.target:
            return hop
    return None


@lru_cache(maxsize=2**13)
def _counted(
    geometry: Geometry,
    ways: tuple[tuple[Count, Arriving], ...],
    colors: tuple[Color, ...],
    playing: tuple[Color, Card, bool],
    idle: Move | None,
) -> tuple[tuple[Reach, ...], dict[int, Quiet]]:
    """Returns a reach for each of a card's counts, and its quiet moves.

    `ways` has each count, with how a pawn arrives by it. `playing` is the moves' player, card and
    `saved`. `idle` is a pass that is quiet if no pawn has a count.
    """
    reaches, quiet, steps, movable = [], {}, set(), 0
    for count, how in ways:
        sources = 0
        offers: list[Any] = [None] * (len(SPOT_AT) + 1)
        for spot in (spot for color in colors for spot in SPOTS[color].values()):
            hop = _hop(geometry, how, spot, count)
            if isinstance(hop, str) or (spot, hop.landing.target) in steps:
                continue  # two counts that give the same step are one move
            steps.add((spot, hop.landing.target))
            offer, move_id, if_quiet = _offer(*playing, hop)
            for key in bit_lengths(spot):
                offers[key] = offer
            if hop.landing.end.square is not HOME:
                quiet[move_id] = if_quiet
            sources |= spot.mask
        reaches.append((sources, offers))
        movable |= sources
    return tuple(reaches), quiet | ({id(idle): (-1, movable, 0, idle)} if idle else {})


@lru_cache(maxsize=2**15)
def _offer(player: Color, card: Card, saved: bool, hop: CountedHop) -> tuple[Offer, int, Quiet]:
    move, source = _move(player, card, STEP, saved, hop.step), hop.source
    offer = (move,), hop.blocker, source.later, hop
    return offer, id(move), (source.mask, hop.blocker | hop.sweeps, hop.shift, move)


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


@lru_cache(maxsize=2**10)
def _parts(
    geometry: Geometry, how: Arriving, sizes: tuple[Count, ...], colors: tuple[Color, ...]
) -> tuple[dict[Spot, Parts], int]:
    """Returns the parts from each spot of `colors`, and the bits of the spots that have any."""
    found = {}
    for spot in (spot for color in colors for spot in SPOTS[color].values() if sizes):
        hops = (_hop(geometry, how, spot, count) for count in sizes)
        found[spot] = tuple(None if isinstance(hop, str) else hop for hop in hops)
    return found, sum(spot.mask for spot in found if any(found[spot]))


@lru_cache(maxsize=2**8)
def _sorry_hops(geometry: Geometry, how: Arriving, color: Color) -> dict[Square, Hop]:
    start, landing_on = SPOTS[color][START], landings(geometry, how, color)
    return {to: Hop(start, Path((to,), ("sorry-card",)), landing_on[to]) for to in TRACK}


@attrs.define(init=False, eq=False, repr=False)
class Turn:
    """What many positions share: the rules, the geometry, the players and who is to move."""

    rules: Rules
    geometry: Geometry
    players: tuple[Color, ...]
    player: Color
    winners: tuple[Color, ...]  # empty unless the game is over
    key: str  # equal for equal turns
    seat: int
    following: "Turn"
    team: tuple[Color, ...]
    team_start: int
    team_track: int
    opponents_track: int
    homes: int
    all_home: int  # game-over: the side has finished when `board & homes == all_home`
    cards: Lazy[Card, CardTable]
    saved_cards: Lazy[Card, CardTable]  # a saved Sorry!, by the card that it is played instead of
    # These three are keyed by the pawn's colour, and then by its target.
    sorry_hops: Lazy[Color, dict[Square, Hop]]
    switching: Lazy[Color, dict[Square, Landing]]
    switched: Lazy[Color, dict[Square, Landing]]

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
        self.key = f"{rules} {' '.join(players)} {player} {board}"
        self.team = team(rules, player)
        self.team_start = mask_of(self.team, [START])
        self.team_track = sum(ON_TRACK[color] for color in self.team)
        self.opponents_track = sum(ON_TRACK.values()) - self.team_track
        self.homes = mask_of(self.team, [HOME])
        self.all_home = sum(SPOTS[color][HOME].one for color in self.team) * rules.pawns
        self.cards = Lazy(partial(CardTable, self, False))
        self.saved_cards = Lazy(partial(CardTable, self, True))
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
