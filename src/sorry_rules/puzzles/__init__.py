"""Puzzles whose answers are proven: generating, solving, marking and printing them."""

from sorry_rules.puzzles.explaining.quiz import Explanation, Mark
from sorry_rules.puzzles.export.app import puzzles_to_app
from sorry_rules.puzzles.export.book import puzzles_to_book
from sorry_rules.puzzles.export.formats import (
    puzzles_to_csv,
    puzzles_to_jsonl,
    puzzles_to_text,
)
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
