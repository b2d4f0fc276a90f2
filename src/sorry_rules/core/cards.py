"""The cards, and how far each one moves a pawn."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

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

# Looking up an enum member is slow, so the cards with special rules get module-level names.
TWO, SEVEN, ELEVEN, SORRY = Card.TWO, Card.SEVEN, Card.ELEVEN, Card.SORRY

# card-distance: the counts (numbers of steps) that each card allows. A negative count moves
# backward.
COUNTS: dict[Card, tuple[int, ...]] = {
    **{card: (int(card),) for card in CARDS if card is not SORRY},
    Card.FOUR: (-4,),
    Card.TEN: (10, -1),
    SORRY: (),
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

    def __repr__(self) -> str:
        return repr(self._counts)


def card_name(card: Card) -> str:
    """Returns the card's name for use in a sentence: `a 7`, `an 11`, `Sorry!`."""
    if card is SORRY:
        return "Sorry!"
    return f"an {card}" if card in (Card.EIGHT, ELEVEN) else f"a {card}"
