"""What a puzzle tells its solver: a mark, an explanation, and a quiz with every answer marked."""

from typing import TypeAlias

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.move import Move
from sorry_rules.puzzles.explaining.scene import Scene

Line: TypeAlias = list[tuple[Scene, Move]]  # moves, each with the scene in which it is made


@attrs.frozen(kw_only=True)
class Mark:
    """Whether an answer is right, which is also its truth value, and a `message` for the solver."""

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct


@attrs.frozen(kw_only=True)
class Explanation:
    """Three `hints` that tell more and more, and `why` the answer is right."""

    hints: tuple[str, str, str]
    why: str


@attrs.frozen(kw_only=True)
class Choice:
    """One possible answer in a turn.

    `moves` are the legal moves that give it, which end alike. An answer that is not a move has
    `texts` instead. `line` is what to show on the board, and `then` is the turn that follows.
    """

    label: str
    correct: bool
    message: str
    moves: tuple[Move, ...] = ()
    texts: tuple[str, ...] = ()
    line: Line = attrs.field(factory=list)
    then: "Turn | None" = None


@attrs.frozen(kw_only=True)
class Turn:
    """One step of a quiz. It is done with one correct choice, or with `find_all`, with every one.

    If the answer is a move on the board, `card` is the card to play, after `played` others.
    """

    scene: Scene
    prompt: str
    choices: list[Choice]
    find_all: bool = False
    card: Card | None = None
    played: int = 0
    otherwise: str = "That is not one of the answers."
