"""Builds a position from the fields of a row, whichever file format they came from."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

import attrs

from sorry_rules.core.cards import Card
from sorry_rules.core.colors import read_color
from sorry_rules.core.errors import NotationError, SorryError, located
from sorry_rules.core.messages import quote
from sorry_rules.core.rules import Rules, read_rules
from sorry_rules.core.state import State
from sorry_rules.notation.files import STRAY
from sorry_rules.notation.json_forms import state_from_json
from sorry_rules.notation.loose_positions import typed_fields, typed_list
from sorry_rules.notation.position_files.cells import card_in, sheet_word, unspoilt
from sorry_rules.notation.position_files.columns import (
    columns_of,
    holds_one_pawn,
    meaning,
    words_of,
)
from sorry_rules.notation.text import in_position, state_from_fields

T = TypeVar("T")

Fields: TypeAlias = dict[str, Any]

_HOW_TO_HEAD_IT = "head it like 'red 2' or 'turn' if it is part of the position, or else rename it"
_IF_YOUR_OWN = ". If the column is your own, rename it"


class EndOfTableError(NotationError):
    """Raised for a row below which the header no longer applies."""


@attrs.frozen
class Row:
    """A valid row of a file.

    `state` is its position, `card` is its card if it has one, and `data` holds its other columns
    by name. `number` is its line or row number. `sheet` is its sheet's name if several sheets of a
    workbook have positions, and is otherwise empty.
    """

    number: int
    state: State
    card: Card | None
    data: Mapping[str, Any]
    sheet: str = ""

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

    def __str__(self) -> str:
        return f"row {_place(self.number, self.sheet)}: {self.cause}"


class Rows(NamedTuple):
    """The contents of a file: an iterator of `rows`, and the names of the extra `columns`.

    The extra columns are those besides the position and the card. `columns` is None if they can
    differ from row to row, as in JSON. `notes` tell the user of a guessed encoding, or of a sheet
    that was left out.
    """

    columns: tuple[str, ...] | None
    rows: Iterator[Row | BadRow]
    notes: tuple[str, ...] = ()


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
            if isinstance(error, EndOfTableError):
                return


def _row(number: int, fields: Fields, rules: Rules) -> Row:
    columns = columns_of(*fields)
    for name, content in columns.doubtful.items():
        if content.fullmatch(typed_list(str(fields[name])[:100])):
            raise NotationError(f"it is not clear what {quote(name)} is: {_HOW_TO_HEAD_IT}")
    value = unspoilt(fields.get("state"), "state")
    if isinstance(value, Mapping):
        data = dict(value)
        for name, setting in _settings(fields, value).items():
            data[name] = setting.split(",") if name == "saved" else setting
        state = state_from_json(data, rules=rules)
    elif columns.position and "state" not in fields:
        own = _by_color({name: unspoilt(fields[name], name) for name in columns.position})
        state = state_from_fields(own | _settings(fields, own), rules)
    elif isinstance(value, str) and (text := value.strip(STRAY)):
        with in_position(text):
            own = typed_fields(text)
            state = state_from_fields(own | _settings(fields, own), rules)
    else:
        raise NotationError("it has no position")
    card = card_in(fields.get("card"), state.rules.cards)
    return Row(number, state, card, {name: fields[name] for name in columns.data})


def _by_color(cells: Fields) -> dict[str, str]:
    """Returns each seated colour's squares, merging the columns that have the same colour."""
    squares: dict[str, list[str]] = {}
    for name, cell in cells.items():
        is_one = holds_one_pawn(name)
        # Under a colour's plain name, "13,0" is two squares, and not a decimal number.
        words = [
            each.strip(STRAY + "'").removesuffix(".0")
            if isinstance(each, str) and not is_one
            else sheet_word(each, f"a square under {quote(name)}")
            for each in (cell if isinstance(cell, list) else [cell])
        ]
        filled = [typed_list(str(word)) for word in words if word not in (None, "")]
        if is_one and "," in ",".join(filled):
            raise NotationError(f"{quote(name)} is for one pawn, so write one square under it")
        squares.setdefault(str(meaning(name)), []).extend(filled)
    seated = {color: ",".join(each) for color, each in squares.items() if each or len(squares) == 2}
    if len(seated) < 2 or not any(seated.values()):
        raise NotationError("it needs squares under two colours: write 'start' for no pawn out")
    return seated


def _settings(fields: Fields, own: Mapping[str, Any]) -> dict[str, str]:
    """Returns the turn, rules and saved cards that a row's columns add to its position's `own`.

    Raises `NotationError` if a cell cannot be read, or contradicts the position or another cell.
    """
    new: dict[str, str] = {}
    for name in columns_of(*fields).settings:
        field, value = str(meaning(name)), unspoilt(fields[name], name)
        is_a_count = words_of(name) == "turn" and re.fullmatch(r"[0-9]+([.,]0+)?", str(value))
        if is_a_count or value is None or not str(value).strip(STRAY + "[]"):
            continue
        with located(f"under {quote(name)}: ", after=_IF_YOUR_OWN):
            setting = _setting(field, value)
        earlier = own[field] if field in own else new.setdefault(field, setting)
        if _setting(field, earlier) != setting:
            raise NotationError(
                f"a column gives {field} as {quote(setting)}, which contradicts {quote(earlier)}"
            )
    return new


def _setting(field: str, value: object) -> str:
    """Returns the canonical text of a value of `turn`, `rules` or `saved`."""
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    text = unicodedata.normalize("NFKC", text).strip(STRAY).removesuffix(".")
    if field == "saved":
        return ",".join(sorted(map(read_color, filter(None, typed_list(text).split(",")))))
    return str((read_color if field == "turn" else read_rules)(text))
