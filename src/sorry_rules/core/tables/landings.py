"""Decides what happens when a pawn lands on a square: whether it is blocked, bumps or slides."""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import attrs

from sorry_rules.core.board import HOME, SAFETY, TRACK, Geometry, Slide, Square
from sorry_rules.core.colors import PARTNER, Color
from sorry_rules.core.rules import Rules
from sorry_rules.core.tables.bitboard import ON_SQUARE, SPOTS, Spot, mask_of


class Way(StrEnum):
    """How a pawn arrives on a square."""

    FORWARD = auto()
    BACKWARD = auto()
    PART = auto()  # it moves forward as part of a split
    SORRY = auto()  # it takes another pawn's place
    SWITCH = auto()  # it is the player's pawn in a switch
    SWITCHED = auto()  # it is the other pawn in a switch


class Barrier(NamedTuple):
    """A mask of squares that must be free: a pawn on any of `bits` makes a landing break `rule`.

    In a switch, barriers are checked after the two pawns have changed places, and only for the
    player's pawn.
    """

    rule: str
    bits: int


@attrs.define(eq=False)
class Landing:
    """The effect of one colour's pawn landing on one square, as masks of the bitboard."""

    target: Spot
    end: Spot  # where the pawn comes to rest, after any slide
    slide: tuple[Square, ...] = ()  # the squares that it slides over, including the last
    sweeps: int = 0  # any pawn on these bits is bumped to Start
    barriers: tuple[Barrier, ...] = ()
    blocker: int = 0  # the union of the barriers' bits
    rule_ids: tuple[str, ...] = ()  # on a slide's first square: why the pawn slides or stays


def reason_to_stay(rules: Rules, slide: Slide, color: Color, way: Way) -> str:
    """Returns the id of the rule that stops a pawn from taking `slide`, or "" if it slides."""
    if rules.slides == "none" or (rules.slides == "own" and slide.color is not color):
        return "slides"
    if rules.slides == "others" and slide.color is color:
        return "own-slide"
    return _way_not_to_slide(rules, way)


def _way_not_to_slide(rules: Rules, way: Way) -> str:
    if way is Way.BACKWARD and rules.no_back_slide:
        return "no-back-slide"
    if way is Way.SORRY and rules.no_sorry_slide:
        return "no-sorry-slide"
    if way in (Way.SWITCH, Way.SWITCHED) and rules.no_switch_slide:
        return "no-switch-slide"
    if way is Way.SWITCHED and not rules.both_slide:
        return "switch-slide"
    return ""


def landings(rules: Rules, geometry: Geometry, way: Way, color: Color) -> dict[Square, Landing]:
    """Returns the `Landing` on each square for a pawn of `color` that arrives in this `way`."""
    # Maps a slide's first square to its other squares and the id of any rule against sliding.
    heads: dict[Square, tuple[tuple[Square, ...], str]] = {
        slide.squares[0]: (slide.squares[1:], reason_to_stay(rules, slide, color, way))
        for slide in geometry.slides
    }
    for rider, squares in geometry.detours:
        if rider is color and (squares[-1] in TRACK or way in (Way.FORWARD, Way.PART)):
            heads[squares[0]] = squares[1:], _way_not_to_slide(rules, way)
    table = {}
    for square, spot in SPOTS[color].items():
        over, stays = heads.get(square, ((), ""))
        shaped_by = (stays or "slide",) if square in heads else ()
        over = () if stays else over
        table[square] = _landing(spot, over, tuple(_barriers(rules, way, spot, over)), shaped_by)
    return table


def _barriers(rules: Rules, way: Way, target: Spot, slide: tuple[Square, ...]) -> Iterator[Barrier]:
    """Yields the barriers to a landing, with the most obvious reason first."""
    color, covered = target.color, (target.square, *slide)
    partners = [PARTNER[color]] if rules.teams and rules.partners_block else []
    if way in (Way.FORWARD, Way.BACKWARD, Way.PART) and target.square is not HOME:
        yield Barrier("own-square", target.mask)  # the other ways target another colour
    if slide and slide[-1] in SAFETY:  # only a detour leads there
        yield Barrier("own-square", SPOTS[color][slide[-1]].mask)
    if partners and way not in (Way.SWITCH, Way.SWITCHED) and target.square in TRACK:
        yield Barrier("partners-block", mask_of(partners, [target.square]))
    if slide and rules.own_blocks_slide and way is not Way.SWITCHED:
        yield Barrier("own-blocks-slide", mask_of([color], covered))
        yield Barrier("partners-block", mask_of(partners, covered))


@lru_cache(maxsize=2**13)  # lets rule sets share identical landings
def _landing(
    target: Spot,
    slide: tuple[Square, ...],
    barriers: tuple[Barrier, ...],
    rule_ids: tuple[str, ...],
) -> Landing:
    covered = (target.square, *slide)
    return Landing(
        target=target,
        end=SPOTS[target.color][covered[-1]],
        slide=slide,
        # Every pawn on these squares is bumped. Only the track is shared, so Safety is safe.
        sweeps=sum(ON_SQUARE.get(square, 0) for square in covered),
        barriers=barriers,
        blocker=reduce(or_, (barrier.bits for barrier in barriers), 0),
        rule_ids=rule_ids,
    )
