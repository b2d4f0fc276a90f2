"""The exact search for what a side can force when the coming cards are known.

The aim is what the side tries to force: a win, or one of three goals. The goal `bump` is to bump an
opposing pawn, `home` is to bring a pawn Home, and `stop` is to keep the opponents from winning
until the cards run out.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, get_args

from sorry_rules.core.arguments import read_name
from sorry_rules.core.bitboard import mask_of
from sorry_rules.core.board import HOME, START
from sorry_rules.core.cards import Card, CardLike
from sorry_rules.core.colors import Color
from sorry_rules.core.errors import SorryError
from sorry_rules.core.move import PASS, STEP, Move, MoveKind
from sorry_rules.core.moves import draws_again, legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.rules import team
from sorry_rules.core.state import State, make_state, powers_in, read_state, side_to_move
from sorry_rules.puzzles.search import MAX_POSITIONS, Search, most_home, pawns_out, read_cards

Goal: TypeAlias = Literal["bump", "home", "stop"]
Aim: TypeAlias = Goal | Literal["win"]

GOALS: tuple[Goal, ...] = get_args(Goal)
AT_ONCE: tuple[Goal, ...] = ("bump", "home")  # the goals that a single move can reach


def read_goal(goal: str, choices: Sequence[Goal] = GOALS) -> Goal:
    return read_name(goal, "goal", "goal", choices)


def opponents_of(state: State) -> tuple[Color, ...]:
    """Returns the colours that play against the player to move."""
    return tuple(color for color in state.players if color not in side_to_move(state))


def rival_teams(state: State) -> set[tuple[Color, ...]]:
    return {team(state.rules, color) for color in opponents_of(state)}


class Finish:
    """Tests whether a move completes the aim of the side to move in `state`.

    Call it with the positions before and after the move. For `stop`, only a win by the side itself
    completes the aim early.
    """

    def __init__(self, state: State, aim: Aim) -> None:
        self._side = side_to_move(state)
        # The bits that count the opposing pawns in Start, or the side's pawns in Home. The side's
        # own move can only increase them, so any change means that the aim is reached.
        self._counts = {
            "bump": mask_of(opponents_of(state), [START]),
            "home": mask_of(self._side, [HOME]),
        }.get(aim, 0)

    def __call__(self, before: State, after: State) -> bool:
        if not self._counts:
            return after.winners == self._side
        return before.turn in self._side and bool((before._board ^ after._board) & self._counts)


class ForcedSearch(Search):
    """Decides whether the side to move in `state` can force an aim with `cards`, drawn in order.

    With `opponents_pass`, the opponents pass every card instead of defending. Comparing that search
    with the normal one shows whether an opponent's move matters.
    """

    def __init__(
        self,
        state: State,
        cards: Sequence[Card],
        aim: Aim = "win",
        budget: int = MAX_POSITIONS,
        *,
        opponents_pass: bool = False,
    ) -> None:
        super().__init__(state, budget)
        self.cards, self.aim = cards, aim
        self.finishes = Finish(state, aim)
        self._opponents_pass = opponents_pass
        self._rivals = rival_teams(state)
        self._most_home = _most_home(
            state, cards, opponents_of(state) if aim == "stop" else self.side
        )

    def keeps(self, state: State, move: Move, played: int) -> bool:
        """Returns whether the aim can still be forced after `move`, which plays `cards[played]`."""
        after = apply(state, move)
        return self.finishes(state, after) or self.holds(after, played + 1)

    def holds(self, state: State, played: int) -> bool:
        """Returns whether the aim can be forced from `state`, after `played` of the cards."""
        if state.is_over:
            return False
        if self._is_too_late(state, self._most_home[played]):
            return self.aim == "stop"
        is_ours, card = state.turn in self.side, self.cards[played]
        if self._opponents_pass and not is_ours:
            return self.holds(passed(state, card), played + 1)
        value = self.known.get((state, played))
        if value is None:
            results = (self.keeps(state, move, played) for move in legal_moves(state, card))
            value = self.remember((state, played), any(results) if is_ours else all(results))
        return bool(value)

    def _is_too_late(self, state: State, most: int) -> bool:
        """Returns whether too few cards are left for the aim or, for `stop`, for a rival's win."""
        if self.aim == "win":
            return pawns_out(state, self.side) > most
        if self.aim == "stop":
            return all(pawns_out(state, rival) > most for rival in self._rivals)
        return most == 0


def _most_home(state: State, cards: Sequence[Card], colors: Sequence[Color]) -> list[int]:
    """Returns an upper bound on the pawns that `colors` can still bring Home.

    The list is indexed by the number of cards already played.
    """
    turns, most = {state._turn}, []
    for card in cards if not state.is_over else ():
        may_be_theirs = any(turn.player in colors for turn in turns)
        most.append(most_home(state.rules, card) if may_be_theirs else 0)
        # After a card that may draw again, the next card can go to either of two players.
        staying = turns if powers_in(state, card).again else set()
        turns = staying | {turn.following for turn in turns}
    return [sum(most[played:]) for played in range(len(cards) + 1)]


def passed(state: State, card: Card, kind: MoveKind = PASS) -> State:
    """Returns `state` with no pawn moved, and the turn as after a `kind` move with `card`."""
    if draws_again(state.rules, card, kind):
        return state
    return make_state(state._board, state._turn.following, state._saved)


def owners(state: State, cards: Iterable[Card]) -> list[Color]:
    """Returns the player who draws each of `cards`, assuming that no card is passed."""
    players = []
    for card in cards:
        players.append(state.turn)
        state = passed(state, card, STEP)
    return players


def winning_moves(state: State, cards: Iterable[CardLike]) -> tuple[Move, ...]:
    """Returns the moves with the first card that force a win before the cards run out.

    `cards` are the next cards of the deck, in order. Each goes to whoever is to move, so they
    include the opponents' cards, and the opponents defend as well as they can. The result is empty
    if no move forces a win.

    Raises `SorryError` if there are no cards or more than 16, if the rules have `hand` or
    `any-split`, or if the search exceeds a million positions.

    >>> from sorry_rules import parse_state
    >>> state = parse_state("red=safe4,home,home,home yellow=start")
    >>> print(*winning_moves(state, [10, 5, 3]))
    10:safe4-safe3
    """
    if not (drawn := read_cards(read_state(state), cards, "cards")):
        raise SorryError("a forced win needs at least one card")
    search = ForcedSearch(state, drawn)
    return tuple(move for move in legal_moves(state, drawn[0]) if search.keeps(state, move, 0))
