"""Puzzles as text, JSON Lines and CSV."""

import io
import json
import textwrap
from collections.abc import Iterable

from sorry_rules.core.cards import SORRY, card_name
from sorry_rules.core.messages import join_words, printable
from sorry_rules.core.narration.describe import describe
from sorry_rules.core.state import side_to_move
from sorry_rules.notation.spreadsheet import SheetWriter
from sorry_rules.puzzles.marking import percent
from sorry_rules.puzzles.puzzle import Puzzle, placed_solution
from sorry_rules.render import text
from sorry_rules.render.caption import saved_line


def question(puzzle: Puzzle) -> str:
    """The puzzle's question, in words."""
    saved = saved_line(puzzle.state)
    return f"{_asked(puzzle)} {saved}." if saved else _asked(puzzle)


def _asked(puzzle: Puzzle) -> str:
    state = puzzle.state
    player, side = state.turn.title(), join_words(side_to_move(state))
    if puzzle.kind == "win":
        cards = ", ".join("Sorry!" if card is SORRY else card for card in puzzle.cards)
        return (
            f"{player} is to move. The next cards, for whoever is to move, are {cards}."
            f" Force a win for {side} before they run out."
        )
    drawn = f"{player} has drawn {card_name(puzzle.cards[0])}.".replace("!.", "!")
    if puzzle.kind == "moves":
        return f"{drawn} Find every legal move."
    cards = "card" if puzzle.horizon == 1 else f"{puzzle.horizon} cards"
    return f"{drawn} Which move gives {side} the best chance to win within the next {cards}?"


def answer_lines(puzzle: Puzzle) -> list[tuple[str, str]]:
    """The answer key: moves, each with what it does or what its chance is."""
    lines = [(str(move), describe(state, move)) for state, move in placed_solution(puzzle)]
    if puzzle.kind == "best":
        best, *others = sorted(puzzle.chances.items(), key=lambda each: -each[1])
        lines[0] = lines[0][0], f"{lines[0][1]} The chance is {best[1]}, or {percent(best[1])}."
        rivals = [(move, chance) for move, chance in others if chance < best[1]]
        lines += ((str(move), f"Only {percent(chance)}.") for move, chance in rivals[:3])
    return lines


def puzzles_to_text(puzzles: Iterable[Puzzle]) -> str:
    """Each puzzle with its board, and then all the answers."""
    questions, answers = [], ["Answers", ""]
    for number, puzzle in enumerate(puzzles, 1):
        title = f"{number}. {puzzle.id}, difficulty {puzzle.difficulty}"
        asked = textwrap.fill(question(puzzle), 79)
        questions += [title, asked, "", text(puzzle.state), str(puzzle.state), "", ""]
        answers.append(f"{title}; {printable(', '.join(puzzle.themes)) or 'no theme'}")
        answers += [*(f"   {move:22} {words}" for move, words in answer_lines(puzzle)), ""]
    return "\n".join(questions + answers)


def puzzles_to_jsonl(puzzles: Iterable[Puzzle]) -> str:
    """A line of JSON for each puzzle, which `load_puzzles` reads."""
    return "".join(json.dumps(puzzle.to_json()) + "\n" for puzzle in puzzles)


def puzzles_to_csv(puzzles: Iterable[Puzzle]) -> str:
    """A row for each puzzle. Lists are joined by spaces."""
    out = io.StringIO()
    sheet = SheetWriter(out)
    names = ["id", "kind", "state", "cards", "solution", "themes", "difficulty", "horizon"]
    sheet.write([*names, "chances", "question"])
    for puzzle in puzzles:
        cells = map(puzzle.to_json().get, names)
        chances = " ".join(f"{move}={chance}" for move, chance in puzzle.chances.items())
        joined = (" ".join(cell) if isinstance(cell, list) else cell for cell in cells)
        sheet.write([*joined, chances, question(puzzle)])
    return out.getvalue()
