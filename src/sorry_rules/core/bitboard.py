"""The bitboard: all the pawns of a position, packed into one integer.

Each colour has one bit for each track and Safety square, and a three-bit counter each for Start and
Home. Moving a pawn is therefore one subtraction and one addition, testing for a pawn is one mask,
and equal boards are equal numbers.

From the highest bit down, the bits are in the order in which the notation lists pawns. To visit the
pawns in that order, take `SPOT_AT[bits.bit_length()]` and continue with `bits & spot.later`.
"""

from collections.abc import Iterable
from functools import lru_cache

import attrs

from sorry_rules.core.board import HOME, SQUARES, START, TRACK, Square
from sorry_rules.core.colors import COLORS, Color


@attrs.define(eq=False)
class Spot:
    """One colour on one square, and the bits that represent it in the bitboard."""

    color: Color
    square: Square
    one: int  # what one pawn here adds to the board
    mask: int  # the bits that are set when any pawn is here
    later: int  # the bits of every spot after this one


def _lay_out() -> tuple[dict[Color, dict[Square, Spot]], dict[int, Spot]]:
    spots: dict[Color, dict[Square, Spot]] = {color: {} for color in COLORS}
    spot_at: dict[int, Spot] = {}
    for color in reversed(COLORS):
        for square in reversed(SQUARES):
            width = 3 if square in (START, HOME) else 1
            one = 1 << len(spot_at)
            spots[color][square] = spot = Spot(color, square, one, one * (2**width - 1), one - 1)
            for _ in range(width):
                spot_at[len(spot_at) + 1] = spot
    return spots, spot_at


SPOTS, SPOT_AT = _lay_out()


def mask_of(colors: Iterable[Color], squares: Iterable[Square]) -> int:
    """Returns the mask for these colours on these squares. Iterates `squares` once per colour."""
    return sum(SPOTS[color][square].mask for color in colors for square in squares)


ANYWHERE = {color: mask_of([color], SQUARES) for color in COLORS}
ON_TRACK = {color: mask_of([color], TRACK) for color in COLORS}
ON_SQUARE: dict[Square, int] = {square: mask_of(COLORS, [square]) for square in TRACK}


def pawns_in(board: int, area: int) -> list[Spot]:
    """Returns the occupied spots under the mask `area`, in the notation's order."""
    spots, bits = [], board & area
    while bits:
        spot = SPOT_AT[bits.bit_length()]
        spots.append(spot)
        bits &= spot.later
    return spots


def bit_lengths(spot: Spot) -> range:
    """Returns the values that `bits.bit_length()` can have when `spot` is first in `bits`."""
    return range(spot.one.bit_length(), spot.mask.bit_length() + 1)


def count_on(board: int, spot: Spot) -> int:
    """Returns the number of pawns on the spot."""
    return (board & spot.mask) // spot.one


def squares_of(board: int, color: Color) -> tuple[Square, ...]:
    """Returns the square of each pawn of a colour, in the notation's order."""
    return _squares(board & ANYWHERE[color])


@lru_cache(maxsize=2**13)  # a move leaves most colours as they were
def _squares(bits: int) -> tuple[Square, ...]:
    squares: list[Square] = []
    for spot in pawns_in(bits, bits):
        squares += [spot.square] * count_on(bits, spot)
    return tuple(squares)


def spot_on(board: int, square: Square, area: int = -1) -> Spot | None:
    """Returns the occupied spot on a track square, under the mask `area` if given, or None."""
    return SPOT_AT.get((board & area & ON_SQUARE.get(square, 0)).bit_length())
