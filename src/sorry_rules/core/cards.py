"""The cards, and what each one does."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from sorry_rules.core.arguments import Word, read_word
from sorry_rules.core.errors import NotationError
from sorry_rules.core.messages import join_words


class Card(Word):
    """One of the eleven kinds of card. There is no 6 and no 9.

    Each member is also a string, equal to the card's text in the notation.
    """

    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SEVEN = "7"
    EIGHT = "8"
    TEN = "10"
    ELEVEN = "11"
    TWELVE = "12"
    SORRY = "sorry"


CardLike: TypeAlias = Card | str | int

CARDS = tuple(Card)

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

_WORDS = {card.value: card for card in CARDS} | {"sorry!": SORRY}
_CHOICES = join_words(CARDS)


def read_card(value: object, parameter: str = "card") -> Card:
    """Converts a card, its text or its number to a `Card`."""
    return read_word(value, parameter, "card", _WORDS, _CHOICES)


def parse_card(text: CardLike) -> Card:
    """Returns the `Card` for a card's text or number, ignoring case.

    Raises `NotationError` if there is no such card.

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
