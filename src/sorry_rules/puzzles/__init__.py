"""Puzzles whose answers are proven: generating, solving, marking and printing them."""

from sorry_rules.puzzles.generator import TooFewPuzzlesError, from_positions, generate
from sorry_rules.puzzles.grading import THEMES
from sorry_rules.puzzles.marking import Mark, mark
from sorry_rules.puzzles.puzzle import Puzzle, load_puzzles
from sorry_rules.puzzles.search import exact_chances, winning_moves
from sorry_rules.puzzles.worksheet import to_html
from sorry_rules.puzzles.writing import question, to_csv, to_jsonl, to_text

__all__ = [
    "THEMES",
    "Mark",
    "Puzzle",
    "TooFewPuzzlesError",
    "exact_chances",
    "from_positions",
    "generate",
    "load_puzzles",
    "mark",
    "question",
    "to_csv",
    "to_html",
    "to_jsonl",
    "to_text",
    "winning_moves",
]
