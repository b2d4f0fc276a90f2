"""Decides what each column holds, from its header alone. The manual lists the same words."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from sorry_rules.core.colors import COLORS
from sorry_rules.notation.files import STRAY

_TURN = ("turn", "whose turn", "to move", "to play", "player to move", "current player")
_MEANINGS = {
    **dict.fromkeys(("state", "position"), "state"),
    **dict.fromkeys(("card", "card drawn", "drawn card"), "card"),
    **dict.fromkeys((*_TURN, "active player", "side to move"), "turn"),
    **dict.fromkeys(("rules", "rule set", "ruleset"), "rules"),
    "saved": "saved",
}
_ONE_PAWN = r"(?: pawns?)? ?[0-9]{1,2}| [a-d]| pawn #?\w+"  # as in "Red 2" and "Red pawn B"
_PAWNS = re.compile(
    rf"({'|'.join(COLORS)})(?:'s| team)?(?:(?P<one>{_ONE_PAWN})| pawns?)?(?: ?[(\[].*[)\]])?"
)


def words_of(name: str) -> str:
    """Returns a header in lower case, with single spaces and no final colon or question mark."""
    text = unicodedata.normalize("NFKC", name).strip(STRAY).lower()
    return " ".join(text.replace("_", " ").split()).rstrip(":? ")


def meaning(name: str) -> str | None:
    """Returns what a column with this name holds: `state`, `card`, a position's field, or None."""
    words = words_of(name)
    return pawns[1] if (pawns := _PAWNS.fullmatch(words)) else _MEANINGS.get(words)


def holds_one_pawn(name: str) -> bool:
    return bool((pawns := _PAWNS.fullmatch(words_of(name))) and pawns["one"])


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
            name = (
                f"{name} ({number})" if meaning(name) in COLORS else f"{name or 'column'} {number}"
            )
        names[name] = None
    return list(names)


class Columns(NamedTuple):
    """The columns of a row, by what they hold."""

    position: tuple[str, ...]  # `state`, or else the columns of two or more colours, or else none
    data: tuple[str, ...]  # all but those and the card, which are copied to the output
    settings: tuple[str, ...]  # those of `data` that give the turn, the rules or the saved cards
    doubtful: tuple[str, ...]  # those of `data` that may have been meant for a colour


@lru_cache(maxsize=16)
def columns_of(*names: str) -> Columns:
    colors = tuple(name for name in names if meaning(name) in COLORS)
    position = colors if len(set(map(meaning, colors))) > 1 else ()
    position = ("state",) if "state" in names else position
    data = tuple(name for name in names if name not in (*position, "card"))
    settings = tuple(name for name in data if meaning(name) in ("turn", "rules", "saved"))
    doubtful: list[str] = []
    for before, name in zip(("", *names), names, strict=False) if "state" not in names else ():
        is_unnamed = re.fullmatch(r"column \d+", name) and before in (*colors, *doubtful[-1:])
        if is_unnamed or (name in data and _is_a_misspelt_color(words_of(name))):
            doubtful.append(name)
    return Columns(position, data, settings, tuple(doubtful))


def _is_a_misspelt_color(words: str) -> bool:
    word, space, rest = words.partition(" ")
    alike = [str(c) for c in COLORS if c[0] == word[:1] and abs(len(c) - len(word)) < 2]
    return any(meaning(c + space + rest) for c in get_close_matches(word, alike, cutoff=0.75))
