"""The kind `win`: force a win with known cards."""

import random
from collections.abc import Iterator

from sorry_rules.core.messages import counted
from sorry_rules.core.move import Move
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.forcing import ForcedSearch
from sorry_rules.puzzles.kinds.answers import alike_moves
from sorry_rules.puzzles.kinds.kind import Candidate, Limit, NoPuzzleError
from sorry_rules.puzzles.kinds.lines.finding import card_runs, graded, only_first_move
from sorry_rules.puzzles.kinds.lines.kind import LineKind
from sorry_rules.puzzles.kinds.sampling import (
    cards_with_a_choice,
    choices_in,
    may_win,
    repetition_limits,
)
from sorry_rules.puzzles.puzzle import Puzzle

_TRIES_IN_A_GAME = 200
_TRIES_IN_A_GIVEN_POSITION = 1500


class Win(LineKind):
    name = "win"
    heading = "Win the game"
    options = ("depth",)

    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        endings = [state for state in dict.fromkeys(game) if may_win(state, criteria.depth)]
        for state, first in choices_in(rng, endings, _TRIES_IN_A_GAME):
            yield from (
                Candidate(state, run) for run in card_runs(criteria, rng, state, first, "win")
            )

    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        state = given.state
        if len(given.cards) > 1:
            yield Candidate(state, given.cards)
            return
        if not may_win(state, criteria.depth):
            raise NoPuzzleError(
                f"too many pawns are out to win in {counted(criteria.depth, 'move')}"
            )
        if not (firsts := cards_with_a_choice(state, given.first_cards)):
            raise NoPuzzleError("the first card leaves no choice")
        for _ in range(_TRIES_IN_A_GIVEN_POSITION):
            runs = card_runs(criteria, rng, state, rng.choice(firsts), "win")
            yield from (Candidate(state, run) for run in runs)

    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        state, cards = candidate.state, candidate.cards
        whole, shorter = (ForcedSearch(state, some, "win", budget) for some in (cards, cards[:-1]))
        only_first_move(whole, state)
        if shorter.holds(state, 0):
            raise NoPuzzleError("the win does not need the last card")
        if not (line := _main_line(state, 0, whole, shorter)):
            raise NoPuzzleError("after the first move, there is more than one way to win")
        return graded(whole, line, budget)

    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        return repetition_limits(puzzle, most_obvious=0.3)


def _main_line(
    state: State, played: int, whole: ForcedSearch, shorter: ForcedSearch
) -> list[tuple[State, Move]] | None:
    """Returns a line that needs every remaining card, with one winning move at each solver's turn.

    Returns None if there is no such line. `whole` is the search with all the cards, and `shorter`
    is the search without the last one.
    """
    if state.is_over:
        return [] if played == len(whole.cards) else None
    if shorter.holds(state, played):
        return None
    ways = [move for move, *_ in alike_moves(state, whole.cards[played])]
    if state.turn in whole.side:
        ways = [move for move in ways if whole.keeps(state, move, played)]
        if len(ways) > 1:
            return None
    for move in ways:
        if (rest := _main_line(apply(state, move), played + 1, whole, shorter)) is not None:
            return [(state, move), *rest]
    return None
