"""What every kind of puzzle provides."""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.move import Move
from sorry_rules.core.state import State
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.explaining.quiz import Explanation, Mark, Turn
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.forcing import Goal
from sorry_rules.puzzles.puzzle import Kind, Puzzle

KeyLine = tuple[Scene, tuple[Move, ...]]  # moves that end alike, and the scene before them


@attrs.frozen
class Candidate:
    """A position and what is asked of it. In a user's position, any of that may be left open."""

    state: State
    cards: tuple[Card, ...] = ()
    horizon: int | None = None
    goal: Goal | None = None
    move: Move | None = None


class NoPuzzleError(SorryError):
    """A candidate holds no puzzle. The message says why."""


class Limit(NamedTuple):
    """At most this `share` of a pack should have a `feature`, or of those with the feature `among`.

    The generator holds back a puzzle that breaks a limit, until it has found nothing else for
    `wait` rounds of games.
    """

    feature: Hashable
    share: float
    among: Hashable = None
    wait: int = 10


class PuzzleKind(ABC):
    """A kind of puzzle: how to find one, prove it, store it, ask it, mark it and explain it."""

    name: ClassVar[Kind]
    heading: ClassVar[str]  # of a book's chapter that has only this kind, and no name of its own
    options: ClassVar[tuple[str, ...]] = ()  # those of `depth`, `horizon` and `goal` that apply
    is_a_line: ClassVar[bool] = False  # whether the solution's moves follow one another
    budget: ClassVar[int] = 0  # the positions to search for a generated puzzle, if it searches
    patience: ClassVar[int] = 100  # rounds of games without a new puzzle, before giving up

    @abstractmethod
    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        """Candidates in the positions of a game."""

    @abstractmethod
    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        """Candidates that fill in whatever the user has left open."""

    @abstractmethod
    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        """The candidate's puzzle. Raises `NoPuzzleError`, or `SearchTooLargeError`."""

    @abstractmethod
    def flaw(self, puzzle: Puzzle) -> str:
        """Why the generator leaves out a puzzle that is sound. Empty if it does not."""

    @abstractmethod
    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        """The features of a puzzle that a pack should not have too much of."""

    def plays_its_cards(self, puzzle: Puzzle) -> bool:
        """Whether a stored puzzle's solution fits its cards."""
        return puzzle.cards == tuple(dict.fromkeys(move.card for move in puzzle.solution))

    def read(self, puzzle: Puzzle, fields: Mapping[str, Any]) -> Puzzle:
        """A stored puzzle with the kind's own `fields` added."""
        if len(puzzle.cards) > 1:
            raise NotationError("the puzzle has too many cards")
        return puzzle

    @abstractmethod
    def question(self, puzzle: Puzzle, scene: Scene) -> str:
        """What the puzzle asks."""

    @abstractmethod
    def explain(self, puzzle: Puzzle, scene: Scene) -> Explanation:
        """Its hints, and the reason for its answer."""

    def key(self, puzzle: Puzzle, scene: Scene) -> list[KeyLine]:
        """The moves that an answer key lists."""
        return [(scene, (move,)) for move in puzzle.solution]

    @abstractmethod
    def blanks(self, puzzle: Puzzle, scene: Scene) -> list[str]:
        """The lines on which to write the answer on paper, each by the words that begin it."""

    @abstractmethod
    def mark(self, puzzle: Puzzle, answers: Sequence[object]) -> Mark:
        """Mark an answer that has at least one part. May raise `UnreadableAnswerError`."""

    @abstractmethod
    def quiz(self, puzzle: Puzzle, scene: Scene) -> Turn:
        """Every answer, marked in advance for a program that knows no rules."""
