"""Tracks where every card is, and deals cards to the players as the game's `Setup` says."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import attrs

from sorry_rules.core.arguments import read_between, read_list, read_name
from sorry_rules.core.cards import SORRY, Card, CardLike, card_name
from sorry_rules.core.colors import Color
from sorry_rules.core.errors import InvalidStateError, SorryError, wrong_type
from sorry_rules.core.events import Event
from sorry_rules.core.move import Move
from sorry_rules.core.state import State, card_in, saved_cards
from sorry_rules.game.deck import Deck, without
from sorry_rules.game.shuffler import Shuffler, read_seed

Choose: TypeAlias = Callable[[tuple[Card, ...], int], Card] | None
"""A function that picks the card to draw, given the pile and the number of draws so far.

It is None with manual dealing, where no card is drawn automatically.
"""

Hands: TypeAlias = dict[Color, tuple[Card, ...]]


class Dealer(NamedTuple):
    """The source of a game's cards. `choose` picks them, starting with the preset `stack`."""

    choose: Choose
    stack: tuple[Card, ...]

    @property
    def is_manual(self) -> bool:
        return self.choose is None

    def replaying(self, recorded: Choose) -> "Dealer":
        """Returns a dealer that draws a record's cards. A manual dealer still draws none."""
        return self if self.is_manual else Dealer(recorded, self.stack)


@attrs.frozen
class Drew(Event):
    """`player` draws `card`. With the option `hand`, `card` is `None` for everyone else."""

    player: Color
    card: Card | None


@attrs.frozen
class Reshuffled(Event):
    """The draw pile was empty, so the discards are shuffled to form a new one."""


@attrs.define
class Draw:
    player: Color
    card: Card
    reshuffled: bool


@attrs.define(repr=False, eq=False)  # never mutated, but not frozen, which is slower
class Deal:
    """The deck and the hands. Without the option `hand`, the drawn card is a one-card hand."""

    deck: Deck
    hands: Hands
    drawn: int  # the number of draws in the whole game
    draws: tuple[Draw, ...]  # the draws made since the previous Deal

    @staticmethod
    def opening(state: State, deck: Deck, stack: tuple[Card, ...], choose: Choose) -> "Deal":
        _check_stack(deck, stack)
        return _filled(state, deck, dict.fromkeys(state.players, ()), 0, choose)

    def waiting(self, state: State) -> Color | None:
        """Returns the first player who needs a card, or None."""
        takers, size = _takers(state)
        return next((color for color in takers if len(self.hands[color]) < size), None)

    def given(self, player: Color, card: Card) -> "Deal":
        """Returns the deal after `card` is dealt manually to `player`."""
        hands = self.hands | {player: (*self.hands[player], card)}
        draw = Draw(player, card, not self.deck.pile)
        return Deal(self.deck.take(card), hands, self.drawn + 1, (draw,))

    def given_up(self, players: Iterable[Color]) -> "Deal":
        """Returns the deal after these players discard all their cards."""
        leaving = {color: self.hands[color] for color in players}
        deck = self.deck.discard(*(card for cards in leaving.values() for card in cards))
        return Deal(deck, self.hands | dict.fromkeys(leaving, ()), self.drawn, ())

    def after(self, move: Move, state: State, choose: Choose) -> "Deal":
        """Returns the deal after `move`, which led to `state`."""
        hands = self.hands | {move.player: without(self.hands[move.player], move.card)}
        return _filled(state, self.deck.after(move), hands, self.drawn, choose)

    def refitted(self, old: State, new: State, stack: tuple[Card, ...], choose: Choose) -> "Deal":
        """Returns the deal adjusted for the position `new`, which replaces `old`."""
        hands: Hands = dict.fromkeys(new.players, ())
        deck = self.deck
        for color, cards in self.hands.items():
            holder = color if new.rules.hand else new.turn
            if holder in hands and (new.rules.hand or not new.is_over):
                hands[holder] += cards
            else:
                deck = deck.discard(*cards)
        gained = len(saved_cards(new)) - len(saved_cards(old))
        deck = deck.set_aside(gained) if gained > 0 else deck.discard(*[SORRY] * -gained)
        _check_stack(deck, stack[self.drawn :])
        return _filled(new, deck, hands, self.drawn, choose)

    def events(self) -> tuple[Event, ...]:
        told: list[Event] = []
        for draw in self.draws:
            if draw.reshuffled:
                told.append(Reshuffled())
            told.append(Drew(draw.player, draw.card))
        return tuple(told)


