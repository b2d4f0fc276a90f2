"""What happens where a pawn lands: it is blocked, it bumps, it slides."""

from functools import lru_cache
from typing import TypeAlias

import attrs

from sorry_rules.core.board import HOME, START, Square
from sorry_rules.core.colors import Color
from sorry_rules.core.rules import Slides
from sorry_rules.core.tables.bitboard import ON_SQUARE, SPOT_AT, SPOTS, Spot
from sorry_rules.core.tables.walks import usable_slides


@attrs.define(eq=False)
class Landing:
    """The effect of one colour's pawn landing on one square, as masks of the bitboard."""

    target: Spot
    end: Spot  # where the pawn comes to rest, after any slide
    slide: tuple[Square, ...]  # the squares that it slides over, the end last
    blocker: int  # a pawn here forbids the landing
    sweeps: int  # the pawns here go to Start


Leg: TypeAlias = tuple[Spot, tuple[Square, ...], Landing]
"""A pawn is lifted from a spot, steps on some squares, and lands. A move is a few of these."""


@lru_cache(maxsize=12)
def landings(slides: Slides, color: Color) -> dict[Square, Landing]:
    """A colour's landing on each square."""
    spots = SPOTS[color]
    slide_from: dict[Square, range] = {slide[0]: slide for slide in usable_slides(slides, color)}
    table = {}
    for square, spot in spots.items():
        covered = slide_from.get(square) or [square]
        table[square] = Landing(
            target=spot,
            end=spots[covered[-1]],  # slide
            slide=tuple(covered[1:]),
            blocker=0 if square is HOME else spot.mask,  # own-square, one-per-square
            # bump, slide-bump; and safety-protects, for only track squares are shared
            sweeps=sum(ON_SQUARE.get(each, 0) for each in covered),
        )
    return table


def set_down(spot: Spot) -> Landing:
    """A landing that disturbs nothing, as of the other pawn of a switch (switch-slide)."""
    return Landing(spot, spot, (), 0, 0)


def land(board: int, source: Spot, landing: Landing) -> int:
    """The board after the pawn on `source` has landed, bumped and slid."""
    board -= source.one
    bumped = board & landing.sweeps
    while bumped:
        spot = SPOT_AT[bumped.bit_length()]
        board += SPOTS[spot.color][START].one - spot.one
        bumped &= spot.later
    return board + landing.end.one
