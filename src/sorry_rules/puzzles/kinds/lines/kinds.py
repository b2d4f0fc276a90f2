"""The kinds `win` and `goal`, which differ in their aims and in what makes a good pack."""

import random
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from sorry_rules.core.board import HOME
from sorry_rules.core.cards import card_name
from sorry_rules.core.messages import counted
from sorry_rules.core.move import PASS
from sorry_rules.core.play import outcomes
from sorry_rules.core.state import State, side_to_move
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.explaining.quiz import Explanation, Mark, QuizTurn
from sorry_rules.puzzles.explaining.scene import Scene, face, sentence
from sorry_rules.puzzles.forcing import GOALS, Aim, Goal
from sorry_rules.puzzles.kinds.answers import legal_answer, room_for
from sorry_rules.puzzles.kinds.kind import Candidate, KeyLine, Limit, NoPuzzleError, PuzzleKind
from sorry_rules.puzzles.kinds.lines.finding import card_runs, fits, proven
from sorry_rules.puzzles.kinds.lines.play import Play, main_line
from sorry_rules.puzzles.kinds.lines.words import (
    cards_of,
    first_hint,
    may_end_the_turn,
    question_of,
    second_hint,
    why_it_works,
)
from sorry_rules.puzzles.kinds.sampling import (
    cards_with_a_choice,
    choices_in,
    may_win,
    repetition_limits,
)
from sorry_rules.puzzles.puzzle import Puzzle

_TRIES_IN_A_GAME: dict[Aim, int] = {"win": 200, "bump": 14, "home": 36, "stop": 60}


class LineKind(PuzzleKind):
    """A kind whose solution is a main line: one move for each card, played in order."""

    budget = 3_000
    patience = 150
    tries: ClassVar[int]  # sequences of cards to try for each aim, in a user's position

    @abstractmethod
    def goals(self, asked: Goal | None) -> Sequence[Goal | None]:
        """Returns the goals to look for, given the one that was asked for. None is the win."""

    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        for goal in self.goals(criteria.goal):
            aim: Aim = goal or "win"
            fitting = [state for state in dict.fromkeys(game) if fits(state, aim, criteria.depth)]
            for state, first in choices_in(rng, fitting, _TRIES_IN_A_GAME[aim]):
                for run in card_runs(criteria, rng, state, first, aim):
                    yield Candidate(state, run, goal=goal)

    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        state, goals = given.state, self.goals(given.goal)
        if len(given.cards) > 1:
            yield from (Candidate(state, given.cards, goal=goal) for goal in goals)
            return
        if not (firsts := cards_with_a_choice(state, given.first_cards)):
            raise NoPuzzleError("the first card leaves no choice")
        for goal in goals:
            aim: Aim = goal or "win"
            for _ in range(self.tries if fits(state, aim, criteria.depth) else 0):
                for run in card_runs(criteria, rng, state, rng.choice(firsts), aim):
                    yield Candidate(state, run, goal=goal)

    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        return proven(candidate.state, candidate.cards, candidate.goal or "win", budget)

    def answer(self, puzzle: Puzzle) -> object:
        return puzzle.solution[0]

    def flaw(self, puzzle: Puzzle) -> str:
        card = may_end_the_turn(puzzle)
        return f"whose cards are whose depends on how {card_name(card)} is played" if card else ""

    def question(self, puzzle: Puzzle, scene: Scene) -> str:
        return question_of(puzzle, scene)

    def key(self, puzzle: Puzzle, scene: Scene) -> list[KeyLine]:
        return [(before, (move,)) for before, move in main_line(puzzle, scene)]

    def blanks(self, puzzle: Puzzle, scene: Scene) -> list[str]:
        own = cards_of(puzzle, scene, own=True)
        lines = []
        for at, card in enumerate(own):
            which = "next " if card in own[:at] else ""
            lines += room_for(f"With the {which}{face(card)}:", puzzle.state, card)
        return lines

    def explain(self, puzzle: Puzzle, scene: Scene) -> Explanation:
        play, first = Play(puzzle, scene), puzzle.solution[0]
        reasons = [sentence(scene.tell(first)), why_it_works(puzzle, scene)]
        if tempting := play.tempting_move():
            cause = play.refuter.refute(scene, tempting, 0)[1]
            reasons += [f"Suppose instead that {scene.tell(tempting)}.", cause]
        hints = (
            first_hint(puzzle, scene),
            second_hint(puzzle, scene),
            f"Begin like this: {scene.tell(first)}.",
        )
        return Explanation(hints=hints, why=" ".join(filter(None, reasons)))

    def mark(self, puzzle: Puzzle, answers: Sequence[object]) -> Mark:
        scene, left = Scene.of(puzzle.state), list(answers)
        play = Play(puzzle, scene)
        for played, card in enumerate(puzzle.cards):
            if not left:
                break
            if scene.state.turn not in scene.side:
                scene = scene.after(play.given_reply(scene.state, played, left))
                continue
            move = legal_answer(scene.state, card, left.pop(0))
            if not play.is_right(scene.state, move, played):
                cause = play.refuter.refute(scene, move, played)[1]
                return Mark(correct=False, message=f"{sentence(scene.tell(move))} {cause}")
            if play.is_last(scene.state, move):
                break
            scene = scene.after(move)
        if left:
            return Mark(correct=False, message="The answer has too many moves.")
        return Mark(correct=True, message="Right.")

    def quiz(self, puzzle: Puzzle, scene: Scene) -> QuizTurn:
        return Play(puzzle, scene).turn(scene, 0)


class Win(LineKind):
    name = "win"
    heading = "Win the game"
    options = ("depth",)
    tries = 1500

    def goals(self, asked: Goal | None) -> Sequence[Goal | None]:
        return [None]

    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        if len(given.cards) < 2 and not may_win(given.state, criteria.depth):
            moves = counted(criteria.depth, "move")
            raise NoPuzzleError(f"too many pawns are out to win in {moves}")
        return super().completions(criteria, rng, given)

    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        return repetition_limits(puzzle, most_obvious=0.3)


class GoalKind(LineKind):
    name = "goal"
    heading = "Plan ahead"
    options = ("depth", "goal")
    tries = 150

    def goals(self, asked: Goal | None) -> Sequence[Goal | None]:
        return [asked] if asked else GOALS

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


def _only_waits(puzzle: Puzzle) -> bool:
    """Returns whether the pawn that reaches the goal was already in place at the start."""
    if puzzle.goal == "stop" or len(puzzle.solution) == 1:
        return False
    return all(step.source in puzzle.state.pawns(step.color) for step in puzzle.solution[-1].steps)
