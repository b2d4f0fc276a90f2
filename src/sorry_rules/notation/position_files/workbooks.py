"""Reads the positions from every visible sheet of a workbook."""

import io
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import islice

import attrs

from sorry_rules.core.errors import NotationError
from sorry_rules.core.messages import quote
from sorry_rules.core.rules import Rules
from sorry_rules.notation.position_files.cells import is_position
from sorry_rules.notation.position_files.columns import column_names, columns_of
from sorry_rules.notation.position_files.rows import BadRow, Row, Rows, each_row
from sorry_rules.notation.position_files.tables import (
    MOST_TITLE_LINES,
    NO_HEADER,
    NO_POSITION_COLUMN,
    find_header,
    table_fields,
)
from sorry_rules.notation.position_files.xlsx import Sheet, read_sheets


def workbook_rows(file: io.BufferedReader, rules: Rules) -> Rows:
    """Returns a workbook's rows, with a `sheet` column if several sheets have positions."""
    found: dict[str, Rows] = {}
    notes = []
    for sheet in read_sheets(file):
        if not sheet.is_hidden and (rows := _sheet_rows(sheet, rules)):
            found[sheet.name] = rows
        elif sheet.cells:
            cause = "it is hidden" if sheet.is_hidden else NO_POSITION_COLUMN
            notes.append(f"the sheet {quote(sheet.name)} was left out: {cause}")
    if not found:
        raise NotationError(notes[0] if notes else "the workbook is empty")
    columns = [*dict.fromkeys(name for rows in found.values() for name in rows.columns or ())]
    if len(found) == 1:
        (only,) = found.values()
        return only._replace(notes=tuple(notes))
    label = column_names([*columns, "sheet"])[-1]
    return Rows((*columns, label), _labelled(found, label), tuple(notes))


def _sheet_rows(sheet: Sheet, rules: Rules) -> Rows | None:
    used = sorted({column for row in sheet.cells.values() for column in row})
    numbers = sorted(sheet.cells)

    def rows_below(number: int) -> Iterator[tuple[int, list[str]]]:
        """Yields rows without the columns that are empty throughout."""
        for each in numbers[bisect_right(numbers, number) :]:
            yield each, [sheet.cells[each].get(column, "") for column in used]

    if header := find_header(rows_below(0), rules):
        top, heads = header.number, sheet.cells[header.number]
    elif any(is_position(cells[0]) for _, cells in islice(rows_below(0), MOST_TITLE_LINES)):
        top, heads = 0, dict(enumerate(NO_HEADER, used[0]))
    else:
        return None
    names = column_names(heads.get(column, f"column {column}") for column in used)
    rows = each_row(rows_below(top), partial(table_fields, names=names), rules)
    return Rows(columns_of(*names).data, rows)


def _labelled(sheets: dict[str, Rows], label: str) -> Iterator[Row | BadRow]:
    for name, found in sheets.items():
        for row in found.rows:
            if isinstance(row, Row):
                yield attrs.evolve(row, sheet=name, data={**row.data, label: name})
            else:
                yield attrs.evolve(row, sheet=name)
