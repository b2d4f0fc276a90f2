"""The exact search for the chance to win, and the limits and cache that all searches share.

The searches skip positions from which even the best cards could not succeed. The tests compare them
with searches that skip nothing.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice

from sorry_rules.core.arguments import read_between, read_list
from sorry_rules.core.bitboard import ANYWHERE, SPOTS, count_on
from sorry_rules.core.board import HOME, PROGRESS, Square
from sorry_rules.core.cards import Card, CardLike
from sorry_rules.core.colors import Color
from sorry_rules.core.errors import SorryError
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, outcomes
from sorry_rules.core.rules import Rules, card_powers, refuse_options
from sorry_rules.core.state import State, card_in, make_state, read_state, side_to_move

MAX_CARDS = 16
MAX_HORIZON = 5
MAX_POSITIONS = 1_000_000
LONGEST_COUNT = 12  # the furthest that a card moves a pawn


class SearchTooLargeError(SorryError):
    """Raised when a search needs to store more positions than its budget allows."""


def refuse_unsearchable(rules: Rules) -> None:
    refuse_options(rules, "the search for a win, a goal or a best move", "any-split")
    if rules.hand:
        needs = "win, goal and best need cards that are drawn one by one"
        raise SorryError(f"{needs}, so no hand: {rules}")


def read_horizon(horizon: object, least: int = 1) -> int:
    return read_between(horizon, "horizon", least, MAX_HORIZON)


def read_cards(state: State, cards: Iterable[CardLike], parameter: str) -> tuple[Card, ...]:
    """Validates the cards of a puzzle or a search, and returns them as a tuple."""
    taken = list(islice(read_list(cards, parameter, "cards"), MAX_CARDS + 1))
    if len(taken) > MAX_CARDS:
        raise SorryError(f"a puzzle has at most {MAX_CARDS} cards")
    return tuple(card_in(state, card, parameter) for card in taken)


def pawns_out(state: State, side: Sequence[Color]) -> int:
    """Returns the number of a side's pawns that are not Home."""
    at_home = sum([count_on(state._board, SPOTS[color][HOME]) for color in side])
    return state.rules.pawns * len(side) - at_home


def steps_to_home(color: Color, square: Square) -> int:
    return PROGRESS[color][HOME] - PROGRESS[color][square]


def steps_left(state: State, side: Sequence[Color]) -> list[int]:
    """Returns the steps to Home of each of a side's pawns that is not there yet."""
    return [
        steps_to_home(c, square) for c in side for square in state.pawns(c) if square is not HOME
    ]


def most_home(rules: Rules, card: Card) -> int:
    """Returns the most pawns that one card can bring Home."""
    return 2 if card_powers(rules)[card].split else 1


class Search:
    """The base of the searches: the solver's side, and a cache of at most `budget` positions."""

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
    """Computes the chance that the side to move in `state` wins within a number of cards."""

    def __init__(self, state: State, budget: int = MAX_POSITIONS) -> None:
        super().__init__(state, budget)
        self._deck = list(state.rules.deck.items())
        self._size = state.rules.deck.total()
        self._most_home = max(most_home(state.rules, card) for card in state.rules.cards)
        self._own = sum(ANYWHERE[color] for color in self.side)

    def chance(self, state: State, cards: int) -> Fraction:
        return Fraction(self._ways(state, cards), self._size**cards)

    def _ways(self, state: State, cards: int) -> int:
        """Returns how many of all the sequences of draws the side wins."""
        if state.is_over:
            return int(self._size**cards) if state.winners == self.side else 0
        turn, wait = state._turn, 0
        while turn.player not in self.side:
            turn, wait = turn.following, wait + 1
        if pawns_out(state, self.side) > self._most_home * (cards - wait):
            return 0
        # Suppose that only the last card can be ours, and that no card would win now. The opponents
        # can then keep it so: bumping us does not help, and under most rules they never have to
        # switch.
        if (
            wait
            and not turn.rules.must_switch
            and cards - wait == 1
            and not self._ways(make_state(state._board, turn, state._saved), 1)
        ):
            return 0
        # The last card wins only by taking pawns Home, which no opposing pawn can affect. So the
        # cache key for it leaves the opponents out.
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
    """Returns, for each legal move with `card`, the exact chance to win within `horizon` cards.

    `horizon`, from 0 to 5, counts the cards after this one, whoever draws them. Each is drawn with
    the odds of a full deck. The mover's side plays to maximise the chance, and all the other
    players to minimise it.

    Raises `SorryError` if `horizon` is out of range, if the rules have `hand` or `any-split`, or if
    the search exceeds a million positions.

    >>> from sorry_rules import parse_state
    >>> state = parse_state("red=56,home,home,home yellow=start")
    >>> {str(move): str(chance) for move, chance in exact_chances(state, 10, 2).items()}
    {'10:56-safe4': '164/2025', '10:56-55': '0'}
    """
    search, horizon = ChanceSearch(read_state(state)), read_horizon(horizon, least=0)
    return {move: search.chance(apply(state, move), horizon) for move in legal_moves(state, card)}
