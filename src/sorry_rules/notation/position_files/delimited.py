"""Splits lines into cells at commas, semicolons, tabs or vertical bars.

A record is the text of one row. It spans several lines if a quoted cell contains line breaks.
"""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from sorry_rules.core.errors import NotationError
from sorry_rules.notation.files import Line
from sorry_rules.notation.spreadsheet import as_typed

DELIMITERS = ",;\t|"

_MOST_LINES_IN_A_ROW = 50


def split_cells(record: str, delimiter: str) -> list[str]:
    if _is_open(record, delimiter):
        raise NotationError("it opens a quote, and does not close it")
    try:
        return list(map(as_typed, _cells(record.rstrip("\n"), delimiter)))
    except csv.Error:
        raise NotationError("a cell is too long: the limit is 128 KB") from None


def cells_if_any(record: str | None, delimiter: str) -> list[str]:
    """Returns the cells of a record, or an empty list if it cannot be split."""
    try:
        return split_cells(record or "", delimiter)
    except NotationError:
        return []


def records(lines: Iterator[Line], delimiter: str) -> Iterator[Line]:
    """Joins lines into records. An unmatched quote invalidates only its own row."""
    again: deque[Line] = deque()
    while first := (again.popleft() if again else next(lines, None)):
        taken = [first]
        text = first[1] or ""
        while _is_open(text, delimiter) and len(taken) < _MOST_LINES_IN_A_ROW:
            if not (more := again.popleft() if again else next(lines, None)):
                break
            taken.append(more)
            text += more[1] or ""
        if len(taken) > 1 and not _is_valid(text, delimiter):
            again.extendleft(reversed(taken[1:]))
            yield first
        else:
            yield first[0], first[1] and text


def _is_valid(text: str, delimiter: str) -> bool:
    try:
        _cells(text, delimiter, strict=True)
    except csv.Error:
        return False
    return True


def _is_open(text: str, delimiter: str) -> bool:
    """Returns whether `text` ends inside a quoted cell, so that `csv` asks for another line."""
    if '"' not in text:
        return False
    reader = csv.reader([text, ""], delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        next(reader)
    return reader.line_num > 1


def _cells(text: str, delimiter: str, *, strict: bool = False) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=strict), [])
