"""Where every card is, and how cards come to the players."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

import attrs

from sorry_rules.core.cards import SORRY, Card, card_name
from sorry_rules.core.colors import Color
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.move import Move
from sorry_rules.core.narration.events import Event
from sorry_rules.core.state import State, saved_cards
from sorry_rules.game.deck import Deck, without

Choose: TypeAlias = Callable[[tuple[Card, ...], int], Card] | None
"""Names the card that a draw takes, given the pile and the number of draws so far.

It is None where the cards come from outside, and then nothing is drawn.
"""

Hands: TypeAlias = dict[Color, tuple[Card, ...]]


class Dealer(NamedTuple):
    """Where the cards come from: `choose`, which begins with those of `stack`."""

    choose: Choose
    stack: tuple[Card, ...]


@attrs.frozen
class Drew(Event):
    """A player takes a card. In another player's view, `card` is None."""

    player: Color
    card: Card | None


@attrs.frozen
class Reshuffled(Event):
    """The pile was empty, and the discards become the new one."""


@attrs.define
class Draw:
    player: Color
    card: Card
    reshuffled: bool


@attrs.define(repr=False, eq=False)  # never changed; a frozen class is slower to build
class Deal:
    """The deck and the hands. Without `hand`, the drawn card is a hand of one."""

    deck: Deck
    hands: Hands
    drawn: int  # the number of draws in the whole game
    draws: tuple[Draw, ...]  # the draws that led here from the deal before

    @staticmethod
    def opening(state: State, deck: Deck, stack: tuple[Card, ...], choose: Choose) -> "Deal":
        _check_stack(deck, stack)
        return _filled(state, deck, dict.fromkeys(state.players, ()), 0, choose)

    def waiting(self, state: State) -> Color | None:
        """The first player who is short of a card."""
        takers, size = _takers(state)
        return next((color for color in takers if len(self.hands[color]) < size), None)

    def given(self, player: Color, card: Card) -> "Deal":
        """The deal once `player` has been handed `card` from outside."""
        hands = self.hands | {player: (*self.hands[player], card)}
        draw = Draw(player, card, not self.deck.pile)
        return Deal(self.deck.take(card), hands, self.drawn + 1, (draw,))

    def given_up(self, players: Iterable[Color]) -> "Deal":
        """The deal once these players have discarded all that they hold."""
        leaving = {color: self.hands[color] for color in players}
        deck = self.deck.discard(*(card for cards in leaving.values() for card in cards))
        return Deal(deck, self.hands | dict.fromkeys(leaving, ()), self.drawn, ())

    def after(self, move: Move, state: State, choose: Choose) -> "Deal":
        """The deal after `move`, which led to `state`."""
        hands = self.hands | {move.player: without(self.hands[move.player], move.card)}
        return _filled(state, self.deck.after(move), hands, self.drawn, choose)

    def refitted(self, old: State, new: State, stack: tuple[Card, ...], choose: Choose) -> "Deal":
        """The deal once the host has put `new` in the place of `old`."""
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
    """Who should hold cards, from the player to move round the table, and how many each."""
    if state.is_over:
        return (), 0
    if not state.rules.hand:
        return (state.turn,), 1
    seat = state.players.index(state.turn)
    return state.players[seat:] + state.players[:seat], state.rules.hand


def _filled(state: State, deck: Deck, hands: Hands, drawn: int, choose: Choose) -> Deal:
    """Fill each hand in one go."""
    takers, size = _takers(state)
    draws = []
    for player in takers:
        while choose and len(hands[player]) < size:
            card = choose(deck.ready().pile, drawn)
            draws.append(Draw(player, card, not deck.pile))
            deck, drawn = deck.take(card), drawn + 1
            hands[player] += (card,)
    return Deal(deck, hands, drawn, tuple(draws))
