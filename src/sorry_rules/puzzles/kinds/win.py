"""The kind `win`: force a win with known cards."""

from collections.abc import Sequence

from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.move import Move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply, outcomes
from sorry_rules.core.state import State, saved_cards
from sorry_rules.game.deck import Deck
from sorry_rules.puzzles.grading import choice_difficulty, is_trap, themes_of
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import SearchTooLargeError, WinSearch

# A candidate that needs more positions than this is passed over, which keeps each job short.
_WIN_BUDGET = 3_000


def win_puzzle(state: State, cards: Sequence[Card]) -> Puzzle | None:
    needed = [*cards, *(SORRY for _ in saved_cards(state))]
    if Deck.full(state.rules).lacks(needed) or len(outcomes(state, cards[0])) < 2:
        return None
    whole, shorter = (WinSearch(state, some, _WIN_BUDGET) for some in (cards, cards[:-1]))
    try:
        line = _main_line(state, 0, whole, shorter)
    except SearchTooLargeError:
        return None
    if not line:
        return None
    own = [(before, move) for before, move in line if move.player in whole.side]
    trap, choices = is_trap(*own[0]), 1
    for before, move in own:
        choices *= len(outcomes(before, move.card))
    return Puzzle(
        kind="win",
        state=state,
        cards=tuple(cards),
        solution=tuple(move for _, move in line),
        themes=themes_of(own, trap),
        difficulty=choice_difficulty(choices, trap + len(own) - 2),
    )


def _main_line(
    state: State, played: int, whole: WinSearch, shorter: WinSearch
) -> list[tuple[State, Move]] | None:
    """A line that needs every card left, and in which the solver has one way at each turn."""
    if state.is_over:
        return [] if played == len(whole.cards) else None
    if not whole.wins(state, played) or shorter.wins(state, played):
        return None
    ways = {apply(state, move): move for move in legal_moves(state, whole.cards[played])[::-1]}
    if state.turn in whole.side:
        ways = {after: move for after, move in ways.items() if whole.wins(after, played + 1)}
        if len(ways) > 1:
            return None
    for after, move in reversed(ways.items()):
        if (rest := _main_line(after, played + 1, whole, shorter)) is not None:
            return [(state, move), *rest]
    return None
