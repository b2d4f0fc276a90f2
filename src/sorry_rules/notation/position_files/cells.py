"""What one cell holds: a column's name, a card or a position."""

import re
from collections.abc import Iterable

from sorry_rules.core.cards import Card, read_card
from sorry_rules.core.colors import COLORS
from sorry_rules.core.errors import SorryError
from sorry_rules.notation.fields import as_word
from sorry_rules.notation.typed import typed_fields

STRAY = " \t\r\n\xa0\ufeff\u200b\x1a"
COMMENTS = ("#", "```")  # a file that was pasted from a chat is between Markdown's fences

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
    """A workbook's cell that can be passed through as text, but is no part of a position."""

    cause: str

    def __new__(cls, text: str, cause: str = "") -> "SpoiltCell":
        cell = super().__new__(cls, text)
        cell.cause = cause
        return cell


def meaning(name: str) -> str | None:
    """What a column of this name holds: `state`, `card`, or a field of a position."""
    words = " ".join(name.strip(STRAY).lower().replace("_", " ").split()).rstrip(":?")
    return numbered[1] if (numbered := _ONE_PAWN.fullmatch(words)) else _MEANINGS.get(words)


def column_names(cells: Iterable[str]) -> list[str]:
    """`state` and `card` in one spelling, and an empty or a repeated name made its own."""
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
    """The word or the whole number in a cell, if it is not empty."""
    if isinstance(value, str):  # a spreadsheet writes 3 as 3.0, or as 3,00
        value = re.sub(r"[.,]0{1,2}$", "", value.strip(STRAY + "'")) or None
    return None if value is None else as_word(value, name)


def card_in(value: object) -> Card | None:
    word = sheet_word(value, "card")
    return None if word is None else read_card(word)


def is_card(cell: str) -> bool:
    try:
        return card_in(cell) is not None
    except SorryError:
        return False


def is_position(cell: str) -> bool:
    """Whether the cell has the form of a position, though its squares may be wrong."""
    try:
        fields = typed_fields(cell.strip(STRAY))
    except SorryError:
        return False
    return sum(bool(re.match(r"\d|start|safe|home|$", fields.get(c, "-"))) for c in COLORS) > 1
