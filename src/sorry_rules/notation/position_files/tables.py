"""Finds the header and the fields of a table, which is a CSV file or a sheet of a workbook."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import Rules
from sorry_rules.notation.files import STRAY
from sorry_rules.notation.loose_positions import is_comment
from sorry_rules.notation.position_files.cells import SpoiltCell, is_position
from sorry_rules.notation.position_files.columns import column_names, columns_of, meaning
from sorry_rules.notation.position_files.rows import EndOfTableError, Fields, Row, each_row

MOST_TITLE_LINES = 50
NO_HEADER = ("state", "card")

NO_POSITION_COLUMN = (
    "the header has no column named 'state', nor colours such as 'red' and 'yellow'"
)


class Header(NamedTuple):
    number: int
    names: list[str]


def header_names(cells: Sequence[str]) -> list[str] | None:
    """Returns the column names if these cells could be a header, and otherwise None."""
    if not any(map(meaning, cells)) or any(map(is_position, cells)):
        return None
    cells = list(cells)
    while len(cells) > 2 and not cells[-1].strip():  # separators at the end of every line
        cells.pop()
    names = column_names(cells)
    return names if columns_of(*names).position else None


def names_a_card_column(cells: Iterable[str]) -> bool:
    return "card" in map(meaning, cells)


def table_fields(cells: Sequence[str], names: Sequence[str]) -> Fields | None:
    """Maps column names to cells. Returns None for a blank, comment or repeated header row."""
    cells = [cell if isinstance(cell, SpoiltCell) else cell.strip() for cell in cells]
    filled = [cell for cell in cells if cell.strip(STRAY)]
    if not filled or (len(filled) == 1 and is_comment(cells[0])):
        return None
    fields = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
    is_a_word = any(meaning(fields[name]) for name in columns_of(*names).position)
    if is_a_word and (header := header_names(cells)):
        if all(meaning(new) == meaning(old) for new, old in zip(header, names, strict=False)):
            return None  # the header again
        advice = "give each table a file or a sheet of its own"
        raise EndOfTableError(f"it is another header, so the rows below it were not read: {advice}")
    if any(cell.strip(STRAY) for cell in cells[len(names) :]):
        raise NotationError(
            "it has more cells than the header: put a position with commas in quotes"
        )
    return fields


def headerless_fields(cells: Sequence[str]) -> Fields | None:
    """Returns the fields of a row with no header: a position, a card, then any others."""
    names = column_names([*NO_HEADER, *[""] * (len(cells) - len(NO_HEADER))])
    return table_fields(cells, names)


def find_header(head: Iterable[tuple[int, Sequence[str]]], rules: Rules) -> Header | None:
    """Returns the header among a table's first rows, or None if no header precedes the data.

    A title can look like a header, so this picks the last candidate above the first valid row. A
    line that starts like a comment counts only if there is such a row.
    """
    found: Header | None = None
    for number, cells in head:
        if found and _is_good_row(cells, found.names, rules):
            return found
        if names := header_names(cells):
            found = Header(number, names)
        elif not found and (number > MOST_TITLE_LINES or (cells and is_position(cells[0]))):
            break
        if number > 2 * MOST_TITLE_LINES:
            break
    return None if found and found.names[0].startswith("# ") else found


def _is_good_row(cells: Sequence[str], names: Sequence[str], rules: Rules) -> bool:
    rows = each_row([(0, cells)], partial(table_fields, names=names), rules)
    return isinstance(next(rows, None), Row)
