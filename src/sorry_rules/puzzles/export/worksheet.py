"""Puzzles as a page to click or to print. Each step is worked out here, not in its script."""

from collections.abc import Iterable
from typing import Any

from sorry_rules.core.board import HOME, START, Square
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.layout import Board
from sorry_rules.core.move import Move, Step
from sorry_rules.core.moves.play import apply
from sorry_rules.core.narration.describe import describe
from sorry_rules.core.narration.next_steps import NextStep, next_steps
from sorry_rules.core.state import State, side_to_move
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.marking import explain, mark, question
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.render.backdrop import backdrop
from sorry_rules.render.layers import framed, pawn_layer, pawn_points
from sorry_rules.render.page import page
from sorry_rules.render.shapes import CELL, centre, pawn

_MOST_CLICKED = 130  # moves of a 7 under any-split, each of which is in the page in every order


def _pawns(state: State) -> list[list[object]]:
    points = pawn_points({color: state.pawns(color) for color in state.players})
    return [[color, int(x), int(y)] for color, (x, y) in points]


def _area(color: Color, square: Square) -> list[int]:
    """The middle of a square, and how far it reaches."""
    x, y = centre(Board().cell(square, color=color))
    return [int(x), int(y), CELL * (3 if square in (START, HOME) else 1) // 2]


class _Stage:
    """One of the solver's turns, with everything that can be clicked in it."""

    def __init__(self, puzzle: Puzzle, state: State, played: int, right: Move) -> None:
        self.puzzle, self.state, self.played, self.right = puzzle, state, played, right
        self.outcomes: dict[State, int] = {}

    def to_json(self, replies: list[str]) -> dict[str, Any]:
        is_too_long = self.state.rules.any_split and len(self.puzzle.solution) > _MOST_CLICKED
        options = [] if is_too_long else self._options(())
        return {
            "pawns": _pawns(self.state),
            "prompt": " ".join(
                [*replies, f"{self.state.turn.title()} plays the {self.right.card}."]
            ),
            "options": options,
            "outcomes": len(self.outcomes),
        }

    def _options(self, done: tuple[Step, ...]) -> list[dict[str, Any]]:
        return [self._option(each, done) for each in next_steps(self.state, self.right.card, done)]

    def _option(self, option: NextStep, done: tuple[Step, ...]) -> dict[str, Any]:
        label = "saved Sorry!" if option.saved else {"step": "move"}.get(option.kind, option.kind)
        data: dict[str, Any] = {"label": label, "pawns": _pawns(option.state)}
        if step := option.step:
            data |= {"from": _area(step.color, step.source), "to": _area(step.color, step.target)}
        if move := option.move:
            return data | self._verdict(move, option.state)
        assert step
        if done:
            data["label"] = "split further"
        return data | {"options": self._options((*done, step))}

    def _verdict(self, move: Move, after: State) -> dict[str, Any]:
        right = self.puzzle.kind == "moves" or after == apply(self.state, self.right)
        say = (
            describe(self.state, move)
            if right
            else mark(self.puzzle, [*self.puzzle.solution[: self.played], move]).message
        )
        outcome = self.outcomes.setdefault(after, len(self.outcomes))
        return {"move": str(move), "right": right, "say": say, "outcome": outcome}


def _stages(puzzle: Puzzle) -> list[dict[str, Any]]:
    stages: list[dict[str, Any]] = []
    replies: list[str] = []
    if puzzle.kind in ("cards", "legal"):
        return [{"pawns": _pawns(puzzle.state), "options": []}]
    key = BY_NAME[puzzle.kind].key(puzzle, Scene.of(puzzle.state))
    for played, (scene, (move, *_)) in enumerate(key[: len(puzzle.cards)]):
        state = scene.state
        if move.player in side_to_move(puzzle.state):
            stages.append(_Stage(puzzle, state, played, move).to_json(replies))
            replies = []
        else:
            replies.append(describe(state, move))
    return stages


def puzzles_to_html(puzzles: Iterable[Puzzle], *, title: str = "Sorry! puzzles") -> str:
    """One self-contained page, to solve by clicking or to print with its answer key."""
    puzzles = list(puzzles)
    backdrops: dict[str, int] = {}
    boards = []
    for puzzle in puzzles:
        state = puzzle.state
        number = backdrops.setdefault(
            backdrop(Board(state.rules), state.players, True), len(backdrops)
        )
        layers = f'<use href="#board-{number}"/><g class="set">{pawn_layer(state)}</g>'
        layers += '<g class="live"></g>'
        boards.append(framed(layers, str(state), 480))
    return page(
        __package__,
        "worksheet.html",
        title=title,
        puzzles=puzzles,
        boards=boards,
        backdrops=backdrops,
        pawns={color: pawn(color, (0, 0)) for color in COLORS},
        data=[{"kind": puzzle.kind, "stages": _stages(puzzle)} for puzzle in puzzles],
        question=question,
        explain=explain,
    )
