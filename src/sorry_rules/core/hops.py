"""Hops: what `movement` decides, as masks of the bitboard.

A hop is one pawn's complete movement, with any bumps and slide. Every move is played as a short
sequence of hops. Equal landings and hops are one object, whichever rule sets they come from.
"""

from functools import cache, lru_cache

from sorry_rules.core.bitboard import ON_SQUARE, SPOT_AT, SPOTS, Spot, mask_of
from sorry_rules.core.board import START, Geometry, Square
from sorry_rules.core.colors import Color
from sorry_rules.core.move import Step
from sorry_rules.core.movement import Arriving, Effect, Path, land


class Landing:
    """The `Effect` of one colour's pawn landing on one square, with its masks."""

    __slots__ = ("barriers", "blocker", "end", "rule_ids", "slide", "sweeps", "target")

    def __init__(self, target: Spot, effect: Effect, *, bumps: bool = True) -> None:
        covered = (target.square, *effect.slide)
        self.target = target
        self.end = SPOTS[target.color][covered[-1]]  # where the pawn comes to rest
        self.slide = effect.slide
        self.rule_ids = effect.rule_ids
        self.sweeps = sum(ON_SQUARE.get(square, 0) for square in covered) if bumps else 0
        self.barriers = [(rule, mask_of([c], squares)) for rule, c, squares in effect.barriers]
        self.blocker = 0  # the bits of all the barriers
        for _, bits in self.barriers:
            self.blocker |= bits


_landing = lru_cache(maxsize=2**13)(Landing)


@lru_cache(maxsize=2**10)
def landings(geometry: Geometry, how: Arriving, color: Color) -> dict[Square, Landing]:
    """Returns the landing on each square for a pawn of `color`."""
    return {s: _landing(spot, land(geometry, how, color, s)) for s, spot in SPOTS[color].items()}


@cache  # there are only so many spots
def resting_on(spot: Spot) -> Landing:
    """Returns a landing with no bump or slide, used to place the other pawn of a switch."""
    return Landing(spot, Effect((), (), ()), bumps=False)


NO_PATH = Path((), ())


class Hop:
    """A pawn leaves `source`, steps on the squares of `path`, and lands.

    The path ends with the target, except in a switch, where it is empty. `blocker` and `sweeps` are
    the landing's masks without the moving pawn, which can slide over the square that it left.
    """

    __slots__ = ("blocker", "landing", "path", "shift", "source", "sweeps")

    def __init__(self, source: Spot, path: Path, landing: Landing) -> None:
        self.source = source
        self.path = path
        self.landing = landing
        self.blocker, self.sweeps = landing.blocker, landing.sweeps
        if (self.sweeps | self.blocker) & source.mask:
            self.blocker &= ~source.mask
            self.sweeps &= ~source.mask
        self.shift = landing.end.one - source.one  # what the hop adds to the board

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """The ids of the rules that determined the path, and then the landing."""
        return self.path.rule_ids + self.landing.rule_ids


@cache  # there are only so many spots and squares
def step_of(source: Spot, target: Square) -> Step:
    return Step(source.color, source.square, target)


class CountedHop(Hop):
    """A hop by a number of steps. These are stored in tables, with extra data for splits."""

    __slots__ = ("step", "touches")

    def __init__(self, source: Spot, path: Path, landing: Landing) -> None:
        super().__init__(source, path, landing)
        self.step = step_of(source, landing.target.square)
        left = 0 if source.square is START else ON_SQUARE.get(source.square, source.mask)
        # The bits that playing this hop can read or change, excluding Start and Home.
        self.touches = left | landing.blocker | landing.sweeps


counted_hop = lru_cache(maxsize=2**15)(CountedHop)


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
