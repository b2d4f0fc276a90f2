"""The cards that no player holds."""

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from sorry_rules.core.cards import CARDS, SORRY, Card, card_name
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.move import KEEP, Move
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State, saved_cards
from sorry_rules.core.value import Value


@attrs.frozen
class Deck(Value):
    """The cards left to draw, and the discards in the order played.

    The pile is kept sorted, and so has no order to give away. Whoever draws names the card: a
    shuffler, a record or a chance node.
    """

    pile: tuple[Card, ...]
    discards: tuple[Card, ...] = ()

    @staticmethod
    def full(rules: Rules, counts: Mapping[Card, int] | None = None) -> "Deck":
        """The rule set's deck, or one with these `counts`."""
        counts = rules.deck if counts is None else counts
        return Deck(tuple(card for card in CARDS for _ in range(counts.get(card, 0))))

    @staticmethod
    def at(state: State, counts: Mapping[Card, int] | None = None) -> "Deck":
        """A full deck less the cards that are saved in `state`."""
        return Deck.full(state.rules, counts).set_aside(len(saved_cards(state)))

    def lacks(self, cards: Iterable[Card]) -> Card | None:
        """One of `cards` that the pile does not hold often enough, if there is one."""
        return next(iter(Counter(cards) - Counter(self.pile)), None)

    def ready(self) -> "Deck":
        """The deck as it is when a card is needed: an empty pile is made anew of the discards."""
        return self if self.pile else Deck(tuple(sorted(self.discards, key=CARDS.index)))

    def take(self, card: Card) -> "Deck":
        """The deck once `card` has been drawn, after a reshuffle if one is due."""
        deck = self.ready()
        if card not in deck.pile:
            raise InvalidStateError(f"the pile has no card left to give as {card_name(card)}")
        return Deck(without(deck.pile, card), deck.discards)

    def discard(self, *cards: Card) -> "Deck":
        return Deck(self.pile, self.discards + cards)

    def after(self, move: Move) -> "Deck":
        """The deck with the cards that `move` uses up (keep-sorry)."""
        if move.kind is KEEP:
            return self
        used = (move.card, SORRY) if move.saved else (move.card,)
        return Deck(self.pile, self.discards + used)

    def set_aside(self, count: int) -> "Deck":
        """The deck less `count` Sorry! cards for players to hold saved: discarded ones first."""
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
    """`cards` less the first that is `card`."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
