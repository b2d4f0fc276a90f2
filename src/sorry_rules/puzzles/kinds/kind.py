"""`PuzzleKind`, the interface that every kind of puzzle implements, and the types that it uses."""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import ClassVar, NamedTuple

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.errors import SorryError
from sorry_rules.core.move import Move
from sorry_rules.core.state import State
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.explaining.quiz import Explanation, Mark, QuizTurn
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.forcing import Goal
from sorry_rules.puzzles.puzzle import LINE_KINDS, Kind, Puzzle

# One entry of an answer key: a scene, and moves in it that all end in the same position.
KeyLine = tuple[Scene, tuple[Move, ...]]


@attrs.frozen
class Candidate:
    """A position and a question about it, not yet proven to be a puzzle.

    For a user's position, any field but `state` may be empty, for `completions` to fill in.
    """

    state: State
    cards: tuple[Card, ...] = ()
    horizon: int | None = None
    goal: Goal | None = None
    move: Move | None = None

    @property
    def first_cards(self) -> tuple[Card, ...]:
        """The cards that the puzzle may begin with: the given one, or else any."""
        return self.cards[:1] or self.state.rules.cards


class NoPuzzleError(SorryError):
    """Raised when a candidate does not make a puzzle. The message says why."""


class Limit(NamedTuple):
    """A cap on how many puzzles of a pack may have the same `feature`, such as their first card.

    `share` is the largest fraction of the pack or, if `among` is set, of the puzzles with the
    feature `among`. The generator rejects a puzzle that would exceed the cap, unless it has found
    nothing else for `wait` jobs.
    """

    feature: Hashable
    share: float
    among: Hashable = None
    wait: int = 10


class PuzzleKind(ABC):
    """A kind of puzzle: how to find one, prove it, ask it, mark it and explain it."""

    name: ClassVar[Kind]
    heading: ClassVar[str]  # the title of a book's unnamed chapter that has only this kind
    options: ClassVar[tuple[str, ...]] = ()  # which of depth, horizon, goal and move apply
    lists_answers: ClassVar[bool] = False  # whether the answer is all of the solution's moves
    asks_for_cards: ClassVar[bool] = False  # whether the cards are the answer, and so are hidden
    no_answer: ClassVar[str] = "No move is given. If the card cannot be used, the move is a pass."
    turns_on_any_card: ClassVar[bool] = False  # whether cards that it does not list matter too
    budget: ClassVar[int] = 0  # the generator's limit on positions in a search; 0 if no search
    patience: ClassVar[int] = 100  # jobs without a new puzzle before the generator gives up

    @property
    def is_a_line(self) -> bool:
        """Whether the solution's moves are played in sequence."""
        return self.name in LINE_KINDS

    @abstractmethod
    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        """Yields candidates from the positions of one game."""

    @abstractmethod
    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        """Yields candidates that fill in the fields that the user left empty in `given`."""

    @abstractmethod
    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        """Solves a candidate, searching at most `budget` positions, and returns its puzzle.

        Raises `NoPuzzleError` if it makes no puzzle, and `SearchTooLargeError` if over the budget.
        """

    def answer(self, puzzle: Puzzle) -> object:
        """Returns the part of the puzzle that the solver has to find."""
        return puzzle.solution

    @abstractmethod
    def flaw(self, puzzle: Puzzle) -> str:
        """Returns why a correct puzzle is too poor for the generator, or "" if it is good."""

    @abstractmethod
    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        """Yields a `Limit` for each feature of the puzzle that a pack should not overuse."""

    @abstractmethod
    def question(self, puzzle: Puzzle, scene: Scene) -> str:
        """Returns the text of the question."""

    @abstractmethod
    def explain(self, puzzle: Puzzle, scene: Scene) -> Explanation:
        """Returns the puzzle's hints, and the reason for its answer."""

    def key(self, puzzle: Puzzle, scene: Scene) -> list[KeyLine]:
        """Returns the moves that the answer key lists."""
        return [(scene, (move,)) for move in puzzle.solution]

    @abstractmethod
    def blanks(self, puzzle: Puzzle, scene: Scene) -> list[str]:
        """Returns the label of each blank line on which the answer is written on paper."""

    @abstractmethod
    def mark(self, puzzle: Puzzle, answers: Sequence[object]) -> Mark:
        """Marks `answers`, which is never empty. May raise `UnreadableAnswerError`."""

    @abstractmethod
    def quiz(self, puzzle: Puzzle, scene: Scene) -> QuizTurn:
        """Returns the first turn of a quiz, in which every possible answer is already marked."""
