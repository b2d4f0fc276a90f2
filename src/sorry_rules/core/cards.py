"""The cards, and what each one does."""

from collections.abc import Iterator, Mapping
from enum import EnumType
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from sorry_rules.core.arguments import Word, read_word
from sorry_rules.core.errors import NotationError
from sorry_rules.core.messages import join_words


class _PrintedCards(EnumType):
    """Makes `Card` iterate over the printed deck, although it has a 6 and a 9 too."""

    def __iter__(cls) -> Iterator[Any]:
        return iter(PRINTED)

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(PRINTED)

    def __len__(cls) -> int:
        return len(PRINTED)


class Card(Word, metaclass=_PrintedCards):
    """A kind of card. Each member is also a string, equal to the card's text in the notation.

    Iterating over the class gives the eleven printed cards. `SIX` and `NINE` are only in a rule set
    that defines them, and `rules.cards` has the cards of any rule set.
    """

    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    ELEVEN = "11"
    TWELVE = "12"
    SORRY = "sorry"


CardLike: TypeAlias = Card | str | int

SORRY = Card.SORRY  # looking up an enum member is slow


class Powers(NamedTuple):
    """What a card lets its player do. A *count* is a number of steps."""

    forward: tuple[int, ...] = ()  # move one pawn forward by one of these counts (card-distance)
    back: tuple[int, ...] = ()  # move one pawn back by one of these
    start: bool = False  # take a pawn out of Start (leave-start)
    split: bool = False  # divide the forward count between two pawns (seven-split)
    switch: bool = False  # change places with an opponent's pawn (eleven-switch)
    again: bool = False  # draw another card afterwards (draw-again)
    sorry: bool = False  # take an opponent's place with a pawn from Start (sorry-card)

    @property
    def counts(self) -> tuple[int, ...]:
        """The forward counts, and then the backward ones as negative numbers."""
        return (*self.forward, *(-count for count in self.back))


# The printed deck. `rules.card_powers` applies a rule set's options to it.
PRINTED = {
    Card.ONE: Powers(forward=(1,), start=True),
    Card.TWO: Powers(forward=(2,), start=True, again=True),
    Card.THREE: Powers(forward=(3,)),
    Card.FOUR: Powers(back=(4,)),
    Card.FIVE: Powers(forward=(5,)),
    Card.SEVEN: Powers(forward=(7,), split=True),
    Card.EIGHT: Powers(forward=(8,)),
    Card.TEN: Powers(forward=(10,), back=(1,)),
    Card.ELEVEN: Powers(forward=(11,), switch=True),
    Card.TWELVE: Powers(forward=(12,)),
    Card.SORRY: Powers(sorry=True),
}

EVERY_CARD = tuple(Card.__members__.values())
NUMBERS = EVERY_CARD[:-1]


@lru_cache(maxsize=64)
def _words(cards: tuple[Card, ...]) -> tuple[dict[str, Card], str]:
    return {card.value: card for card in cards} | {"sorry!": SORRY}, join_words(cards)


def read_card(value: object, parameter: str = "card", cards: tuple[Card, ...] = EVERY_CARD) -> Card:
    """Converts a card, its text or its number to one of `cards`."""
    return read_word(value, parameter, "card", *_words(cards))


def parse_card(text: CardLike) -> Card:
    """Returns the `Card` for a card's text or number, ignoring case.

    It knows no rule set, so it accepts 1 to 12 and Sorry!. Raises `NotationError` for any other.

    >>> parse_card("Sorry!"), parse_card(7)
    (Card.SORRY, Card.SEVEN)
    """
    return read_card(text, "text")


class CardCounts(Mapping[Card, int]):
    """A read-only mapping from cards to counts. A card's text or number also works as a key."""

    def __init__(self, counts: Mapping[Card, int]) -> None:
        self._counts = dict(counts)

    def __getitem__(self, card: CardLike) -> int:
        try:
            return self._counts[read_card(card)]
        except NotationError:
            raise KeyError(card) from None

    def __iter__(self) -> Iterator[Card]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def total(self) -> int:
        """Returns the number of cards in all."""
        return sum(self._counts.values())

    def __repr__(self) -> str:
        return repr(self._counts)


def card_order(card: Card) -> int:
    """Returns a key that sorts cards in rising order, with Sorry! last."""
    return 13 if card is SORRY else int(card)


def card_name(card: Card) -> str:
    """Returns the card's name for use in a sentence: `a 7`, `an 11`, `Sorry!`."""
    if card is SORRY:
        return "Sorry!"
    return f"an {card}" if card in (Card.EIGHT, Card.ELEVEN) else f"a {card}"
