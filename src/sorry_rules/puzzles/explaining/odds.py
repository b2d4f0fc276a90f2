"""Explains a chance to win in words: which cards win, and the arithmetic."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.messages import join_words
from sorry_rules.core.play import outcomes
from sorry_rules.core.rules import Rules, cards_that
from sorry_rules.core.state import State
from sorry_rules.puzzles.explaining.distances import from_home
from sorry_rules.puzzles.explaining.scene import Scene, card_list, sentence
from sorry_rules.puzzles.search import ChanceSearch, SearchTooLargeError

# One way to win: for each draw in turn, the player and the cards of which they must draw one.
Draws: TypeAlias = tuple[tuple[Color, tuple[Card, ...]], ...]

_BUDGET = 30_000  # positions to search, so that explaining is quick even if proving was slow
_MOST_WAYS, _MOST_DRAWS = 3, 5  # the most that an explanation lists in full


def percent(chance: Fraction) -> str:
    places = 3 if 0 < chance < Fraction(1, 1000) else 1
    return f"{float(chance):.{places}%}"


def copies(rules: Rules, cards: Sequence[Card]) -> int:
    """Returns the total number of copies of `cards` in the deck."""
    return sum(rules.deck[card] for card in cards)


class _TooManyWays(Exception):
    """Raised when there are too many ways to win for a readable explanation."""


class Odds:
    """Explains the chances that follow the moves of one `best` puzzle."""

    def __init__(self, state: State, horizon: int) -> None:
        self._search = ChanceSearch(state, _BUDGET)
        self._horizon, self._rules = horizon, state.rules
        self._known: dict[tuple[State, int], tuple[Draws, ...]] = {}

    def words(self, scene: Scene, chance: Fraction) -> str:
        """Returns why the solver has this `chance` in `scene`, the position after a move.

        It lists every way to win if there are few, and otherwise only states the total.
        """
        now = f"Now {from_home(scene, all_pawns=True)}."
        winning = _winning_cards(scene)
        would_win = sentence(f"{card_list(winning, 'or')} would win") if winning else ""
        if not chance and winning:
            return f"{now} {would_win[:-1]}, but an opponent plays first, and can prevent it."
        if not chance:
            return f"{now} You cannot win in time."
        total = f"{chance}, or {percent(chance)}"
        try:
            return f"{now} {self._spelled_out(scene)} = {total}."
        except (_TooManyWays, SearchTooLargeError):
            ways = f"The ways to win in time are too many to list, and make {total}."
            return " ".join(filter(None, [now, would_win, ways]))

    def _spelled_out(self, scene: Scene) -> str:
        ways, size = self._ways(scene.state, self._horizon), self._rules.deck.total()
        if sum(map(len, ways)) > _MOST_DRAWS:
            raise _TooManyWays
        told = (", and then ".join(self._draw(scene, *draw) for draw in way) for way in ways)
        terms = (" x ".join(f"{copies(self._rules, c)}/{size}" for _, c in way) for way in ways)
        theirs = [cards for way in ways for player, cards in way if player not in scene.side]
        again = [c for c in cards_that("again", self._rules) if any(c not in t for t in theirs)]
        extra = ""
        if again:
            cards = join_words(again, "or")
            extra = f" An opponent's {cards} draws again, which uses up one more card."
        return f"You win if {'; or if '.join(told)}.{extra} That is {' + '.join(terms)}"

    def _draw(self, scene: Scene, player: Color, cards: Sequence[Card]) -> str:
        others = [card for card in self._rules.cards if card not in cards]
        if len(others) >= len(cards):
            which = card_list(cards, "or")
        else:
            which = f"anything but {card_list(others, 'or')}" if others else "any card"
        who = "you draw" if player is scene.solver else f"{player} draws"
        return f"{who} {which} ({copies(self._rules, cards)} of {self._rules.deck.total()} cards)"

    def _played(self, state: State, card: Card, left: int) -> State:
        """Returns the position after the best move with `card` for the player to move."""
        best = max if state.turn in self._search.side else min
        return best(outcomes(state, card), key=lambda after: self._search.chance(after, left - 1))

    def _ways(self, state: State, left: int) -> tuple[Draws, ...]:
        """Returns the mutually exclusive sequences of draws that win within `left` cards."""
        if not self._search.chance(state, left):
            return ()
        if state.is_over:
            return ((),)
        if (state, left) not in self._known:
            groups: dict[Draws, list[Card]] = {}
            for card in self._rules.cards:
                for rest in self._ways(self._played(state, card, left), left - 1):
                    groups.setdefault(rest, []).append(card)
            if len(groups) > _MOST_WAYS:
                raise _TooManyWays
            ways = (((state.turn, tuple(cards)), *rest) for rest, cards in groups.items())
            self._known[state, left] = tuple(ways)
        return self._known[state, left]


def _winning_cards(scene: Scene) -> list[Card]:
    """Returns the cards with which the solver would win at once, if it were the solver's turn."""
    state = scene.state.replace(turn=scene.solver)
    return [
        card for card in state.rules.cards if any(after.is_over for after in outcomes(state, card))
    ]
