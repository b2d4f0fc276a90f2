"""The settings that are fixed when a game starts: its deck, and how the cards are dealt."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Literal, TypeAlias, get_args

import attrs

from sorry_rules.core.arguments import read_between, read_list, read_name
from sorry_rules.core.cards import SORRY, Card, CardLike, card_name, read_card
from sorry_rules.core.errors import InvalidStateError, SorryError, wrong_type
from sorry_rules.core.state import State
from sorry_rules.game.cards.dealing import Choose, Deal, Dealer
from sorry_rules.game.cards.deck import Deck, without
from sorry_rules.game.cards.shuffler import Shuffler, read_seed

MAX_DECK = 1000

Dealing: TypeAlias = Literal["shuffled", "manual"]


@attrs.frozen(kw_only=True, repr=False)
class Setup:
    """A game's fixed settings.

    `deck` is None if the game uses the rule set's deck. `discards` are the initial discards.
    """

    shuffler: Shuffler
    deck: Mapping[Card, int] | None = None
    discards: tuple[Card, ...] = ()
    dealing: Dealing = "shuffled"
    dealer: Dealer = attrs.field(init=False)

    @dealer.default
    def _dealer(self) -> Dealer:
        choose = self.shuffler.choose if self.dealing == "shuffled" else None
        return Dealer(choose, self.shuffler.stack)

    def first_deal(self, state: State, choose: Choose) -> Deal:
        deck = Deck.at(state, self.deck)
        if card := deck.lacks(self.discards):
            raise InvalidStateError(
                f"the discards have {card_name(card)} more often than the deck can supply it"
            )
        pile = deck.pile
        for card in self.discards:
            pile = without(pile, card)
        return Deal.opening(state, Deck(pile, self.discards), self.shuffler.stack, choose)


def read_setup(
    state: State,
    seed: int | None,
    stack: Iterable[CardLike],
    deck: Mapping[Any, int] | None,
    discards: Iterable[CardLike],
    dealing: str,
) -> Setup:
    """Validates the arguments from a caller or a record, and returns their `Setup`."""
    counts = None if deck is None else _read_deck(state, deck)
    setup = Setup(
        shuffler=Shuffler(read_seed(seed), _read_cards(stack, "stack")),
        deck=None if counts == dict(state.rules.deck) else counts,
        discards=_read_cards(discards, "discards"),
        dealing=read_name(dealing, "dealing", "dealing mode", get_args(Dealing)),
    )
    if setup.shuffler.stack and setup.dealing == "manual":
        raise SorryError("a stack cannot go with manual dealing: deal those cards one by one")
    return setup


def _read_cards(cards: Iterable[CardLike], parameter: str) -> tuple[Card, ...]:
    """Reads at most one card more than the largest deck, enough to detect too many."""
    taken = islice(read_list(cards, parameter, "cards"), MAX_DECK + 1)
    return tuple(read_card(card, parameter) for card in taken)


def _read_deck(state: State, deck: Mapping[Any, int]) -> dict[Card, int]:
    if not isinstance(deck, Mapping):
        raise wrong_type("deck", "a mapping from cards to counts", deck)
    rules = state.rules
    given = {read_card(card, "deck"): count for card, count in deck.items()}
    if len(given) < len(deck):
        raise SorryError("the deck names a card twice")
    counts = {
        c: read_between(given.get(c, 0), f"the count of {c}", 0, MAX_DECK) for c in rules.cards
    }
    total = sum(counts.values())
    if total > MAX_DECK:
        raise SorryError(f"a deck has at most {MAX_DECK:,} cards, not {total:,}")
    if total < (needed := max(1, rules.hand * len(state.players))):
        raise InvalidStateError(f"the deck has {total} cards, and the players must hold {needed}")
    if rules.can_keep and total == counts[SORRY]:
        raise InvalidStateError(
            "the deck has only Sorry! cards, and the players could save them all"
        )
    return counts
