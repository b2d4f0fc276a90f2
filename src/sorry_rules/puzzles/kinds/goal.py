"""The kind `goal`: with known cards, force a bump or a pawn Home, or stop the opponents' win."""

import random
from collections.abc import Iterator

from sorry_rules.bots.greedy import lead
from sorry_rules.core.board import HOME, PROGRESS
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.move import PASS, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, outcomes
from sorry_rules.core.rules import team
from sorry_rules.core.state import State, side_to_move
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.forcing import GOALS, ForcedSearch, Goal, opponents_of
from sorry_rules.puzzles.kinds.kind import Candidate, Limit, NoPuzzleError
from sorry_rules.puzzles.kinds.lines.finding import card_runs, graded, only_first_move
from sorry_rules.puzzles.kinds.lines.kind import LineKind
from sorry_rules.puzzles.kinds.sampling import cards_with_a_choice, choices_in, repetition_limits
from sorry_rules.puzzles.puzzle import Puzzle

_TRIES_IN_A_GAME: dict[Goal, int] = {"bump": 14, "home": 36, "stop": 60}
_TRIES_IN_A_GIVEN_POSITION = 150  # for each goal
_LONG_MOVE = 16  # a 12 and a slide


class GoalKind(LineKind):
    name = "goal"
    heading = "Plan ahead"
    options = ("depth", "goal")

    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        for goal in [criteria.goal] if criteria.goal else GOALS:
            fitting = [state for state in dict.fromkeys(game) if _fits(state, goal, criteria.depth)]
            for state, first in choices_in(rng, fitting, _TRIES_IN_A_GAME[goal]):
                yield from _candidates(criteria, rng, state, first, goal)

    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        state, goals = given.state, [given.goal] if given.goal else GOALS
        if len(given.cards) > 1:
            yield from (Candidate(state, given.cards, goal=goal) for goal in goals)
            return
        if not (firsts := cards_with_a_choice(state, given.first_cards)):
            raise NoPuzzleError("the first card leaves no choice")
        for goal in goals:
            for _ in range(_TRIES_IN_A_GIVEN_POSITION if _fits(state, goal, criteria.depth) else 0):
                yield from _candidates(criteria, rng, state, rng.choice(firsts), goal)

    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        state, cards, goal = candidate.state, candidate.cards, candidate.goal
        assert goal
        whole, shorter = (ForcedSearch(state, some, goal, budget) for some in (cards, cards[:-1]))
        only_first_move(whole, state)
        if goal != "stop" and shorter.holds(state, 0):
            raise NoPuzzleError(f"the goal {goal} does not need the last card")
        return graded(whole, _main_line(state, whole, shorter), budget)

    def flaw(self, puzzle: Puzzle) -> str:
        if len(puzzle.solution) < len(puzzle.cards):
            return "the solver wins before the threat comes"
        later = [move for move in puzzle.solution[1:] if move.player in side_to_move(puzzle.state)]
        if puzzle.goal != "stop" and any(move.kind is PASS for move in later):
            return "one of the solver's cards is only passed"
        return super().flaw(puzzle)

    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        state, goal = puzzle.state, puzzle.goal
        yield from repetition_limits(puzzle, most_obvious=0.45)
        yield Limit(goal, 1 if criteria.goal else 0.36, wait=25)
        if state.pawns(state.turn).count(HOME) > 1:
            yield Limit("late in the game", 0.4, wait=25)
        if len(outcomes(state, puzzle.cards[0])) < 3:
            yield Limit("one of two moves", 0.4, wait=25)
        if "defence" not in puzzle.themes and criteria.depth > 1:
            yield Limit((goal, "no defence"), 0.6, among=goal, wait=25)
        if _only_waits(puzzle):
            yield Limit("a waiting move", 0.2)


def _fits(state: State, goal: Goal, depth: int) -> bool:
    """A quick filter: tests whether the solver, or for `stop` an opponent, is near enough Home."""
    reach = _LONG_MOVE * depth

    def steps_left(color: Color) -> list[int]:
        squares = (square for square in state.pawns(color) if square is not HOME)
        return [PROGRESS[color][HOME] - PROGRESS[color][square] for square in squares]

    if goal == "home":
        return any(steps <= reach for color in side_to_move(state) for steps in steps_left(color))
    rivals = [team(state.rules, color) for color in opponents_of(state)]
    lefts = [[steps for color in rival for steps in steps_left(color)] for rival in rivals]
    return goal == "bump" or any(len(left) <= 2 and sum(left) <= reach for left in lefts)


def _candidates(
    criteria: Criteria, rng: random.Random, state: State, first: Card, goal: Goal
) -> Iterator[Candidate]:
    return (
        Candidate(state, run, goal=goal) for run in card_runs(criteria, rng, state, first, goal)
    )


def _main_line(
    state: State, whole: ForcedSearch, shorter: ForcedSearch
) -> list[tuple[State, Move]]:
    """Returns a line in which the solver forces the aim and the opponents delay it the longest.

    `whole` is the search with all the cards, and `shorter` is the search without the last one.
    """
    line = []
    for played, card in enumerate(whole.cards):
        moves = legal_moves(state, card)
        if state.turn in whole.side:
            moves = tuple(move for move in moves if whole.keeps(state, move, played))
        elif whole.aim != "stop":
            moves = tuple(move for move in moves if not shorter.keeps(state, move, played))
        gains = {move: lead(apply(state, move), state.turn) for move in moves}
        line.append((state, max(gains, key=gains.__getitem__)))
        state = apply(*line[-1])
        if state.is_over:
            break
    return line


def _only_waits(puzzle: Puzzle) -> bool:
    """Returns whether the pawn that reaches the goal was already in place at the start."""
    if puzzle.goal == "stop" or len(puzzle.solution) == 1:
        return False
    return all(step.source in puzzle.state.pawns(step.color) for step in puzzle.solution[-1].steps)
