"""Detects a file's format from its content, and calls the matching reader."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import Rules
from sorry_rules.notation.files import MAX_LINE, encoding_of, not_in_its_encoding, numbered_lines
from sorry_rules.notation.position_files.cells import STRAY
from sorry_rules.notation.position_files.csv_files import csv_rows
from sorry_rules.notation.position_files.json_files import (
    MAX_DOCUMENT,
    begins_a_document,
    document_rows,
    is_comment,
    json_lines_rows,
)
from sorry_rules.notation.position_files.rows import Line, Rows, with_notes
from sorry_rules.notation.position_files.tables import MOST_TITLE_LINES
from sorry_rules.notation.position_files.workbooks import workbook_rows

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_GUESSED = (
    "the file is not UTF-8, so the encoding was guessed to be Windows-1252: "
    "if letters look wrong, name it with --encoding, as in --encoding cp1251"
)


def read_file(
    file: io.BufferedReader, rules: Rules, encoding: str | None = None, *, name: str = ""
) -> Rows:
    """Returns the rows of a binary file in any supported format.

    `rules` applies to positions that specify none. `encoding` is detected if it is not given.
    `name` is the file's name: a `.csv` suffix helps to decide whether an ambiguous number is a
    card. Raises `NotationError` if the file as a whole cannot be read.
    """
    head = file.peek(4)[:4]
    if head == _ZIP:
        return workbook_rows(file, rules)
    if head == _OLD_OFFICE:
        raise NotationError(
            "this is an .xls workbook, or has a password: save it as plain .xlsx, or as CSV"
        )
    text = io.TextIOWrapper(file, encoding_of(file, encoding))
    found = read_rows(text, rules, name=name)
    notes = [_GUESSED] if text.encoding == "cp1252" and not encoding else []
    return Rows(found.columns, with_notes(found.rows, notes))


def read_rows(file: TextIO, rules: Rules, *, name: str = "") -> Rows:
    """Returns the rows of an open text file. The other arguments are as in `read_file`.

    Every format except a JSON document is read as a stream.
    """
    lines = _decoded_lines(file)
    head: list[Line] = []
    for number, line in lines:
        head.append((number, line))
        text = (line or "").strip(STRAY)
        if begins_a_document(text):
            return document_rows(chain(head, lines), rules)
        if text.startswith("{"):
            return json_lines_rows(_short(chain(head, lines)), rules)
        if number > MOST_TITLE_LINES or (text and not is_comment(text)):
            break
    return csv_rows(_short(chain(head, lines)), rules, is_named_csv=name.lower().endswith(".csv"))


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
