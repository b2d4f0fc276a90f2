"""Scenes, which are small positions that each test a rule, a card or an edge case.

A scene is written with red to move. `suite` rotates it for whichever colour plays it.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import attrs

from sorry_rules.core.board import (
    CIRCLE,
    ENTRY,
    HOME,
    ROUTE,
    SAFETY,
    SLIDES,
    START,
    TRACK,
    Square,
    shifted,
)
from sorry_rules.core.cards import SORRY, Card, Powers
from sorry_rules.core.colors import Color
from sorry_rules.core.rules import Rules, card_powers, cards_that, with_options


@attrs.frozen
class Scene:
    """A card, and the pawns that matter. `turns` is the number of colours to test it with."""

    card: Card
    own: Sequence[Square]
    others: Sequence[Square] = ()  # an opponent's
    partner: Sequence[Square] = ()
    rest: Square = START  # where the player's other pawns are
    saved: int = 0
    turns: int = 1
    every_table: bool = False  # whether to test it with each number of players


_ROUTE = ROUTE[Color.RED]
_ENTRY, _CIRCLE = ENTRY[Color.RED], CIRCLE[Color.RED]
_SLIDES = [slide for slides in SLIDES.values() for slide in slides]
_SAFE1, _SAFE2, _SAFE3, _SAFE4, _SAFE5 = SAFETY
_FAR = 36  # a square that is clear of every slide, and stays so for a few steps


def _before(square: Square, count: int) -> Square:
    """Returns the square from which red reaches `square` by a signed count, or comes nearest."""
    if isinstance(square, int):
        return (square - count) % len(TRACK)
    return _ROUTE[min(_ROUTE.index(square) - count, _ROUTE.index(_SAFE5))]


def plain_count(powers: Powers) -> int:
    """Returns the count of a card that can only take one pawn forward, and otherwise 0."""
    has_more = powers.back or powers.split or powers.switch or powers.sorry
    return powers.forward[0] if len(powers.forward) == 1 and not has_more else 0


def lone_pawns(rules: Rules) -> Iterator[Scene]:
    """Yields the probe: a lone pawn moving from every square, which reveals the engine's board.

    An opponent's pawn stands far away. If it appears to move, the adapter is shifting the numbers.
    """
    powers = card_powers(rules)
    simplest = min(powers, key=lambda card: plain_count(powers[card]) or len(TRACK))
    for square in (START, *_ROUTE[:-1]):
        yield Scene(simplest, [square], [_FAR if square in range(30) else 21], rest=HOME, turns=4)
    for card, square in product(cards_that("back", rules)[:1], [*range(0, 60, 5), _SAFE1]):
        yield Scene(card, [square], [(_FAR + 2) if square in range(30) else 22], turns=2)


def directed(rules: Rules) -> Iterator[Scene]:
    """Yields the scenes that aim at the rules, for the cards that `rules` has.

    One seeded stream seats all the scenes. A scene added anywhere but at the end would change every
    case after it, and so spoil users' baseline reports.
    """
    powers = card_powers(rules)
    counted = [(card, count) for card in powers for count in powers[card].counts]
    splitting = [(card, powers[card].forward[0]) for card in cards_that("split", rules)]
    switching, again = cards_that("switch", rules), cards_that("again", rules)
    for card, count in counted:
        yield from _alone(card, count)
        yield from _meetings(card, count)
    yield from _starts(rules)
    for slide in _SLIDES:
        yield from _slide(slide, counted, splitting, switching)
    for card, whole in splitting:
        yield from _splits(card, whole)
    yield from _switches_and_sorries(switching)
    yield from _endings(switching, again)
    if rules.can_keep:
        yield from _saved_cards(rules)
    if rules.teams:
        yield from _partners(rules, [*switching, SORRY, *cards_that("split", rules)])
    for card, _ in splitting if rules.any_split else ():
        yield from _longer_splits(card)
    for card, whole in splitting:
        yield from _splits_onto_slides(card, whole)
    # A finished game for every card, so that an engine with only a few cards meets one.
    yield from (Scene(card, [_FAR], [HOME] * 4) for card in rules.cards)
    yield from _stuck(rules)
    for card, count in counted:
        yield from _crowds(card, count)


def _alone(card: Card, count: int) -> Iterator[Scene]:
    for square in TRACK[count % 4 :: 4]:
        yield Scene(card, [square])
    edges: list[Square] = [_before(0, count), _before(59, count)]
    if count > 0:
        edges += [_before(target, count) for target in (_ENTRY, _SAFE1, _SAFE5, HOME)]
        edges += [_before(HOME, max(count - 1, 1)), _ENTRY, _ENTRY + 1]
    else:
        edges += [*range(_ENTRY, _CIRCLE + 3), *SAFETY]
    for edge in dict.fromkeys(edges):
        yield Scene(card, [edge], turns=4 if edge in SAFETY else 2)
    yield Scene(card, [_SAFE5], rest=HOME, turns=2)


def _meetings(card: Card, count: int) -> Iterator[Scene]:
    for target in (_FAR, _ENTRY, _CIRCLE, 28, 15):
        source = _before(target, count)
        yield Scene(card, [source], [target], turns=2 if target == _FAR else 1)
        yield Scene(card, [source, target])
    if abs(count) > 1:
        source, passed = _before(_FAR, count), _before(_FAR, 1 if count > 0 else -1)
        yield Scene(card, [source], [passed], turns=2)
        yield Scene(card, [source, passed])
    target_in = _SAFE4 if count > 0 else _SAFE1
    source = _before(target_in, count)
    yield Scene(card, [source, target_in])
    yield Scene(card, [source], [target_in])
    if abs(count) > 1:
        yield Scene(card, [source, _SAFE3])
    if count > 0:
        yield Scene(card, [_before(HOME, count), HOME])


def _starts(rules: Rules) -> Iterator[Scene]:
    starting = cards_that("start", with_options(rules, {"any_start": False}))
    for card in rules.cards:
        yield Scene(card, [], turns=4)
        yield Scene(card, [HOME])
        yield Scene(card, [], [_CIRCLE], turns=4 if card in starting else 1)
        yield Scene(card, [_CIRCLE], turns=4 if card in starting else 1)
        yield Scene(card, [_FAR, 6])


def _slide(
    slide: range,
    counted: list[tuple[Card, int]],
    splitting: list[tuple[Card, int]],
    switching: list[Card],
) -> Iterator[Scene]:
    def onto(square: int, wanted: int) -> tuple[Card, Square]:
        """Returns the card whose count is nearest to `wanted`, and its way to `square`."""
        card, count = min(counted, key=lambda each: abs(each[1] - wanted), default=(SORRY, 0))
        return card, _before(square, count)

    def scene(card: Card, source: Square, own: list[Square], others: list[Square]) -> Scene:
        return Scene(card, [source, *own], others)

    head = slide[0]
    for card, count in counted:
        yield Scene(card, [_before(head, count)], turns=2 if count < 0 else 1)
    yield from (Scene(card, [_FAR], [head], turns=2) for card in switching)
    yield Scene(SORRY, [], [head], turns=2)
    for card, whole in splitting:
        yield Scene(card, [_before(head, whole // 2), _FAR], turns=2)
    for square in range(head - 1, slide[-1] + 2):
        yield scene(*onto(head, 3), [], [square])
        yield scene(*onto(head, 5), [square], [])
        yield scene(*onto(square, 8), [], [_before(square, -1)])
    yield scene(*onto(head, 2), [head + 1], [head + 2, slide[-1]])
    yield scene(*onto(head, -4), [], [head + 1])
    yield scene(*onto(head, -1), [head + 2], [])
    for card, whole in splitting:
        yield Scene(card, [_before(head, min(2, whole - 1)), _FAR], [head + 2])
    for card, own in product((*switching, SORRY), (True, False)):
        pawns: list[Square] = [] if card is SORRY else [_FAR]
        yield Scene(card, [*pawns, head + 2] if own else pawns, [head, head + 1][: 2 - own])
    # The other pawn of a switch is put on the slide's first square, or further along.
    for card in switching:
        yield Scene(card, [head], [_FAR], turns=2)
        yield Scene(card, [head, head + 2], [_FAR])
        yield Scene(card, [head + 2], [head])


def _splits(card: Card, whole: int) -> Iterator[Scene]:
    yield Scene(card, [_FAR - 1, 5], turns=4)
    yield Scene(card, [_FAR - 1, 5, 20], turns=2)
    for gap in range(1, whole + 1):
        yield Scene(card, [5, 5 + gap], turns=2)
        yield Scene(card, [21, 21 + gap])
        yield Scene(card, [_FAR - 1, 5], [5 + gap])
        yield Scene(card, [5, 5 + gap, _FAR - 1])
    last = _ROUTE[-whole - 2 : -1]
    for index, first in enumerate(last):
        yield Scene(card, [first, _FAR], turns=2)
        for second in last[index + 1 :]:
            yield Scene(card, [first, second], rest=HOME if index % 2 else START)


def _splits_onto_slides(card: Card, whole: int) -> Iterator[Scene]:
    """Yields splits in which one pawn slides while another is in Safety or on the slide.

    An engine's internal square numbers wrap round somewhere, so it may confuse any slide with
    Safety.
    """
    for slide in _SLIDES:
        slider = _before(slide[0], whole - 1)
        yield Scene(card, [slider, _SAFE1], turns=4)
        yield Scene(card, [slider, _SAFE2, _SAFE4], turns=4)
        yield Scene(card, [slider, _SAFE3, _SAFE5])
        yield Scene(card, [slider, slide[2]], turns=4)
        yield Scene(card, [slider, slide[-1]])


def _longer_splits(card: Card) -> Iterator[Scene]:
    """Yields scenes for any-split. The side's pawns that a scene does not need are Home."""
    trios: list[list[Square]] = [[5, 20, _FAR], [5, 6, 7], [21, 22, 26], [_SAFE2, _SAFE4, _SAFE5]]
    for trio in trios:
        yield Scene(card, trio, [8, 25], rest=HOME, turns=2)
        yield Scene(card, trio[:1], [], [*trio[1:], HOME, HOME], rest=HOME, turns=2)
    yield Scene(card, [5, 20, _FAR, 50], rest=HOME)
    yield Scene(card, [5, 20, _FAR], [], [6, 50, HOME, HOME], rest=HOME)


