"""Writes the legal moves of positions as text, JSON Lines, CSV or a workbook."""

import json
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from typing import IO, Any, TextIO, cast

from sorry_rules import Card, apply, describe, legal_moves
from sorry_rules.core.messages import printable
from sorry_rules.notation.position_files import Row
from sorry_rules.notation.spreadsheet import SheetWriter
from sorry_rules.render.caption import no_moves

_COLUMNS = ("state", "card", "move", "words", "after")
_WIDTHS = (70, 6, 22, 90, 70)  # of those columns in a workbook, in characters


def write_moves(
    out: IO[str], format: str, rows: Iterable[Row], columns: tuple[str, ...] | None
) -> None:
    """Writes the legal moves of each row's position to `out`.

    `format` is `text`, `csv`, `xlsx`, `jsonl` or `json`, which is `jsonl` without the descriptions
    of the moves. `columns` names the user's own columns, which are copied to the output. It is None
    if the input has no header.
    """
    if format == "csv":
        sheet = SheetWriter(out)
        for cells in _sheet_rows(rows, columns):
            sheet.write(cells)
        return
    if format == "xlsx":
        from sorry_rules.cli.workbook import write_workbook

        write_workbook(cast(TextIO, out).buffer, _sheet_rows(rows, columns), _WIDTHS)
        return
    for row in rows:
        if format == "text":
            out.writelines(line + "\n" for line in _table(row))
        else:
            others = {_apart(name, ("moves",)): value for name, value in row.data.items()}
            for card, moves in _answers(row, with_words=format == "jsonl"):
                line = {"state": str(row.state), "card": card, "moves": moves} | others
                out.write(json.dumps(line) + "\n")


def _answers(row: Row, *, with_words: bool = True) -> Iterator[tuple[Card, list[dict[str, str]]]]:
    state = row.state
    for card in [row.card] if row.card else state.rules.cards:
        answers = []
        for move in legal_moves(state, card):
            words = {"words": describe(state, move)} if with_words else {}
            answers.append({"move": str(move), "after": str(apply(state, move)), **words})
        yield card, answers


def _apart(name: str, ours: tuple[str, ...]) -> str:
    """Returns the output name of a user's column, with a prefix if it clashes with `ours`."""
    return f"input {name}" if name in ours else name


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _table(row: Row) -> Iterator[str]:
    yield str(row.state)
    yield from (printable(f"{name}: {_text(value)}") for name, value in row.data.items() if value)
    if row.state.is_over:
        yield no_moves(row.state) + "\n"
        return
    answers = list(_answers(row))
    width = max(len(each["move"]) for _, moves in answers for each in moves)
    room = max(30, shutil.get_terminal_size((100, 24)).columns - width - 10)
    yield f"\ncard   {'move':{width}}  what happens\n-----  {'-' * width}  ------------"
    for card, moves in answers:
        for each in moves:
            head = f"{card if each is moves[0] else '':5}  {each['move']:{width}}  "
            yield head + ("\n" + " " * len(head)).join(textwrap.wrap(each["words"], room))
    yield ""


def _sheet_rows(rows: Iterable[Row], columns: tuple[str, ...] | None) -> Iterator[list[Any]]:
    """Yields a header, and then the cells of one row for each move.

    If the input has no header, the first row's fields become the columns. Fields that only later
    rows have are collected as JSON in the column `more fields`.
    """
    names: tuple[str, ...] | None = None
    for row in rows:
        if names is None:
            names = columns or tuple(row.data)
            more = ["more fields"] if columns is None else []
            yield [*_COLUMNS, *(_apart(name, _COLUMNS) for name in names), *more]
        others = [_text(row.data.get(name)) for name in names]
        if columns is None:
            others.append(_text({k: v for k, v in row.data.items() if k not in names} or None))
        for card, moves in _answers(row):
            for each in moves or [{}]:
                yield [row.state, card, *map(each.get, _COLUMNS[2:]), *others]
