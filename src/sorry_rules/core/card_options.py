"""Reads and writes the option `card-N:POWERS`, by which a rule set defines a card."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from sorry_rules.core.cards import NUMBERS, Card, Powers, card_order
from sorry_rules.core.errors import InvalidStateError, NotationError, located
from sorry_rules.core.messages import quote

PREFIX = "card-"

Definitions: TypeAlias = dict[Card, Powers | None]  # None for a card that is not in the deck

_FORWARD = {str(count): count for count in range(1, 13)}
_BACK = {f"back{count}": count for count in range(1, 13)}
_OTHERS = ("start", "split", "switch", "again")
_AS_IN = "as in 'card-6:6/start'"
_CHOICES = "1 to 12, back1 to back12, start, split, switch, again and none"


def read_definitions(options: Iterable[str], most_split: int) -> Definitions:
    """Parses card options. `most_split` is the largest count that may be split."""
    cards: Definitions = {}
    for option in options:
        name, _, text = (part.strip() for part in option.lower().partition(":"))
        card = _card(name)
        with located(after=f" (in the option {quote(option)})"):
            powers = _powers([word.strip() for word in text.split("/")], most_split)
        if cards.setdefault(card, powers) != powers:
            both = " and ".join(_write(card, each) for each in (cards[card], powers))
            raise NotationError(f"the card {card} is defined in two ways, {both}")
    return cards


def check_joined(previous: str, option: str) -> None:
    """Raises `NotationError` if `option` is a power that belongs to the option before it."""
    if previous.startswith(PREFIX) and option.partition("/")[0] in (*_FORWARD, *_BACK, *_OTHERS):
        raise NotationError(f"join a card's powers with /, as in {quote(f'{previous}/{option}')}")


def write_definitions(cards: Definitions, usual: Mapping[Card, Powers]) -> tuple[str, ...]:
    """Returns the canonical options for the cards that differ from the `usual` ones."""
    in_order = sorted(cards, key=card_order)
    return tuple(_write(card, cards[card]) for card in in_order if cards[card] != usual.get(card))


def _card(name: str) -> Card:
    if name.rstrip("!") == f"{PREFIX}sorry":
        raise NotationError("the Sorry! card cannot be redefined: it has options of its own")
    if card := next((card for card in NUMBERS if name == PREFIX + card), None):
        return card
    raise NotationError(f"no option {quote(name)}: you can define card-1 to card-12, {_AS_IN}")


def _powers(words: list[str], most_split: int) -> Powers | None:
    if words == [""]:
        raise NotationError(f"a card's powers follow a colon, {_AS_IN}")
    for at, word in enumerate(words):
        if word not in (*_FORWARD, *_BACK, *_OTHERS, "none"):
            raise NotationError(f"no power {quote(word)}: the powers are {_CHOICES}, joined by /")
        if word in words[:at]:
            raise NotationError(f"the power {word} is given twice")
    if "none" in words:
        if len(words) > 1:
            raise InvalidStateError("none takes the card out of the deck, so it has no other power")
        return None
    powers = Powers(
        forward=tuple(count for word, count in _FORWARD.items() if word in words),
        back=tuple(count for word, count in _BACK.items() if word in words),
        **{word: word in words for word in _OTHERS},
    )
    if powers.split and (len(powers.forward) != 1 or powers.forward == (1,)):
        raise InvalidStateError("split needs exactly one forward count to divide, of 2 or more")
    if powers.split and powers.forward[0] > most_split:
        raise InvalidStateError(f"under any-split, split needs a count of {most_split} or less")
    if not (powers.counts or powers.start or powers.switch):
        raise InvalidStateError("a card needs a power that moves a pawn: a count, start or switch")
    return powers


def _write(card: Card, powers: Powers | None) -> str:
    if not powers:
        return f"{PREFIX}{card}:none"
    words = [*map(str, powers.forward), *(f"back{count}" for count in powers.back)]
    words += (word for word in _OTHERS if getattr(powers, word))
    return f"{PREFIX}{card}:{'/'.join(words)}"
