"""Plays the opponents' side of a `win` or `goal` puzzle, for marking and for the quiz."""

from functools import partial

from sorry_rules.core.cards import Card
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State
from sorry_rules.puzzles.explaining.quiz import Choice, Line, QuizTurn
from sorry_rules.puzzles.explaining.refuting import Refuter
from sorry_rules.puzzles.explaining.scene import Scene, sentence
from sorry_rules.puzzles.forcing import Aim, owners
from sorry_rules.puzzles.grading import gain
from sorry_rules.puzzles.kinds.answers import (
    UnreadableAnswerError,
    alike_moves,
    legal_answer,
    play_it,
    which_pawn,
)
from sorry_rules.puzzles.puzzle import Puzzle


def aim_of(puzzle: Puzzle) -> Aim:
    return puzzle.goal or "win"


def main_line(puzzle: Puzzle, scene: Scene) -> Line:
    line = []
    for move in puzzle.solution:
        line.append((scene, move))
        scene = scene.after(move)
    return line


class Play:
    """Judges the solver's moves in one puzzle, and chooses the opponents' replies."""

    def __init__(self, puzzle: Puzzle, scene: Scene) -> None:
        self.refuter = Refuter(puzzle.state, puzzle.cards, aim_of(puzzle))
        self._scene, self._cards, self._search = scene, puzzle.cards, self.refuter.real
        line = enumerate(main_line(puzzle, scene))
        self._main = {(before.state, played): move for played, (before, move) in line}

    def is_right(self, state: State, move: Move, played: int) -> bool:
        main = self._main.get((state, played))
        is_main = main is not None and apply(state, main) == apply(state, move)
        return is_main or self._search.keeps(state, move, played)

    def is_last(self, state: State, move: Move) -> bool:
        after = apply(state, move)
        return after.is_over or self._search.finishes(state, after)

    def reply(self, state: State, played: int) -> Move:
        """Returns the opponent's move from the main line or, off that line, the greediest move."""
        moves = legal_moves(state, self._cards[played])
        return self._main.get((state, played)) or max(moves, key=partial(gain, state))

    def given_reply(self, state: State, played: int, answers: list[object]) -> Move:
        """Returns the opponent's move, and removes it from `answers` if the solver included it."""
        usual = self.reply(state, played)
        given = _legal_or_none(state, self._cards[played], answers[0])
        if given is None:
            return usual
        after, cards_after = apply(state, usual), self._cards[played + 1 :]
        own_turns = sum(owner in self._scene.side for owner in owners(after, cards_after))
        # The same text can be a legal move for both sides. Read it as the solver's own move if
        # there are no more answers left than the solver has turns.
        is_the_solvers = len(answers) <= own_turns and _legal_or_none(
            after, cards_after[0], answers[0]
        )
        if is_the_solvers and apply(state, given) != after:
            return usual
        del answers[0]
        return given

    def tempting_move(self) -> Move | None:
        """Returns the most tempting wrong first move, for the explanation to refute.

        It prefers a move that fails only because of the opponents' defence, and then the greediest.
        """
        state, passive = self._scene.state, self.refuter.passive
        wrong = [m for m in legal_moves(state, self._cards[0]) if not self.is_right(state, m, 0)]
        return max(wrong, key=lambda m: (passive.keeps(state, m, 0), gain(state, m)), default=None)

    def turn(self, scene: Scene, played: int) -> QuizTurn:
        card = self._cards[played]
        choices = [self._choice(scene, moves, played) for moves in alike_moves(scene.state, card)]
        return QuizTurn(
            scene=scene,
            prompt=play_it(scene, card),
            choices=choices,
            card=card,
            played=played,
            hints=self._hints(scene, played, choices) if played else (),
        )

    def _hints(self, scene: Scene, played: int, choices: list[Choice]) -> tuple[str, str]:
        best = (
            self._main.get((scene.state, played)) or next(c for c in choices if c.correct).moves[0]
        )
        return which_pawn(scene, best), f"Go on like this: {scene.tell(best)}."

    def _choice(self, scene: Scene, moves: tuple[Move, ...], played: int) -> Choice:
        move, label = moves[0], sentence(scene.tell(moves[0]))
        if not self.is_right(scene.state, move, played):
            line, cause = self.refuter.refute(scene, move, played)
            return Choice(label=label, correct=False, message=cause, moves=moves, line=line)
        line, now, then = [(scene, move)], scene.after(move), None
        later = range(0) if self.is_last(scene.state, move) else range(played + 1, len(self._cards))
        for index in later:
            if now.state.turn in scene.side or now.state.is_over:
                then = None if now.state.is_over else self.turn(now, index)
                break
            line.append((now, self.reply(now.state, index)))
            now = now.after(line[-1][1])
        told = " ".join(sentence(before.tell(each)) for before, each in line)
        return Choice(label=label, correct=True, message=told, moves=moves, line=line, then=then)


def _legal_or_none(state: State, card: Card, answer: object) -> Move | None:
    try:
        return legal_answer(state, card, answer)
    except UnreadableAnswerError:
        return None
