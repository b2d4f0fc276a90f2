"""The limits and the memory of the exact searches, and the search for the best chance to win.

The searches prune by what the rules allow at most, and the tests hold them to ones that do not.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice

from sorry_rules.core.arguments import read_between, read_list
from sorry_rules.core.board import HOME
from sorry_rules.core.cards import Card, CardLike, read_card
from sorry_rules.core.colors import Color
from sorry_rules.core.errors import SorryError
from sorry_rules.core.move import Move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply, outcomes
from sorry_rules.core.rules import Rules, refuse_options
from sorry_rules.core.state import State, make_state, read_state, side_to_move
from sorry_rules.core.tables.bitboard import ANYWHERE, SPOTS, count_on

MAX_CARDS = 16
MAX_HORIZON = 5
MAX_POSITIONS = 1_000_000


class SearchTooLargeError(SorryError):
    """A search has met more positions than it may."""


def refuse_unsearchable(rules: Rules) -> None:
    refuse_options(rules, "the search for a win, a goal or a best move", "any-split")
    if rules.hand:
        needs = "win, goal and best need cards that are drawn one by one"
        raise SorryError(f"{needs}, so no hand: {rules}")


def read_horizon(horizon: object, least: int = 1) -> int:
    return read_between(horizon, "horizon", least, MAX_HORIZON)


def read_cards(cards: Iterable[CardLike], parameter: str) -> tuple[Card, ...]:
    """The cards of a puzzle or of a search."""
    taken = list(islice(read_list(cards, parameter, "cards"), MAX_CARDS + 1))
    if len(taken) > MAX_CARDS:
        raise SorryError(f"a puzzle has at most {MAX_CARDS} cards")
    return tuple(read_card(card, parameter) for card in taken)


def pawns_out(state: State, side: Sequence[Color]) -> int:
    """How many of a side's pawns are not Home."""
    at_home = sum([count_on(state._board, SPOTS[color][HOME]) for color in side])
    return state.rules.pawns * len(side) - at_home


class Search:
    """What the searches share: the solver's side, and a memory of bounded size."""

    def __init__(self, state: State, budget: int) -> None:
        refuse_unsearchable(state.rules)
        self.side = side_to_move(state)
        self.known: dict[tuple[object, int], int] = {}
        self._budget = budget

    def remember(self, key: tuple[object, int], value: int) -> int:
        if len(self.known) >= self._budget:
            raise SearchTooLargeError(f"the search is too large: over {self._budget:,} positions")
        self.known[key] = value
        return value


class ChanceSearch(Search):
    """The chance that the side to move in `state` wins within some cards."""

    def __init__(self, state: State, budget: int = MAX_POSITIONS) -> None:
        super().__init__(state, budget)
        self._deck = list(state.rules.deck.items())
        self._size = state.rules.deck_size
        self._most_home = max(state._turn.book.most_home.values())
        self._own = sum(ANYWHERE[color] for color in self.side)

    def chance(self, state: State, cards: int) -> Fraction:
        return Fraction(self._ways(state, cards), self._size**cards)

    def _ways(self, state: State, cards: int) -> int:
        """In how many of the sequences of so many cards the side wins."""
        if state.is_over:
            return int(self._size**cards) if state.winners == self.side else 0
        turn, wait = state._turn, 0
        while turn.player not in self.side:
            turn, wait = turn.following, wait + 1
        if pawns_out(state, self.side) > self._most_home * (cards - wait):
            return 0
        # If only the last card can be ours, the opponents need not help it to win: a bump is no
        # help, and as a rule a switch is optional.
        if (
            wait
            and not turn.book.may_force_help
            and cards - wait == 1
            and not self._ways(make_state(state._board, turn, state._saved), 1)
        ):
            return 0
        # The last card can only take pawns Home, and no opposing pawn has a say in that.
        key = (state._board & self._own, state.saved(state.turn)) if cards == 1 else state, cards
        ways = self.known.get(key)
        if ways is None:
            best = min if wait else max
            ways = sum(
                count * best([self._ways(after, cards - 1) for after in outcomes(state, card)])
                for card, count in self._deck
            )
            self.remember(key, ways)
        return ways


def exact_chances(state: State, card: CardLike, horizon: int) -> dict[Move, Fraction]:
    """For each legal move, the chance to have won within `horizon` more cards.

    Each card is drawn with the full deck's odds. The mover's side plays for that goal, and all
    the others against it.

    >>> from sorry_rules import parse_state
    >>> state = parse_state("red=56,home,home,home yellow=start")
    >>> {str(move): str(chance) for move, chance in exact_chances(state, 10, 2).items()}
    {'10:56-safe4': '164/2025', '10:56-55': '0'}
    """
    search, horizon = ChanceSearch(read_state(state)), read_horizon(horizon, least=0)
    return {move: search.chance(apply(state, move), horizon) for move in legal_moves(state, card)}