def _switches_and_sorries(switching: list[Card]) -> Iterator[Scene]:
    near: list[list[Square]] = [[], [21], [_SAFE3], [HOME], [21, 50], [_SAFE5, 21]]
    owns: list[Square] = [_FAR, 0, _ENTRY, 56, _CIRCLE, _SAFE2, HOME]
    for rest in (START, HOME):
        for card, own, others in product(switching, owns, near):
            yield Scene(card, [own], others, rest=rest)
        for others in near:
            yield Scene(SORRY, [HOME], others, rest=rest, turns=2)
            yield Scene(SORRY, [_FAR], others, rest=rest, turns=2)
    for card in switching:
        yield Scene(card, [_FAR, 6], [21], turns=4)
        yield Scene(card, [0, 58], [21], turns=4)
    for square in (0, 2, 3, 4, 17, 19, 32, 34, 47, 49, 59):
        yield Scene(SORRY, [], [square], turns=2)
        yield from (Scene(card, [_FAR], [square], turns=2) for card in switching)
        yield Scene(Card.FIVE, [_before(square, 5)], [square], turns=4)


def _endings(switching: list[Card], again: list[Card]) -> Iterator[Scene]:
    for card in (Card.ONE, Card.TWO, Card.FOUR, *switching, SORRY):
        yield Scene(card, [], [21], [HOME] * 4, rest=HOME, turns=2)
        yield Scene(card, [_FAR], [HOME] * 4, turns=2)
    for card in dict.fromkeys([Card.TWO, *again]):  # the 2 shows no-redraw too
        yield Scene(card, [_SAFE4], [], [HOME] * 4, rest=HOME, turns=4)
        yield Scene(card, [_SAFE4], turns=4)
        yield Scene(card, [_SAFE5], rest=HOME, turns=4)
        yield Scene(card, [_FAR], turns=4)


