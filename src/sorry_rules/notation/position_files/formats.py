"""Detects a file's format from its content, and calls the matching reader."""

import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import Rules, RulesLike, read_rules
from sorry_rules.notation.fields import as_object, load_json
from sorry_rules.notation.files import (
    MAX_LINE,
    STRAY,
    Line,
    PathLike,
    encoding_of,
    not_in_its_encoding,
    numbered_lines,
    open_bytes,
)
from sorry_rules.notation.jsonl import MAX_DOCUMENT, begins_a_document, document_items, is_filled
from sorry_rules.notation.position_files.columns import column_names
from sorry_rules.notation.position_files.csv_files import csv_rows
from sorry_rules.notation.position_files.rows import BadRow, Fields, Row, Rows, each_row
from sorry_rules.notation.position_files.tables import MOST_TITLE_LINES

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_GUESSED = (
    "the file is not UTF-8, so the encoding was guessed to be Windows-1252: "
    "if letters look wrong, name it with --encoding, as in --encoding cp1251"
)


def read_positions(
    path: PathLike, *, rules: RulesLike | None = None, encoding: str | None = None
) -> Iterator[Row]:
    """Yields each row of a file of positions, as `sorry-rules moves --file` reads it.

    The file may be text, CSV, JSON or an .xlsx workbook. A row has the position as `state`, its
    `card` or None, and the file's other columns in the dict `data`. `rules` applies to positions
    that name none, and is `family` by default. `encoding` is detected if it is not given.

    Raises `NotationError`, with the row's line number, on reaching a row that cannot be read. Gives
    a `UserWarning` if the encoding was guessed, or if a sheet of a workbook is left out.
    """
    default = read_rules("family" if rules is None else rules)
    with open_bytes(path) as file:
        found = read_file(file, default, encoding, name=str(path))
        for note in found.notes:
            warnings.warn(note, stacklevel=2)
        for row in found.rows:
            if isinstance(row, BadRow):
                raise NotationError(str(row))
            yield row


def read_file(
    file: io.BufferedReader, rules: Rules, encoding: str | None = None, *, name: str = ""
) -> Rows:
    """Returns the rows of a binary file, whose `name` says whether it is meant to be CSV.

    Raises `NotationError` if the file as a whole cannot be read.
    """
    head = file.peek(4)[:4]
    if head == _ZIP:
        from sorry_rules.notation.position_files.workbooks import workbook_rows

        return workbook_rows(file, rules)
    if head == _OLD_OFFICE:
        raise NotationError(
            "this is an .xls workbook, or has a password: save it as plain .xlsx, or as CSV"
        )
    text = io.TextIOWrapper(file, encoding_of(file, encoding))
    notes = (_GUESSED,) if text.encoding == "cp1252" and not encoding else ()
    return read_rows(text, rules, name=name)._replace(notes=notes)


def read_rows(file: TextIO, rules: Rules, *, name: str = "") -> Rows:
    """Returns the rows of an open text file. Only a JSON document is not read as a stream."""
    lines, head = _decoded_lines(file), list[Line]()
    for number, line in lines:
        head.append((number, line))
        if begins_a_document(line):
            # An item is put in a list, because None means "too long" to `each_row`.
            items = ([item] for item in document_items(chain(head, lines)))
            return Rows(None, each_row(enumerate(items, 1), _item_fields, rules))
        if (line or "").lstrip(STRAY).startswith("{"):
            return Rows(None, each_row(_short(chain(head, lines)), _line_fields, rules))
        if number > MOST_TITLE_LINES or (line and is_filled(line)):
            break
    return csv_rows(_short(chain(head, lines)), rules, is_named_csv=name.lower().endswith(".csv"))


def _line_fields(line: str) -> Fields | None:
    return _json_fields(load_json(line.strip(STRAY), "it")) if is_filled(line) else None


def _item_fields(items: list[object]) -> Fields:
    return {"state": items[0]} if isinstance(items[0], str) else _json_fields(items[0])


def _json_fields(value: object) -> Fields:
    data = as_object(value, "it")
    if "pawns" in data and "state" not in data:  # a StateJson, perhaps with extra keys
        own = {name: data[name] for name in ("pawns", "turn", "saved", "rules") if name in data}
        data = {"state": own} | {name: value for name, value in data.items() if name not in own}
    return dict(zip(column_names(data), data.values(), strict=True))


def _short(lines: Iterable[Line]) -> Iterator[Line]:
    """Replaces lines longer than `MAX_LINE` with None. Only a JSON document may have those."""
    for number, line in lines:
        yield number, None if line is None or len(line.removesuffix("\n")) > MAX_LINE else line


def _decoded_lines(file: TextIO) -> Iterator[Line]:
    try:
        yield from numbered_lines(file, MAX_DOCUMENT)
    except UnicodeError:
        advice = "name the right one with --encoding, as in --encoding cp1252"
        raise NotationError(f"{not_in_its_encoding(file)}: {advice}") from None
