"""Generates, solves, marks and prints Sorry! puzzles, whose answers are proven by exact search.

`generate` finds puzzles in random games, and `from_positions` finds them in your own positions.
`question`, `mark` and `explain` present a puzzle to the solver, who is the person answering it. The
`puzzles_to_*` functions export a collection of puzzles, which is called a pack.

The source is arranged as follows:

- `puzzle.py` defines `Puzzle` and its JSON form.
- `search.py` and `forcing.py` hold the exact searches, for unknown and for known cards.
- `kinds/` implements each kind of puzzle, and `marking.py` passes a puzzle to its kind.
- `grading.py` and `surprises.py` decide a puzzle's themes and difficulty.
- `generating/` finds the puzzles that meet the criteria of `criteria.py`, and `input_files.py`
  applies it to the rows of a user's file.
- `explaining/` writes the text of questions, hints and explanations.
- `export/` writes packs as data, as a printable book or as an interactive page.
"""

from sorry_rules.puzzles.explaining.quiz import Explanation, Mark
from sorry_rules.puzzles.export.app import puzzles_to_app
from sorry_rules.puzzles.export.book import puzzles_to_book
from sorry_rules.puzzles.export.formats import puzzles_to_csv, puzzles_to_jsonl, puzzles_to_text
from sorry_rules.puzzles.export.worksheet import puzzles_to_html
from sorry_rules.puzzles.forcing import winning_moves
from sorry_rules.puzzles.generating.generator import TooFewPuzzlesError, generate
from sorry_rules.puzzles.generating.own_positions import from_positions
from sorry_rules.puzzles.grading import THEMES
from sorry_rules.puzzles.marking import explain, mark, question
from sorry_rules.puzzles.puzzle import Puzzle, load_puzzles
from sorry_rules.puzzles.search import exact_chances

__all__ = [
    "THEMES",
    "Explanation",
    "Mark",
    "Puzzle",
    "TooFewPuzzlesError",
    "exact_chances",
    "explain",
    "from_positions",
    "generate",
    "load_puzzles",
    "mark",
    "puzzles_to_app",
    "puzzles_to_book",
    "puzzles_to_csv",
    "puzzles_to_html",
    "puzzles_to_jsonl",
    "puzzles_to_text",
    "question",
    "winning_moves",
]