def _stuck(rules: Rules) -> Iterator[Scene]:
    """Yields positions in which a card that draws again or switches has no count to play.

    No pawn is in Start, so that they hold under any-start. Under overshoot there can be no such
    position, because the leading pawn can always move.
    """
    for card, powers in card_powers(rules).items():
        for count in powers.forward[:1] if powers.again or powers.switch else ():
            blocked = [_before(_SAFE5, count), _SAFE5]
            for own in (blocked, [_before(HOME, max(count - 1, 1))]):
                yield Scene(card, own, [21], [HOME] * 4, rest=HOME, turns=2, every_table=True)


def _crowds(card: Card, count: int) -> Iterator[Scene]:
    """Yields jumps over two pawns in a row, and meetings of a pawn that backs out of Safety."""
    if abs(count) > 2:
        pair = [_before(_FAR, passed if count > 0 else -passed) for passed in (1, 2)]
        yield Scene(card, [_before(_FAR, count)], pair, turns=2)
    for depth, source in enumerate(SAFETY[: max(-count, 0)], 1):
        target = shifted(_ENTRY, depth + count)
        yield Scene(card, [source], [target], turns=2)
        yield Scene(card, [source, target])


def _saved_cards(rules: Rules) -> Iterator[Scene]:
    for card in rules.cards:
        yield Scene(card, [], [21], saved=1, turns=2)
        yield Scene(card, [_FAR], [24, 26], saved=2)
        yield Scene(card, [_FAR], [_SAFE1], saved=1)
        yield Scene(card, [_FAR], [21], rest=HOME, saved=1)


def _partners(rules: Rules, meeting: list[Card]) -> Iterator[Scene]:
    for card, powers in card_powers(rules).items():
        count = next(iter(powers.counts), 4)
        yield Scene(card, [], [], [6], rest=HOME, turns=2)
        yield Scene(card, [_before(_FAR, count)], [], [_FAR])
        yield Scene(card, [_FAR], [], [_before(_FAR, count)])
        yield Scene(card, [], [21], [31])
        yield Scene(card, [], [], [_before(9, count)])
        yield Scene(card, [], [], [_before(39, count)])
        yield Scene(card, [_before(24, count)], [], [26])
        yield Scene(card, [], [], [_SAFE3, HOME, HOME, HOME], rest=HOME)
    opponents: list[list[Square]] = [[], [21], [_SAFE1]]
    for others, own, partner in product(opponents, (0, _FAR), (30, 6, 24)):
        for card in meeting:
            turns = 2 if card_powers(rules)[card].switch else 1
            yield Scene(card, [own], others, [partner], turns=turns)