def _check_stack(deck: Deck, stack: tuple[Card, ...]) -> None:
    if card := deck.lacks(stack):
        raise InvalidStateError(
            f"the stack needs {card_name(card)} more often than the deck can supply it:"
            f" {deck.pile.count(card)} left"
        )


def _takers(state: State) -> tuple[tuple[Color, ...], int]:
    """Returns who should hold cards, starting with the player to move, and how many each."""
    if state.is_over:
        return (), 0
    if not state.rules.hand:
        return (state.turn,), 1
    seat = state.players.index(state.turn)
    return state.players[seat:] + state.players[:seat], state.rules.hand


def _filled(state: State, deck: Deck, hands: Hands, drawn: int, choose: Choose) -> Deal:
    """Draws cards until the hands are full, completing each hand before starting the next."""
    takers, size = _takers(state)
    draws = []
    for player in takers:
        while choose and len(hands[player]) < size:
            card = choose(deck.ready().pile, drawn)
            draws.append(Draw(player, card, not deck.pile))
            deck, drawn = deck.take(card), drawn + 1
            hands[player] += (card,)
    return Deal(deck, hands, drawn, tuple(draws))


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
    check_deck(state, counts or state.rules.deck)
    setup = Setup(
        shuffler=Shuffler(read_seed(seed), _read_cards(state, stack, "stack")),
        deck=None if counts == dict(state.rules.deck) else counts,
        discards=_read_cards(state, discards, "discards"),
        dealing=read_name(dealing, "dealing", "dealing mode", get_args(Dealing)),
    )
    if setup.shuffler.stack and setup.dealing == "manual":
        raise SorryError("a stack cannot go with manual dealing: deal those cards one by one")
    return setup


def _read_cards(state: State, cards: Iterable[CardLike], parameter: str) -> tuple[Card, ...]:
    """Reads at most one card more than the largest deck, enough to detect too many."""
    taken = islice(read_list(cards, parameter, "cards"), MAX_DECK + 1)
    return tuple(card_in(state, card, parameter) for card in taken)


def _read_deck(state: State, deck: Mapping[Any, int]) -> dict[Card, int]:
    if not isinstance(deck, Mapping):
        raise wrong_type("deck", "a mapping from cards to counts", deck)
    rules = state.rules
    given = {card_in(state, card, "deck"): count for card, count in deck.items()}
    if len(given) < len(deck):
        raise SorryError("the deck names a card twice")
    counts = {
        c: read_between(given.get(c, 0), f"the count of {c}", 0, MAX_DECK) for c in rules.cards
    }
    if (total := sum(counts.values())) > MAX_DECK:
        raise SorryError(f"a deck has at most {MAX_DECK:,} cards, not {total:,}")
    return counts


def check_deck(state: State, counts: Mapping[Card, int]) -> None:
    """Raises `InvalidStateError` if the hands or the saved cards could leave nothing to draw."""
    total, rules = sum(counts.values()), state.rules
    if total < (needed := max(1, rules.hand * len(state.players))):
        raise InvalidStateError(f"the deck has {total} cards, and the players must hold {needed}")
    if rules.can_keep and total == counts[SORRY]:
        raise InvalidStateError(
            "the deck has only Sorry! cards, and the players could save them all"
        )
