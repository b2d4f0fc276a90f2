"""Exports puzzles as a printable book, with the rules, a worked example, chapters and answers."""

from collections.abc import Iterable
from itertools import groupby

from sorry_rules.core.arguments import read_list
from sorry_rules.core.errors import SorryError
from sorry_rules.core.rulebook import card_words
from sorry_rules.core.rules import Rules, card_powers
from sorry_rules.core.state import State, initial_state
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.export.paper import BOARD_WIDTHS, Paper, Sheet
from sorry_rules.puzzles.export.rules import rules_in_words
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.kinds.kind import Candidate
from sorry_rules.puzzles.puzzle import Puzzle, read_puzzle
from sorry_rules.render.page import page
from sorry_rules.render.paper import PaperBoard

_EXAMPLE_BOARD, _RULES_BOARD, _COVER_BOARD = 84, 104, 130  # in millimetres


def puzzles_to_book(
    puzzles: Iterable[Puzzle],
    *,
    title: str = "Sorry! puzzles",
    per_page: int = 2,
    notation: bool = False,
) -> str:
    """Returns a self-contained HTML document that prints as a book on A4 or Letter paper.

    The puzzles are grouped by their `chapter`, and are not proven again. `title` goes on the cover.
    `per_page` is the number of puzzles on a page: 1, 2 or 4. Pawns are named by letters, and moves
    are described by counting squares. `notation` adds square numbers and the moves in notation.

    Raises `SorryError` if there are no puzzles, or if `per_page` is any other number.
    """
    puzzles = list(map(read_puzzle, read_list(puzzles, "puzzles", "Puzzle")))
    if not puzzles:
        raise SorryError("a book needs at least one puzzle")
    if per_page not in BOARD_WIDTHS:
        raise SorryError(f"per_page must be 1, 2 or 4, not {per_page!r}")
    paper, first = Paper(per_page, notation=notation), 1
    chapters: dict[str, list[Sheet]] = {}
    for name, its_puzzles in _chapters(puzzles).items():
        chapters[name] = paper.sheets(its_puzzles, first)
        first += len(its_puzzles)
    example = _example(puzzles[0].state.rules)
    cover = Scene.of(puzzles[0].state, lettered=True)
    rule_sets = [
        (words, paper.picture(PaperBoard(_RULES_BOARD), Scene.of(initial_state(4, rules=rules))))
        for rules, words in rules_in_words(puzzles).items()
    ]
    return page(
        __package__,
        "book.html",
        title=title,
        paper=paper,
        cover=paper.picture(PaperBoard(_COVER_BOARD), cover),
        rule_sets=rule_sets,
        example=paper.sheet(example, 0, _EXAMPLE_BOARD),
        example_card=card_words(example.cards[0], example.state.rules),
        chapters=chapters,
        sheets=[sheet for sheets in chapters.values() for sheet in sheets],
    )


def _chapters(puzzles: list[Puzzle]) -> dict[str, list[Puzzle]]:
    """Groups the puzzles by chapter.

    Those without a chapter are grouped by kind or, if their kinds are interleaved, all together.
    """
    runs = [kind for kind, _ in groupby(puzzle.kind for puzzle in puzzles if not puzzle.chapter)]
    by_kind = len(runs) == len(set(runs))
    chapters: dict[str, list[Puzzle]] = {}
    for puzzle in puzzles:
        name = puzzle.chapter or (BY_NAME[puzzle.kind].heading if by_kind else "Mixed puzzles")
        chapters.setdefault(name, []).append(puzzle)
    return chapters


def _example(rules: Rules) -> Puzzle:
    """Returns the worked example: a pawn that can bump, with a card that has the most counts."""
    powers = card_powers(rules)
    card = max(powers, key=lambda card: (bool(powers[card].forward), len(powers[card].counts)))
    source = 27 - max(powers[card].forward, default=10)
    pawns: dict[str, list[int | str]] = {"red": [source, "safe3"], "blue": [27]}
    pawns |= {"yellow": [], "green": []} if rules.teams else {}
    state = State.from_pawns(
        {color: each[: rules.pawns] for color, each in pawns.items()}, rules=rules
    )
    return BY_NAME["moves"].prove(Candidate(state, (card,)), 0)
