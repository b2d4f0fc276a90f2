"""Hops. A hop is one pawn's complete movement, including any bumps and slide.

Every move is played as a short sequence of hops.
"""

from functools import cache, lru_cache

from sorry_rules.core.board import START, Square
from sorry_rules.core.move import Step
from sorry_rules.core.tables.bitboard import ON_SQUARE, SPOT_AT, SPOTS, Spot
from sorry_rules.core.tables.landings import Landing
from sorry_rules.core.tables.walks import Path


class Hop:
    """A pawn leaves `source`, steps on the squares of `path`, and lands.

    The target is the last square of `path`, except in a switch, where the path is empty. `rule_ids`
    lists the rules that determined the path, followed by those that determined the landing.
    `blocker` and `sweeps` are the landing's masks, without the moving pawn itself.
    """

    __slots__ = ("blocker", "landing", "path", "rule_ids", "shift", "source", "sweeps")

    def __init__(
        self,
        source: Spot,
        path: tuple[Square, ...],
        landing: Landing,
        rule_ids: tuple[str, ...] = (),
    ) -> None:
        self.source = source
        self.path = path
        self.landing = landing
        self.rule_ids = rule_ids + landing.rule_ids
        self.blocker, self.sweeps = landing.blocker, landing.sweeps
        if (
            self.sweeps | self.blocker
        ) & source.mask:  # a pawn that slides over its own source cannot block or bump itself
            self.blocker &= ~source.mask
            self.sweeps &= ~source.mask
        self.shift = landing.end.one - source.one  # what the hop adds to the board


@cache  # there are only so many spots and squares
def step_of(source: Spot, target: Square) -> Step:
    return Step(source.color, source.square, target)


class CountedHop(Hop):
    """A hop by a number of steps. These are stored in tables, with extra data for splits."""

    __slots__ = ("step", "touches")

    def __init__(self, source: Spot, path: Path, landing: Landing) -> None:
        super().__init__(source, path.squares, landing, path.rule_ids)
        self.step = step_of(source, landing.target.square)
        left = 0 if source.square is START else ON_SQUARE.get(source.square, source.mask)
        # The bits that playing this hop can read or change, excluding Start and Home.
        self.touches = left | landing.blocker | landing.sweeps


counted_hop = lru_cache(maxsize=2**15)(CountedHop)  # lets rule sets share identical hops


@cache  # there are only so many spots
def resting_on(spot: Spot) -> Landing:
    """Returns a landing with no bump or slide, used to place the other pawn of a switch."""
    return Landing(spot, spot)


def barrier_to(board: int, hop: Hop) -> tuple[str, Spot] | None:
    """Returns the id of the rule that blocks the hop and the blocking pawn, or None."""
    for rule, bits in hop.landing.barriers:
        if in_the_way := board & bits & hop.blocker:
            return rule, SPOT_AT[in_the_way.bit_length()]
    return None


def play_hop(board: int, hop: Hop) -> int:
    """Returns the board after the pawn has landed, bumped and slid."""
    bumped = board & hop.sweeps
    while bumped:
        spot = SPOT_AT[bumped.bit_length()]
        board += SPOTS[spot.color][START].one - spot.one
        bumped &= spot.later
    return board + hop.shift
