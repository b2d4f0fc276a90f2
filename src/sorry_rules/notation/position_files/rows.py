"""Builds a position from the fields of a row, whichever file format they came from."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias, TypeVar

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.colors import COLORS, read_color
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.messages import quote
from sorry_rules.core.rules import Rules, read_rules
from sorry_rules.core.state import State
from sorry_rules.notation.json_forms import state_from_json
from sorry_rules.notation.loose_positions import typed_fields, typed_list
from sorry_rules.notation.position_files.cells import STRAY, card_in, meaning, sheet_word, unspoilt
from sorry_rules.notation.position_files.notes import (
    SETTINGS,
    note_on_left_out_pawns,
    note_on_setting,
)
from sorry_rules.notation.text import in_position, state_from_fields

T = TypeVar("T")

Line: TypeAlias = tuple[int, str | None]  # the line number, and the text or None if too long
Fields: TypeAlias = dict[str, Any]


@attrs.frozen
class Row:
    """A valid row of a file.

    `state` is its position, `card` is its card if it has one, and `data` holds its other columns
    by name. `number` is its line or row number. `sheet` is its sheet's name if several sheets of a
    workbook have positions, and is otherwise empty. `notes` are warnings for the user about
    anything that was guessed or ignored.
    """

    number: int
    state: State
    card: Card | None
    data: Mapping[str, Any]
    sheet: str = ""
    notes: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        """The row's number and any sheet name, to follow the word "row" in a message."""
        return _place(self.number, self.sheet)


@attrs.frozen
class BadRow:
    """A row that could not be read. `cause` says why, and the other fields are as in `Row`."""

    number: int
    cause: str
    sheet: str = ""
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"row {_place(self.number, self.sheet)}: {self.cause}"


@attrs.frozen
class Rows:
    """The contents of a file: an iterator of `rows`, and the names of the extra `columns`.

    The extra columns are those besides the position and the card. `columns` is None if they can
    differ from row to row, as in JSON.
    """

    columns: tuple[str, ...] | None
    rows: Iterator[Row | BadRow]


def _place(number: int, sheet: str) -> str:
    return f"{number} of {quote(sheet)}" if sheet else str(number)


def each_row(
    records: Iterable[tuple[int, T | None]], fields_of: Callable[[T], Fields | None], rules: Rules
) -> Iterator[Row | BadRow]:
    """Yields a `Row` or a `BadRow` for each record, skipping those without fields.

    `fields_of` extracts a record's fields. A record that is None was too long to read.
    """
    for number, record in records:
        try:
            if record is None:
                raise NotationError("it is too long: the limit is 1 MB, or 16 MB for a JSON array")
            if fields := fields_of(record):
                yield _row(number, fields, rules)
        except SorryError as error:
            yield BadRow(number, str(error))


def with_notes(rows: Iterable[Row | BadRow], notes: list[str]) -> Iterator[Row | BadRow]:
    """Attaches pending `notes` to the next row, including notes added during iteration."""
    for row in rows:
        yield attrs.evolve(row, notes=(*notes, *row.notes)) if notes else row
        notes.clear()


def position_columns(names: Iterable[str]) -> list[str]:
    """Returns the columns that hold the position, or an empty list if there are none.

    That is the column `state` if it exists, and otherwise the columns of two or more colours.
    """
    names = list(names)
    if "state" in names:
        return ["state"]
    colors = [name for name in names if meaning(name) in COLORS]
    return colors if len(set(map(meaning, colors))) > 1 else []


def other_columns(names: Iterable[str]) -> tuple[str, ...]:
    names = list(names)
    used = {"card", *position_columns(names)}
    return tuple(name for name in names if name not in used)


def _row(number: int, fields: Fields, rules: Rules) -> Row:
    others = {name: fields[name] for name in other_columns(fields)}
    for name, value in fields.items():
        if name not in others:
            unspoilt(value, name)
    settings, notes = [], []
    for name, value in others.items():
        if value in (None, "", []):
            continue
        if (field := meaning(name)) in SETTINGS:
            if setting := _setting(field, value):
                settings.append((field, setting))
            else:
                notes.append(note_on_setting(name, field, value))
        elif "state" not in fields and (note := note_on_left_out_pawns(name)):
            notes.append(note)
    state = _state(fields, settings, rules)
    return Row(
        number, state, card_in(fields.get("card"), state.rules.cards), others, notes=tuple(notes)
    )


def _state(fields: Fields, settings: list[tuple[str, str]], rules: Rules) -> State:
    value = fields.get("state")
    if isinstance(value, Mapping):
        data = dict(value)
        for name, setting in _new_settings(value, settings).items():
            data[name] = setting.split(",") if name == "saved" else setting
        return state_from_json(data, rules=rules)
    if "state" not in fields and (columns := position_columns(fields)):
        own = _by_color({name: fields[name] for name in columns})
        return state_from_fields(own | _new_settings(own, settings), rules)
    if not isinstance(value, str) or not (text := value.strip(STRAY)):
        raise NotationError("it has no position")
    with in_position(text):
        own = typed_fields(text)
        return state_from_fields(own | _new_settings(own, settings), rules)


def _by_color(cells: Fields) -> dict[str, str]:
    """Returns each seated colour's squares, merging the columns that have the same colour."""
    squares: dict[str, list[str]] = {}
    for name, cell in cells.items():
        # "13,0" is two squares here, so it must not be read as a spreadsheet's decimal number.
        words = [
            each.strip(STRAY + "'").removesuffix(".0")
            if isinstance(each, str)
            else sheet_word(each, f"a square under {quote(name)}")
            for each in (cell if isinstance(cell, list) else [cell])
        ]
        filled = [typed_list(str(word)) for word in words if word not in (None, "")]
        squares.setdefault(str(meaning(name)), []).extend(filled)
    seated = {color: ",".join(each) for color, each in squares.items() if each or len(squares) == 2}
    if len(seated) < 2 or not any(seated.values()):
        raise NotationError("it needs squares under two colours: write 'start' for no pawn out")
    return seated


def _setting(field: str, value: object) -> str | None:
    """Returns the canonical text of a `turn`, `rules` or `saved` value, or None if invalid."""
    if field == "saved" and isinstance(value, list):
        value = ",".join(map(str, value))
    if not isinstance(value, str):
        return None
    value = unicodedata.normalize("NFKC", value).strip(STRAY).removesuffix(".")
    try:
        if field == "saved":
            return ",".join(sorted(map(read_color, typed_list(value).split(","))))
        return str((read_color if field == "turn" else read_rules)(value))
    except SorryError:
        return None


def _new_settings(own: Mapping[str, Any], settings: list[tuple[str, str]]) -> dict[str, str]:
    """Returns the settings from other columns that the position's `own` fields lack.

    Raises `NotationError` if a column contradicts the position or another column.
    """
    new: dict[str, str] = {}
    for field, setting in settings:
        earlier = own[field] if field in own else new.setdefault(field, setting)
        if _setting(field, earlier) != setting:
            raise NotationError(
                f"a column gives {field} as {quote(setting)}, which contradicts {quote(earlier)}"
            )
    return new
