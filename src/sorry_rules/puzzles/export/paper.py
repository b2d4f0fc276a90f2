"""Prepares the text and pictures that the template `paper.html` prints for each puzzle."""

from collections.abc import Iterable, Iterator

import attrs

from sorry_rules.core.colors import Color
from sorry_rules.core.events import events
from sorry_rules.core.move import SPLIT
from sorry_rules.puzzles.explaining.proposals import aimed_at, marked_squares
from sorry_rules.puzzles.explaining.scene import Scene, face, printed_face, sentence
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.kinds.kind import KeyLine, PuzzleKind
from sorry_rules.puzzles.marking import question_in, shown_cards
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.render.layout import Board
from sorry_rules.render.paper import PaperBoard, arc, arcs, crosses
from sorry_rules.render.shapes import INK

BOARD_WIDTHS = {1: 140, 2: 104, 4: 72}  # in millimetres, by the number of puzzles on a page

_KEY_BOARD = PaperBoard(80, captioned=False)
_OPPONENTS_INK = "#8a8f99"


@attrs.frozen(kw_only=True)
class Sheet:
    """One puzzle as it is printed: its question, and its entry in the answer key."""

    number: int
    puzzle: Puzzle
    kind: PuzzleKind
    question: str
    cards: list[tuple[str, Color]]
    board: str
    blanks: list[str]
    answer_board: str
    moves: list[tuple[str, str]]  # each in words and in notation, which is "" unless requested
    why: str


class Paper:
    """Makes the sheets of one document, and collects the empty boards that their pictures share."""

    def __init__(self, per_page: int, *, notation: bool = False) -> None:
        self.per_page, self.notation = per_page, notation
        self.backdrops: dict[str, str] = {}  # the SVG of each empty board, by its element id
        self._ids: dict[tuple[PaperBoard, Board], str] = {}

    def sheets(self, puzzles: Iterable[Puzzle], first: int = 1) -> list[Sheet]:
        width = BOARD_WIDTHS[self.per_page]
        return [self.sheet(puzzle, number, width) for number, puzzle in enumerate(puzzles, first)]

    def sheet(self, puzzle: Puzzle, number: int, width: int) -> Sheet:
        kind, scene = BY_NAME[puzzle.kind], Scene.of(puzzle.state, lettered=True)
        key = kind.key(puzzle, scene)
        drawn = key if kind.is_a_line else _one_split(key)
        bumps = (cross for at, (move, *_) in drawn for cross in crosses(events(at.state, move)))
        large = PaperBoard(width, numbers=self.notation)
        marks = large.marks(marked_squares(puzzle.state, puzzle.move), scene.ids)
        return Sheet(
            number=number,
            puzzle=puzzle,
            kind=kind,
            question=question_in(scene, puzzle),
            cards=[(printed_face(card), owner) for card, owner in shown_cards(puzzle)],
            board=self.picture(large, scene, marks),
            blanks=kind.blanks(puzzle, scene),
            answer_board=self.picture(_KEY_BOARD, scene, [*_arrows(puzzle, drawn), *bumps]),
            moves=[self._key_line(puzzle, line) for line in key],
            why=kind.explain(puzzle, scene).why,
        )

    def picture(self, paper: PaperBoard, scene: Scene, under: Iterable[str] = ()) -> str:
        """Returns the SVG of a scene. The pawns go on top of `under`, so nothing hides a letter."""
        board = Board(scene.state.rules)
        if (paper, board) not in self._ids:
            self._ids[paper, board] = f"paper-{len(self._ids)}"
            self.backdrops[self._ids[paper, board]] = paper.backdrop(board)
        layers = [f'<use href="#{self._ids[paper, board]}"/>', *under]
        for color, squares in scene.ids.items():
            letters = [scene.letters.get((color, at), "") for at in range(len(squares))]
            layers += paper.pawns(color, squares, letters)
        return paper.framed(layers)

    def _key_line(self, puzzle: Puzzle, line: KeyLine) -> tuple[str, str]:
        scene, moves = line
        told = scene.tell_card(moves[0]) if len(puzzle.cards) > 1 else scene.tell(moves[0])
        if BY_NAME[puzzle.kind].asks_for_cards:
            told = f"the {face(moves[0].card)}: {scene.tell(moves[0])}"
        return sentence(told), " or ".join(map(str, moves)) if self.notation else ""


def _one_split(key: list[KeyLine]) -> list[KeyLine]:
    """Returns the moves to draw, with only the first split, since more arrows would be a tangle."""
    splits = [line for line in key if line[1][0].kind is SPLIT]
    return [line for line in key if line[1][0].kind is not SPLIT] + splits[:1]


def _arrows(puzzle: Puzzle, key: list[KeyLine]) -> Iterator[str]:
    """Yields the arrows for the answer's moves. An opponent's move and an illegal one are grey."""
    for scene, (move, *_) in key:
        ink = INK if move.player in scene.side else _OPPONENTS_INK
        yield from arcs(events(scene.state, move), ink)
    if puzzle.move and puzzle.rule:
        if not puzzle.move.steps:  # for an illegal pass, draw a move that could have been made
            yield from arcs(events(puzzle.state, puzzle.solution[0]))
        other = aimed_at(puzzle.state, puzzle.move)
        for step in puzzle.move.steps:
            yield arc((step.color, step.source), (other or step.color, step.target), _OPPONENTS_INK)
