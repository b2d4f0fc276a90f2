"""Where a count takes a pawn under a rule set, on an empty board."""

from sorry_rules.core.board import CIRCLE, HOME, SLIDES, START, Square, ahead, behind
from sorry_rules.core.cards import COUNTS, SORRY, TWO, Card
from sorry_rules.core.colors import COLORS, PARTNER, Color
from sorry_rules.core.rules import Rules, Slides

SPLIT_COUNTS = range(1, 7)  # seven-split: the counts that one part may take


def team(rules: Rules, player: Color) -> tuple[Color, ...]:
    """The colours that `player` moves and wins with, in turn order."""
    return tuple(c for c in COLORS if c is player or (rules.teams and c is PARTNER[player]))


def counts(rules: Rules, card: Card) -> tuple[int, ...]:
    """The counts by which `card` moves a single pawn."""
    return (4,) if card is SORRY and rules.sorry_four else COUNTS[card]


def walk(rules: Rules, color: Color, source: Square, card: Card, count: int) -> tuple[Square, ...]:
    """The squares that a pawn steps on, its target last. Empty if it cannot use the count."""
    if source is HOME:  # home-is-final
        return ()
    if source is START:
        circle = CIRCLE[color]
        if rules.any_start:
            return (circle, *ahead(color, circle))[: max(count, 0)]
        return (circle,) if card in (Card.ONE, TWO) else ()  # leave-start
    if count < 0:
        return behind(color, source, -count)
    path = ahead(color, source)[:count]
    return path if len(path) == count or rules.overshoot else ()  # exact-home


def usable_slides(slides: Slides, color: Color) -> tuple[range, ...]:
    """The slides that carry a pawn of `color` (slide, own-slide)."""
    owners = {"all": COLORS, "others": [c for c in COLORS if c is not color], "none": ()}[slides]
    return tuple(slide for owner in owners for slide in SLIDES[owner])
