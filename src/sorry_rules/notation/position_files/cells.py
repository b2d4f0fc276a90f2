"""Interprets a single cell as a column name, a card or a position."""

import re
from collections.abc import Iterable

from sorry_rules.core.cards import EVERY_CARD, Card, read_card
from sorry_rules.core.colors import COLORS
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.messages import quote
from sorry_rules.notation.fields import as_word
from sorry_rules.notation.loose_positions import typed_fields

# White space and invisible characters to strip from both ends of a cell.
STRAY = " \t\r\n\xa0\ufeff\u200b\x1a"
COMMENTS = ("#", "```")  # text pasted from a chat may include Markdown code fences

_MEANINGS = {
    **dict.fromkeys(("state", "position"), "state"),
    **dict.fromkeys(("card", "card drawn", "drawn card"), "card"),
    **dict.fromkeys(("turn", "to move", "to play", "whose turn", "player to move"), "turn"),
    **dict.fromkeys(("rules", "rule set", "ruleset"), "rules"),
    "saved": "saved",
    **{f"{color}{pawns}": color.value for color in COLORS for pawns in ("", " pawns")},
}
_ONE_PAWN = re.compile(rf"({'|'.join(COLORS)})(?: pawns?)? ?[0-9]{{1,2}}")  # as in "Red 2"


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


def meaning(name: str) -> str | None:
    """Returns what a column with this name holds: `state`, `card`, a position's field, or None."""
    words = " ".join(name.strip(STRAY).lower().replace("_", " ").split()).rstrip(":?")
    return numbered[1] if (numbered := _ONE_PAWN.fullmatch(words)) else _MEANINGS.get(words)


def column_names(cells: Iterable[str]) -> list[str]:
    """Returns a header's column names, with empty and repeated names made unique.

    Synonyms of `state` and `card` are replaced by those names.
    """
    cells = [cell.strip(STRAY) for cell in cells]
    exact = {cell.lower() for cell in cells} & {"state", "card"}
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = meaning(cell)
        if name not in ("state", "card") or (name in exact and cell.lower() != name):
            name = cell
        while not name or name in names:
            name = f"{name or 'column'} {number}"
        names[name] = None
    return list(names)


def sheet_word(value: object, name: str) -> str | int | None:
    """Returns the word or whole number in a cell, or None if the cell is empty.

    A zero fraction that a spreadsheet added, as in `3.0`, is removed. Raises `NotationError` for
    any other type of value, using `name` in the message.
    """
    if isinstance(value, str):  # a spreadsheet writes 3 as 3.0, or as 3,00
        value = re.sub(r"[.,]0{1,2}$", "", value.strip(STRAY + "'")) or None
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
