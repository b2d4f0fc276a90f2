"""The values that a puzzle returns to its solver: a mark, an explanation and a quiz.

A quiz is a tree of `QuizTurn` and `Choice` in which every possible answer is already marked, so
that a program can run the puzzle without knowing the rules.
"""

from typing import TypeAlias

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.move import Move
from sorry_rules.puzzles.explaining.scene import Scene

# A line is a sequence of moves. Each is paired with the scene in which it is played.
Line: TypeAlias = list[tuple[Scene, Move]]


@attrs.frozen(kw_only=True)
class Mark:
    """The result of `mark`.

    `correct` says whether the answer is right, and is also the mark's truth value. `message` is
    feedback to show to the solver.
    """

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct


@attrs.frozen(kw_only=True)
class Explanation:
    """The result of `explain`.

    `hints` holds three hints, each of which reveals more than the one before. `why` explains why
    the answer is right.
    """

    hints: tuple[str, str, str]
    why: str


@attrs.frozen(kw_only=True)
class Choice:
    """One possible answer in a turn of a quiz.

    `moves` are the legal moves that count as this answer, which all end in the same position. An
    answer that is not a move has `texts`, its accepted spellings, instead. `line` is the moves to
    show on the board, and `then` is the next turn, if any.
    """

    label: str
    correct: bool
    message: str
    moves: tuple[Move, ...] = ()
    texts: tuple[str, ...] = ()
    line: Line = attrs.field(factory=list)
    then: "QuizTurn | None" = None


@attrs.frozen(kw_only=True)
class QuizTurn:
    """One question of a quiz.

    The solver completes it with one correct choice or, if `find_all` is set, with all of them. If
    the answer is a move on the board, `card` is the card to play and `played` is the number of
    cards before it. `otherwise` is the message for an answer that is not among the choices. A turn
    has its own `hints` if those of the puzzle no longer apply.
    """

    scene: Scene
    prompt: str
    choices: list[Choice]
    find_all: bool = False
    card: Card | None = None
    played: int = 0
    hints: tuple[str, ...] = ()
    otherwise: str = "That is not a legal move."
