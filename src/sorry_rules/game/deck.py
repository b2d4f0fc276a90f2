"""The draw pile and the discards."""

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from sorry_rules.core.cards import SORRY, Card, card_name, card_order
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.move import KEEP, Move
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State, saved_cards
from sorry_rules.core.value import Value


@attrs.frozen
class Deck(Value):
    """The cards left to draw (`pile`), and the `discards` in the order played.

    The pile is kept sorted, so it cannot reveal the order of future draws. The caller chooses which
    card is drawn: it may be a shuffler, a saved record or a chance node in a game tree.
    """

    pile: tuple[Card, ...]
    discards: tuple[Card, ...] = ()

    @staticmethod
    def full(rules: Rules, counts: Mapping[Card, int] | None = None) -> "Deck":
        """Returns the rule set's full deck, or a deck with the given `counts`."""
        counts = rules.deck if counts is None else counts
        return Deck(tuple(card for card in rules.cards for _ in range(counts.get(card, 0))))

    @staticmethod
    def at(state: State, counts: Mapping[Card, int] | None = None) -> "Deck":
        """Returns a full deck without the Sorry! cards that are saved in `state`."""
        return Deck.full(state.rules, counts).set_aside(len(saved_cards(state)))

    def lacks(self, cards: Iterable[Card]) -> Card | None:
        """Returns a card that occurs more often in `cards` than in the pile, or None."""
        return next(iter(Counter(cards) - Counter(self.pile)), None)

    def ready(self) -> "Deck":
        """Returns the deck ready for a draw: if the pile is empty, the discards replace it."""
        return self if self.pile else Deck(tuple(sorted(self.discards, key=card_order)))

    def take(self, card: Card) -> "Deck":
        """Returns the deck after `card` is drawn, reshuffling first if the pile is empty."""
        deck = self.ready()
        if card not in deck.pile:
            raise InvalidStateError(f"the pile has no card left to give as {card_name(card)}")
        return Deck(without(deck.pile, card), deck.discards)

    def discard(self, *cards: Card) -> "Deck":
        return Deck(self.pile, self.discards + cards)

    def after(self, move: Move) -> "Deck":
        """Returns the deck after discarding the cards that `move` uses up (keep-sorry)."""
        if move.kind is KEEP:
            return self
        used = (move.card, SORRY) if move.saved else (move.card,)
        return Deck(self.pile, self.discards + used)

    def set_aside(self, count: int) -> "Deck":
        """Returns the deck without `count` Sorry! cards, which players hold as saved cards.

        They are taken from the discards first, and then from the pile.
        """
        if count > (self.pile + self.discards).count(SORRY):
            raise InvalidStateError("the deck has too few Sorry! cards left for the saved ones")
        deck = self
        for _ in range(count):
            if SORRY in deck.discards:
                deck = Deck(deck.pile, without(deck.discards, SORRY))
            else:
                deck = deck.take(SORRY)
        return deck


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """Returns `cards` with the first occurrence of `card` removed."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
