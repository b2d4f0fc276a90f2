"""Reads the positions from every visible sheet of a workbook."""

import io
from collections.abc import Iterator
from functools import partial

import attrs

from sorry_rules.core.errors import NotationError
from sorry_rules.core.messages import quote
from sorry_rules.core.rules import Rules
from sorry_rules.notation.position_files.cells import column_names, is_position
from sorry_rules.notation.position_files.rows import (
    BadRow,
    Row,
    Rows,
    each_row,
    other_columns,
    with_notes,
)
from sorry_rules.notation.position_files.tables import (
    MOST_TITLE_LINES,
    NO_HEADER,
    NO_POSITION_COLUMN,
    Header,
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
        elif sheet.rows:
            cause = "it is hidden" if sheet.is_hidden else NO_POSITION_COLUMN
            notes.append(f"the sheet {quote(sheet.name)} was left out: {cause}")
    if not found:
        raise NotationError(notes[0] if notes else "the workbook is empty")
    columns = [*dict.fromkeys(name for rows in found.values() for name in rows.columns or ())]
    if len(found) == 1:
        (only,) = found.values()
        return Rows(only.columns, with_notes(only.rows, notes))
    label = column_names([*columns, "sheet"])[-1]
    return Rows((*columns, label), with_notes(_labelled(found, label), notes))


def _sheet_rows(sheet: Sheet, rules: Rules) -> Rows | None:
    header = find_header(sheet.rows, rules)
    if not header:
        if not any(is_position(cells[0]) for _, cells in sheet.rows[:MOST_TITLE_LINES]):
            return None
        header = Header(0, list(NO_HEADER))
    body = [(number, cells) for number, cells in sheet.rows if number > header.number]
    # Unlike in CSV, a cell to the right of the header is no sign of a missing quote.
    width = max((len(cells) for _, cells in body), default=0)
    names = column_names([*header.names, *[""] * (width - len(header.names))])
    return Rows(other_columns(names), each_row(body, partial(table_fields, names=names), rules))


def _labelled(sheets: dict[str, Rows], label: str) -> Iterator[Row | BadRow]:
    for name, found in sheets.items():
        for row in found.rows:
            if isinstance(row, Row):
                yield attrs.evolve(row, sheet=name, data={**row.data, label: name})
            else:
                yield attrs.evolve(row, sheet=name)
