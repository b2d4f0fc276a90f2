"""A user's file of positions, in text, JSON Lines or CSV, read as a stream.

The format is told from the content. A bad row is given as an error, and reading goes on.
"""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any, TextIO, TypeAlias

import attrs

from sorry_rules.core.cards import Card, read_card
from sorry_rules.core.colors import COLORS
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State
from sorry_rules.notation.fields import as_object, as_word, load_json
from sorry_rules.notation.files import numbered_lines
from sorry_rules.notation.json_forms import state_from_json
from sorry_rules.notation.text import parse_state

Line: TypeAlias = tuple[int, str | None]

_DELIMITERS = ",;\t|"
_STATE_NAMES = ("state", "position")
_MOST_TITLE_LINES = 50
_MOST_LINES_IN_A_ROW = 50
_POSITION = re.compile(rf"\b({'|'.join(COLORS)})\s*=", re.IGNORECASE)
_WORKBOOKS = ("PK\x03\x04", "\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls begin
_STRAY = " \t\r\n\xa0\ufeff\u200b\x1a"


@attrs.frozen
class Row:
    """A position, its card if it has one, and its other columns. `number` is its line."""

    number: int
    state: State
    card: Card | None
    others: Mapping[str, Any]


@attrs.frozen
class BadRow:
    number: int
    cause: str

    def __str__(self) -> str:
        return f"row {self.number}: {self.cause}"


@attrs.frozen
class Rows:
    """`columns` names the other columns, or is None where each row may have its own."""

    columns: tuple[str, ...] | None
    rows: Iterator[Row | BadRow]


def read_rows(file: TextIO, rules: Rules) -> Rows:
    """The rows of a file. `rules` applies to positions that name none."""
    lines = numbered_lines(file)
    head: list[Line] = []
    for number, line in lines:
        head.append((number, line))
        text = (line or "").strip(_STRAY)
        if number == 1 and text.startswith(_WORKBOOKS):
            raise NotationError("this is a workbook, not text: save the sheet as CSV")
        if text.startswith("{"):
            return Rows(None, _each(chain(head, lines), _json_fields, rules))
        if header := _header((line or "").strip("\n\ufeff")):
            delimiter, names = header
            others = tuple(name for name in names if name not in ("state", "card"))
            if len(names) == 1:  # its commas need no quotes
                return Rows((), _each(lines, _text_fields, rules))
            records = _records(lines, delimiter)
            fields_of = partial(_csv_fields, delimiter=delimiter, names=names)
            return Rows(others, _each(records, fields_of, rules))
        if len(head) > _MOST_TITLE_LINES or (_POSITION.search(text) and text[0] != "#"):
            break
    for _, line in (each for each in head[:-1] if not (each[1] or "").startswith("#")):
        if "card" in map(_name, re.split(f"[{_DELIMITERS}]", (line or "").replace('"', ""))):
            raise NotationError("the header has no column named 'state' or 'position'")
    return Rows((), _each(chain(head, lines), _text_fields, rules))


def _each(
    lines: Iterable[Line], fields_of: Callable[[str], dict[str, Any] | None], rules: Rules
) -> Iterator[Row | BadRow]:
    for number, line in lines:
        try:
            if line is None:
                raise NotationError("it is too long: the limit is 1 MB")
            if fields := line.strip(_STRAY) and fields_of(line):
                state, card = fields.pop("state", None), fields.pop("card", None)
                yield Row(number, _state(state, rules), _card(card), fields)
        except SorryError as error:
            yield BadRow(number, str(error))


def _state(value: object, rules: Rules) -> State:
    if isinstance(value, Mapping):
        return state_from_json(value, rules=rules)
    if not isinstance(value, str) or not value.strip(_STRAY):
        raise NotationError("it has no position under 'state'")
    return parse_state(value.strip(_STRAY), rules=rules)


def sheet_word(value: object, name: str) -> str | int | None:
    """The word or the whole number in a cell, if it is not empty."""
    if isinstance(value, str):  # a spreadsheet writes 3 as 3.0, or as 3,00
        value = re.sub(r"[.,]0{1,2}$", "", value.strip(_STRAY + "'")) or None
    return None if value is None else as_word(value, name)


def _card(value: object) -> Card | None:
    word = sheet_word(value, "card")
    return None if word is None else read_card(word)


def _name(cell: str) -> str:
    """A column's name: `state` and `card` in one spelling, and any other as it is."""
    word = cell.strip(_STRAY).lower().rstrip(":")
    return "state" if word in _STATE_NAMES else "card" if word == "card" else cell.strip(_STRAY)


def _text_fields(line: str) -> dict[str, Any] | None:
    text = line.strip(_STRAY)
    if text.startswith("#") or _name(text.strip('"')) == "state":
        return None
    if not text.startswith('"'):
        return {"state": text}
    # A sheet without a header: the position, which is quoted for its commas, and perhaps a card.
    state, _, rest = text[1:].partition('"')
    return {"state": state, "card": rest.strip(_STRAY + _DELIMITERS + '"')} if state else None


def _json_fields(line: str) -> dict[str, Any] | None:
    if line.lstrip().startswith(("#", "//")):
        return None
    data = as_object(load_json(line.strip(_STRAY), "it"), "it")
    if "pawns" in data and "state" not in data:  # a position's own JSON form, perhaps with more
        own = {name: data[name] for name in ("pawns", "turn", "saved", "rules") if name in data}
        data = {"state": own} | {name: value for name, value in data.items() if name not in own}
    return dict(zip(_distinct(data), data.values(), strict=True))


def _cells(text: str, delimiter: str, *, strict: bool = False) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=strict), [])


