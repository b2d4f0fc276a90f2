"""Interprets a single cell as a word, a card or a position."""

import re

from sorry_rules.core.cards import EVERY_CARD, Card, read_card
from sorry_rules.core.colors import COLORS
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.messages import quote
from sorry_rules.notation.fields import as_word
from sorry_rules.notation.files import STRAY
from sorry_rules.notation.loose_positions import typed_fields


class SpoiltCell(str):
    """A workbook cell, such as a date or an error, that cannot be part of a position.

    It can still be copied to the output as text. `cause` explains the problem.
    """

    cause: str

    def __new__(cls, text: str, cause: str = "") -> "SpoiltCell":
        cell = super().__new__(cls, text)
        cell.cause = cause
        return cell


def unspoilt(value: object, name: str) -> object:
    """Returns the value in the column `name`. Raises `NotationError` if it is a `SpoiltCell`."""
    if isinstance(value, SpoiltCell):
        raise NotationError(f"the cell under {quote(name)} {value.cause}")
    return value


def sheet_word(value: object, name: str) -> str | int | None:
    """Returns the text or whole number in the column `name`, or None if the cell is empty.

    Raises `NotationError` for any other type of value.
    """
    if isinstance(unspoilt(value, name), str):  # a spreadsheet writes 3 as 3.0, or as 3,00
        value = re.sub(r"[.,]0{1,2}$", "", str(value).strip(STRAY + "'")) or None
    return None if value is None else as_word(value, name)


def card_in(value: object, cards: tuple[Card, ...] = EVERY_CARD) -> Card | None:
    word = sheet_word(value, "card")
    return None if word is None else read_card(word, cards=cards)


def is_card(cell: str) -> bool:
    try:
        return card_in(cell) is not None
    except SorryError:
        return False


def is_position(cell: str) -> bool:
    """Returns whether the cell looks like a position, even if its squares are invalid."""
    try:
        fields = typed_fields(cell.strip(STRAY))
    except SorryError:
        return False
    return sum(bool(re.match(r"\d|start|safe|home|$", fields.get(c, "-"))) for c in COLORS) > 1
