"""A hop is one pawn's part in a move. Every move is played as a few hops, one after another."""

from functools import cache, lru_cache

from sorry_rules.core.board import START, Square
from sorry_rules.core.move import Step
from sorry_rules.core.tables.bitboard import ON_SQUARE, SPOT_AT, SPOTS, Spot
from sorry_rules.core.tables.landings import Landing
from sorry_rules.core.tables.walks import Path


class Hop:
    """A pawn is lifted from `source`, steps on the squares of `path`, and lands.

    The target is the last square of `path`, but a switch has no path. `rule_ids` name the
    rules that shaped the path, and then the landing.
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
        ) & source.mask:  # it slides over its own square, but cannot meet itself
            self.blocker &= ~source.mask
            self.sweeps &= ~source.mask
        self.shift = landing.end.one - source.one  # what the hop adds to the board


@cache  # there are only so many spots and squares
def step_of(source: Spot, target: Square) -> Step:
    return Step(source.color, source.square, target)


class CountedHop(Hop):
    """A hop by a count. These are tabled, with what a split needs worked out in advance."""

    __slots__ = ("step", "touches")

    def __init__(self, source: Spot, path: Path, landing: Landing) -> None:
        super().__init__(source, path.squares, landing, path.rule_ids)
        self.step = step_of(source, landing.target.square)
        left = 0 if source.square is START else ON_SQUARE.get(source.square, source.mask)
        # The bits that playing it can read or change, Start and Home apart.
        self.touches = left | landing.blocker | landing.sweeps


counted_hop = lru_cache(maxsize=2**15)(CountedHop)  # rule sets share the hops in which they agree


@cache  # there are only so many spots
def resting_on(spot: Spot) -> Landing:
    """A landing that disturbs nothing, as when the other pawn of a switch is set down."""
    return Landing(spot, spot)


def barrier_to(board: int, hop: Hop) -> tuple[str, Spot] | None:
    """The rule that forbids the hop on this board, and the pawn that is in the way."""
    for rule, bits in hop.landing.barriers:
        if in_the_way := board & bits & hop.blocker:
            return rule, SPOT_AT[in_the_way.bit_length()]
    return None


def play_hop(board: int, hop: Hop) -> int:
    """The board after the pawn has landed, bumped and slid."""
    bumped = board & hop.sweeps
    while bumped:
        spot = SPOT_AT[bumped.bit_length()]
        board += SPOTS[spot.color][START].one - spot.one
        bumped &= spot.later
    return board + hop.shift
