"""The part of `PuzzleKind` that is the same for `win` and `goal`."""

from collections.abc import Sequence

from sorry_rules.core.cards import card_name
from sorry_rules.puzzles.explaining.quiz import Explanation, Mark, QuizTurn
from sorry_rules.puzzles.explaining.scene import Scene, face, sentence
from sorry_rules.puzzles.kinds.answers import legal_answer, room_for
from sorry_rules.puzzles.kinds.kind import KeyLine, PuzzleKind
from sorry_rules.puzzles.kinds.lines.play import Play, main_line
from sorry_rules.puzzles.kinds.lines.words import (
    cards_of,
    first_hint,
    may_end_the_turn,
    question_of,
    second_hint,
    why_it_works,
)
from sorry_rules.puzzles.puzzle import Puzzle


class LineKind(PuzzleKind):
    """A kind whose solution is a main line: one move for each card, played in order."""

    budget = 3_000
    patience = 150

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
        reasons = [sentence(scene.tell(first)), why_it_works(puzzle, scene, play.refuter)]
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
