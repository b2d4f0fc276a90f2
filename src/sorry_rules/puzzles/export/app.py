"""The `app` format: JSON with every answer already marked, for a program that knows no rules."""

import json
from collections.abc import Iterable
from typing import Any

from sorry_rules.core.events import events
from sorry_rules.core.move import Move
from sorry_rules.core.next_steps import playable_moves
from sorry_rules.core.play import apply
from sorry_rules.near_misses import by_outcome
from sorry_rules.puzzles.explaining.proposals import marked_squares
from sorry_rules.puzzles.explaining.quiz import Choice, QuizTurn
from sorry_rules.puzzles.explaining.scene import Scene, sentence
from sorry_rules.puzzles.export.clicks import hops, pawns_in, place, places_of, steps_of
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.marking import question_in, shown_cards
from sorry_rules.puzzles.puzzle import Puzzle, labels_of
from sorry_rules.render.layout import Board

FORMAT = 1


def puzzles_to_app(puzzles: Iterable[Puzzle]) -> str:
    """Returns the puzzles in the `app` format, as one line of JSON for each.

    A line has everything that a program needs to draw the puzzle, show hints and mark answers
    without a rules engine. It cannot be loaded back: use `puzzles_to_jsonl` to store puzzles.
    """
    return "".join(json.dumps(app_json(each), separators=(",", ":")) + "\n" for each in puzzles)


def app_json(puzzle: Puzzle) -> dict[str, Any]:
    """Returns one puzzle as a dict that follows the JSON schema `app`."""
    state, kind = puzzle.state, BY_NAME[puzzle.kind]
    scene = Scene.of(state, lettered=True)
    explanation = kind.explain(puzzle, scene)
    key = kind.key(puzzle, scene) if kind.is_a_line else []
    turns = _Turns(explanation.hints)
    turns.index(kind.quiz(puzzle, scene))
    return {
        "app": FORMAT,
        "id": puzzle.id,
        "kind": puzzle.kind,
        "state": str(state),
        "difficulty": puzzle.difficulty,
        "themes": list(puzzle.themes),
        **labels_of(puzzle),
        "question": question_in(scene, puzzle),
        "hints": list(explanation.hints),
        "why": explanation.why,
        "main_line": [sentence(at.tell(move)) for at, (move, *_) in key],
        "board": Board(state.rules).to_json(),
        "solver": str(scene.solver),
        "pawns": [
            {"color": str(pawn[0]), "letter": scene.letters.get(pawn, "")}
            for pawn in pawns_in(scene)
        ],
        "marks": [place(color, square) for color, square in marked_squares(state, puzzle.move)],
        "cards": [{"card": str(card), "player": str(owner)} for card, owner in shown_cards(puzzle)],
        "turns": turns.written,
    }


class _Turns:
    """Flattens a quiz into a list of turns, in which a choice refers to the next turn by index."""

    def __init__(self, hints: tuple[str, ...]) -> None:
        self._hints = hints
        self.written: list[dict[str, Any]] = []
        self._indexes: dict[int, int] = {}

    def index(self, turn: QuizTurn) -> int:
        if id(turn) not in self._indexes:
            self._indexes[id(turn)] = len(self.written)
            data: dict[str, Any] = {}
            self.written.append(data)
            data |= self._turn(turn)
        return self._indexes[id(turn)]

    def _turn(self, turn: QuizTurn) -> dict[str, Any]:
        state = turn.scene.state
        # Group the moves by the position they end in, including both orders of a split.
        alike = by_outcome(state, playable_moves(state, turn.card) if turn.card else ())
        choices = [
            self._choice(c, alike[apply(state, c.moves[0])] if c.moves else c.texts)
            for c in turn.choices
        ]
        data: dict[str, Any] = {
            "prompt": turn.prompt,
            "find": "all" if turn.find_all else "one",
            "hints": list(turn.hints or self._hints),
            "places": places_of(turn.scene),
            "choices": choices,
            "otherwise": turn.otherwise,
        }
        if turn.card:
            data |= {"card": turn.played, "steps": steps_of(turn, turn.card)}
        return data

    def _choice(self, choice: Choice, answers: Iterable[Move | str]) -> dict[str, Any]:
        return {
            "answers": list(map(str, answers)),
            "label": choice.label,
            "correct": choice.correct,
            "message": choice.message,
            "line": [_frame(scene, move) for scene, move in choice.line],
            "next": self.index(choice.then) if choice.then else None,
        }


def _frame(scene: Scene, move: Move) -> dict[str, Any]:
    return {
        "move": str(move),
        "player": str(move.player),
        "words": sentence(scene.tell(move)),
        "hops": hops(scene, events(scene.state, move))[0],
        "places": places_of(scene.after(move)),
    }
