"""Exports puzzles as plain text, JSON Lines and CSV, or in any format by its name."""

import io
import json
import textwrap
from collections.abc import Iterable, Iterator

from sorry_rules.core.describe import describe
from sorry_rules.core.messages import printable
from sorry_rules.notation.spreadsheet import SheetWriter
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.export.app import puzzles_to_app
from sorry_rules.puzzles.export.worksheet import puzzles_to_html
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.marking import explain, question
from sorry_rules.puzzles.puzzle import LABELS, Puzzle
from sorry_rules.render import text

FORMATS = ("text", "jsonl", "csv", "html", "app")

_COLUMNS = (
    *("id", "kind", "state", "cards", "solution", "themes", "difficulty", "horizon", "chances"),
    *("question", "goal", "chance", "move", "rule", *LABELS, "why"),
)


def exported(puzzles: Iterable[Puzzle], format: str, title: str) -> str:
    """Returns the puzzles in one of the `FORMATS`. Only `html` shows the title."""
    if format == "html":
        return puzzles_to_html(puzzles, title=title)
    writers = {
        "text": puzzles_to_text,
        "jsonl": puzzles_to_jsonl,
        "csv": puzzles_to_csv,
        "app": puzzles_to_app,
    }
    return writers[format](puzzles)


def puzzles_to_text(puzzles: Iterable[Puzzle]) -> str:
    """Returns the puzzles as plain text: the questions and boards, then the explained answers."""
    questions, answers, chapter = [], ["Answers", ""], None
    for number, puzzle in enumerate(puzzles, 1):
        if puzzle.chapter and puzzle.chapter != chapter:
            questions += [printable(puzzle.chapter), ""]
        chapter, named = puzzle.chapter, f"{printable(puzzle.title)}: " if puzzle.title else ""
        title = f"{number}. {named}{puzzle.id}, difficulty {puzzle.difficulty}"
        asked = [_wrapped(words) for words in (question(puzzle), puzzle.note) if words]
        questions += [title, *asked, "", text(puzzle.state), str(puzzle.state), "", ""]
        answers.append(f"{title}; {printable(', '.join(puzzle.themes)) or 'no theme'}")
        answers += [*_key_lines(puzzle), _wrapped(explain(puzzle).why, indent="   "), ""]
    return "\n".join(questions + answers)


def _wrapped(words: str, indent: str = "") -> str:
    one_line = printable(" ".join(words.split()))
    return textwrap.fill(one_line, 79, initial_indent=indent, subsequent_indent=indent)


def _key_lines(puzzle: Puzzle) -> Iterator[str]:
    for scene, moves in BY_NAME[puzzle.kind].key(puzzle, Scene.of(puzzle.state)):
        yield f"   {' or '.join(map(str, moves)):22} {describe(scene.state, moves[0])}"
    if puzzle.move and puzzle.rule:
        yield f"   {puzzle.move!s:22} It breaks the rule {printable(puzzle.rule)}."


def puzzles_to_jsonl(puzzles: Iterable[Puzzle]) -> str:
    """Returns the puzzles as JSON Lines, one puzzle per line, which `load_puzzles` reads back."""
    return "".join(json.dumps(puzzle.to_json()) + "\n" for puzzle in puzzles)


def puzzles_to_csv(puzzles: Iterable[Puzzle]) -> str:
    """Returns the puzzles as CSV, with a header and one row per puzzle.

    The items of a list, such as the cards, are joined by spaces in one cell.
    """
    out = io.StringIO()
    sheet = SheetWriter(out)
    sheet.write(_COLUMNS)
    for puzzle in puzzles:
        data = {k: " ".join(v) if isinstance(v, list) else v for k, v in puzzle.to_json().items()}
        chances = " ".join(f"{move}={chance}" for move, chance in puzzle.chances.items())
        data |= {"chances": chances, "question": question(puzzle), "why": explain(puzzle).why}
        sheet.write([data.get(column) for column in _COLUMNS])
    return out.getvalue()
