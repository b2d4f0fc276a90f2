"""How one pawn moves: the path along which a count takes it, and what happens where it lands.

`counts`, `parts` and `arriving` turn a rule set into small values, and `walk` and `land` read only
those. Rule sets that give equal values move alike, and so can share the tables built from them.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from sorry_rules.core.board import HOME, SAFETY, START, TRACK, Geometry, Slide, Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import PARTNER, Color
from sorry_rules.core.rules import Rules, Safety, Slides, card_powers


class Count(NamedTuple):
    """A number of steps that `rule` gives a pawn, with all that the rule set says about them."""

    steps: int  # negative steps go backward, and a count of 0 only leaves Start
    rule: str
    out: int  # the steps of a pawn in Start, counting the start circle; 0 if it cannot leave
    out_rules: tuple[str, ...]  # the ids of the rules that decide `out`, most specific first
    overshoot: bool
    safety: Safety


class Path(NamedTuple):
    """The squares that a pawn steps on, and the rules that determined them, most specific first."""

    squares: tuple[Square, ...]
    rule_ids: tuple[str, ...]


def counts(rules: Rules, card: Card) -> tuple[Count, ...]:
    """Returns the counts by which `card` can move a single pawn."""
    powers = card_powers(rules)[card]
    if powers.sorry:
        return tuple(count_of(rules, n, "sorry-four", rules.any_start) for n in powers.counts)
    # leave-start: a pawn leaves by a forward count. A card that has none gets a count of 0 for it.
    forward = powers.forward or ((0,) if powers.start else ())
    return (
        *(count_of(rules, steps, "card-distance", powers.start) for steps in forward),
        *(count_of(rules, -steps, "card-distance", leaves_start=False) for steps in powers.back),
    )


def parts(rules: Rules, card: Card) -> tuple[Count, ...]:
    """Returns the counts that a part of a split can have, from 1 up. Empty if `card` has none."""
    powers = card_powers(rules)[card]
    whole = powers.forward[0] if powers.split else 0
    return tuple(count_of(rules, n, "seven-split", rules.any_start) for n in range(1, whole))


def count_of(rules: Rules, steps: int, rule: str, leaves_start: bool) -> Count:
    out, out_rules = _way_out(rules, max(steps, 1), rule, leaves_start)
    overshoot, safety = rules.overshoot and steps >= 0, rules.safety if steps < 0 else "open"
    return Count(steps, rule, out, out_rules, overshoot, safety)


def _way_out(rules: Rules, steps: int, rule: str, may_leave: bool) -> tuple[int, tuple[str, ...]]:
    """Returns how far a count takes a pawn out of Start, and the rules that decide it."""
    if not may_leave:
        return 0, ("any-start" if rules.any_start else "leave-start",)
    usual = steps if rules.any_start else 1
    ids = ("any-start", rule) if rules.any_start else ("leave-start",)
    if rules.start == "usual":
        return usual, ids
    if rule != "card-distance":  # a part of a split, or the four of Sorry!
        return 0, ("start",)
    out = steps if rules.start == "count" else 1
    return out, ids if out == usual else ("start", *ids)


def walk(geometry: Geometry, color: Color, source: Square, count: Count) -> Path | str:
    """Returns the path of a pawn that moves by `count`, or the id of the rule against it.

    Other pawns make no difference to the path (jump).
    """
    if source is HOME:
        return "home-is-final"
    if source is START:
        if not count.out:
            return count.out_rules[0]
        return Path(geometry.ahead(color, START)[: count.out], count.out_rules)
    if count.steps < 0:
        return _backward(source, geometry.behind(color, source, -count.steps), count)
    return _forward(geometry.ahead(color, source), count) if count.steps else count.rule


def _backward(source: Square, squares: tuple[Square, ...], count: Count) -> Path | str:
    if source in SAFETY and count.safety == "forward":
        return "safety"
    if source in SAFETY and count.safety == "closed" and squares[-1] not in SAFETY:
        return "safety"
    return Path(squares, ("backward", count.rule))


def _forward(ahead: tuple[Square, ...], count: Count) -> Path | str:
    squares = ahead[: count.steps]
    ids = ("safety-entry", count.rule) if SAFETY[0] in squares else (count.rule,)
    if len(squares) == count.steps:
        return Path(squares, ids)
    return Path(squares, ("overshoot", *ids)) if count.overshoot else "exact-home"


class Way(StrEnum):
    """How a pawn arrives on a square."""

    FORWARD = auto()
    BACKWARD = auto()
    PART = auto()  # it moves forward as part of a split
    SORRY = auto()  # it takes another pawn's place
    SWITCH = auto()  # it is the player's pawn in a switch
    SWITCHED = auto()  # it is the other pawn in a switch


def way_of(count: Count) -> Way:
    if count.rule == "seven-split":
        return Way.PART
    return Way.BACKWARD if count.steps < 0 else Way.FORWARD


class Arriving(NamedTuple):
    """All that a rule set says about a pawn that arrives in one `way`."""

    way: Way
    slides: Slides
    stays: str  # the id of a rule that keeps such a pawn off every slide, or ""
    partners_block: bool
    own_blocks_slide: bool


def arriving(rules: Rules, way: Way) -> Arriving:
    partners_block = rules.teams and rules.partners_block
    return Arriving(way, rules.slides, _stays(rules, way), partners_block, rules.own_blocks_slide)


def _stays(rules: Rules, way: Way) -> str:
    if way is Way.BACKWARD and rules.no_back_slide:
        return "no-back-slide"
    if way is Way.SORRY and rules.no_sorry_slide:
        return "no-sorry-slide"
    if way in (Way.SWITCH, Way.SWITCHED) and rules.no_switch_slide:
        return "no-switch-slide"
    if way is Way.SWITCHED and not rules.both_slide:
        return "switch-slide"
    return ""


def against_riding(slides: Slides, slide: Slide, color: Color) -> str:
    """Returns the id of the rule by which `slide` does not carry `color`, or "" if it does."""
    if slides == "none" or (slides == "own" and slide.color is not color):
        return "slides"
    return "own-slide" if slides == "others" and slide.color is color else ""


class Barrier(NamedTuple):
    """A pawn of `color` on any of `squares` makes a landing break `rule`."""

    rule: str
    color: Color
    squares: tuple[Square, ...]


class Effect(NamedTuple):
    """What happens where a pawn lands, unless one of the `barriers` forbids it.

    The pawn goes on over the squares of `slide`. It sends to Start every other pawn on the square
    where it lands (bump) and on those (slide-bump). Only the track is shared (safety-protects).
    """

    slide: tuple[Square, ...]
    barriers: tuple[Barrier, ...]
    rule_ids: tuple[str, ...]  # on a slide's first square: why the pawn slides or stays


def land(geometry: Geometry, how: Arriving, color: Color, target: Square) -> Effect:
    """Returns what happens when a pawn of `color` lands on `target`."""
    slide: tuple[Square, ...] = ()
    rule = ""
    for each in geometry.slides:
        if each.squares[0] == target:
            slide = each.squares[1:]
            rule = against_riding(how.slides, each, color) or how.stays or "slide"
    for rider, squares in geometry.detours:  # only on the faulty boards that the validator models
        may_take = squares[-1] in TRACK or how.way in (Way.FORWARD, Way.PART)
        if rider is color and squares[0] == target and may_take:
            slide, rule = squares[1:], how.stays or "slide"
    slide = slide if rule == "slide" else ()
    return Effect(slide, tuple(_barriers(how, color, target, slide)), (rule,) if rule else ())


def _barriers(
    how: Arriving, color: Color, target: Square, slide: tuple[Square, ...]
) -> Iterator[Barrier]:
    """Yields the barriers to a landing, with the most obvious reason first.

    In a switch they are checked after the pawns have changed places, and only for the player's.
    """
    if how.way in (Way.FORWARD, Way.BACKWARD, Way.PART) and target is not HOME:
        yield Barrier("own-square", color, (target,))  # the other ways target another colour
    if slide and slide[-1] in SAFETY:  # only a detour leads there
        yield Barrier("own-square", color, slide[-1:])
    if how.partners_block and how.way not in (Way.SWITCH, Way.SWITCHED) and target in TRACK:
        yield Barrier("partners-block", PARTNER[color], (target,))
    if slide and how.own_blocks_slide and how.way is not Way.SWITCHED:
        yield Barrier("own-blocks-slide", color, (target, *slide))
        if how.partners_block:
            yield Barrier("partners-block", PARTNER[color], (target, *slide))