def _distinct(cells: Iterable[str]) -> list[str]:
    """The columns' names, with an empty or a repeated one made its own."""
    cells = list(cells)
    has_state = any(cell.strip(_STRAY).lower() == "state" for cell in cells)
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = cell if has_state and cell.strip().lower() == "position" else _name(cell)
        while not name or name in names:
            name = f"{name or 'column'} {number}"
        names[name] = None
    return list(names)


def _header(text: str) -> tuple[str, list[str]] | None:
    if len(text) > csv.field_size_limit() or text.startswith("# "):
        return None
    for delimiter in _DELIMITERS:
        cells = _cells(text, delimiter)
        while len(cells) > 2 and not cells[-1].strip():  # separators at the end of every line
            cells.pop()
        names = _distinct(cells)
        if "state" in names and (len(names) > 1 or not set(text) & set(_DELIMITERS)):
            return delimiter, names
    return None


def _records(lines: Iterator[Line], delimiter: str) -> Iterator[Line]:
    """Join the lines of a cell that has line breaks. A stray quote spoils only its own row."""
    again: deque[Line] = deque()
    while first := (again.popleft() if again else next(lines, None)):
        taken = [first]
        text = first[1] or ""
        while _is_open(text, delimiter) and len(taken) < _MOST_LINES_IN_A_ROW:
            if not (more := again.popleft() if again else next(lines, None)):
                break
            taken.append(more)
            text += more[1] or ""
        if len(taken) > 1 and _problem(text, delimiter):
            again.extendleft(reversed(taken[1:]))
            yield first
        else:
            yield first[0], first[1] and text


def _problem(text: str, delimiter: str) -> str:
    try:
        _cells(text, delimiter, strict=True)
    except csv.Error as error:
        return str(error)
    return ""


def _is_open(text: str, delimiter: str) -> bool:
    return '"' in text and "end of data" in _problem(text, delimiter)


def _csv_fields(record: str, delimiter: str, names: list[str]) -> dict[str, Any] | None:
    if _is_open(record, delimiter):
        raise NotationError("it opens a quote, and does not close it")
    try:
        cells = _cells(record.rstrip("\n"), delimiter)
    except csv.Error:
        raise NotationError("a cell is too long: the limit is 128 KB") from None
    filled = [cell for cell in cells if cell.strip(_STRAY)]
    if not filled or "state" in map(_name, cells[names.index("state") :][:1]):
        return None  # an empty row, or the header again
    if len(filled) == 1 and cells[0].startswith("#"):
        return None
    if any(cell.strip(_STRAY) for cell in cells[len(names) :]):
        raise NotationError(
            "it has more cells than the header: put a position with commas in quotes"
        )
    return dict.fromkeys(names, "") | dict(zip(names, map(str.strip, cells), strict=False))
