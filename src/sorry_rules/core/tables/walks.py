"""Finds the path along which a count takes a pawn, ignoring all other pawns."""

from typing import NamedTuple

from sorry_rules.core.board import HOME, SAFETY, START, Geometry, Square
from sorry_rules.core.cards import COUNTS, SEVEN, SORRY, TWO, Card
from sorry_rules.core.colors import Color
from sorry_rules.core.rules import Rules


class Count(NamedTuple):
    """A number of steps that `rule` lets a pawn take with `card`. Negative steps go backward."""

    card: Card
    steps: int
    rule: str


class Path(NamedTuple):
    """The squares that a pawn steps on, and the rules that determined them, most specific first."""

    squares: tuple[Square, ...]
    rule_ids: tuple[str, ...]


PARTS = tuple(Count(SEVEN, steps, "seven-split") for steps in range(1, 7))


def counts(rules: Rules, card: Card) -> tuple[Count, ...]:
    """Returns the counts by which `card` can move a single pawn."""
    if card is SORRY and rules.sorry_four:
        return (Count(card, 4, "sorry-four"),)
    return tuple(Count(card, steps, "card-distance") for steps in COUNTS[card])


def walk(
    rules: Rules, geometry: Geometry, color: Color, source: Square, count: Count
) -> Path | str:
    """Returns the path of a pawn that moves by `count`, or the id of the rule against it."""
    if source is HOME:
        return "home-is-final"
    if source is START:
        return _from_start(rules, geometry.ahead(color, START), count)
    if count.steps < 0:
        return _backward(rules, source, geometry.behind(color, source, -count.steps), count)
    return _forward(rules, geometry.ahead(color, source), count.steps, count.rule)


def _from_start(rules: Rules, ahead: tuple[Square, ...], count: Count) -> Path | str:
    if rules.any_start:
        may_leave, steps, shaped_by = count.steps > 0, count.steps, ["any-start", count.rule]
    else:
        may_leave, steps, shaped_by = count.card in (Card.ONE, TWO), 1, ["leave-start"]
    if not may_leave:
        return shaped_by[0]
    if rules.start != "usual":
        if count.rule != "card-distance":  # a part of a split, or the four of Sorry!
            return "start"
        if (changed := count.steps if rules.start == "count" else 1) != steps:
            return _forward(rules, ahead, changed, "start", *shaped_by)
    return _forward(rules, ahead, steps, *shaped_by)


def _backward(
    rules: Rules, source: Square, squares: tuple[Square, ...], count: Count
) -> Path | str:
    if source in SAFETY and rules.safety == "forward":
        return "safety"
    if source in SAFETY and rules.safety == "closed" and squares[-1] not in SAFETY:
        return "safety"
    return Path(squares, ("backward", count.rule))


def _forward(rules: Rules, ahead: tuple[Square, ...], steps: int, *shaped_by: str) -> Path | str:
    squares = ahead[:steps]
    if SAFETY[0] in squares:
        shaped_by = ("safety-entry", *shaped_by)
    if len(squares) == steps:
        return Path(squares, shaped_by)
    return Path(squares, ("overshoot", *shaped_by)) if rules.overshoot else "exact-home"
