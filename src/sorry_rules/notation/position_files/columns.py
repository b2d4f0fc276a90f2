"""Decides what each column holds, from its header alone. The manual lists the same words."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sorry_rules.core.colors import COLORS
from sorry_rules.notation.files import STRAY

_TURN = (
    "turn",
    "whose turn",
    "who's turn",
    "to move",
    "to play",
    "current player",
    "active player",
)
_MEANINGS = {
    **dict.fromkeys(("state", "position"), "state"),
    **dict.fromkeys(("card", "card drawn", "drawn card"), "card"),
    **dict.fromkeys(_TURN, "turn"),
    **{f"{who} to move": "turn" for who in ("player", "side", "colour", "color")},
    **dict.fromkeys(("rules", "rule set", "ruleset"), "rules"),
    **dict.fromkeys(("saved", "saved card", "saved cards"), "saved"),
}
_ONE_PAWN = r"(?: pawns?)? ?#?[0-9]{1,2}| [a-d]| pawn \w+"  # as in "Red 2" and "Red pawn B"
_PAWNS = re.compile(
    rf"({'|'.join(COLORS)})(?:'s| team)?(?:(?P<one>{_ONE_PAWN})| pawns?)?(?: ?[(\[].*[)\]])?"
)
_NUMBERED = re.compile(r"[0-9]|\b([a-d]|one|two|three|four)\b")
_SQUARES = re.compile(r"(\b((safe)?[0-9]{1,2}(\.0)?|home)\b,?){1,4}")
_COLOR = re.compile("|".join(COLORS))
_OFTEN_MISSPELT = (*map(str, COLORS), "pawn", "pawns", "turn")


def words_of(name: str) -> str:
    """Returns a header as words in lower case, without a final colon or question mark."""
    text = re.sub("_|(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name).strip(STRAY))
    return " ".join(text.lower().split()).rstrip(":? ")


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
    # Those of `data` that may have been meant for the position, each with what it would then hold.
    doubtful: Mapping[str, re.Pattern[str]]


@lru_cache(maxsize=16)
def columns_of(*names: str) -> Columns:
    of_colors = [] if "state" in names else [name for name in names if meaning(name) in COLORS]
    pawns = tuple(name for name in of_colors if not _stands_apart(name, of_colors))
    unseated = set(COLORS) - set(map(meaning, pawns))
    position = ("state",) if "state" in names else pawns if len(unseated) < 3 else ()
    data = tuple(name for name in names if name not in (*position, "card"))
    settings = tuple(name for name in data if meaning(name) in ("turn", "rules", "saved"))
    doubtful: dict[str, re.Pattern[str]] = {}
    for before, name in pairwise(("", *names)):
        words = re.findall(r"\w+", words_of(name))
        is_unnamed = re.fullmatch(r"column \d+", name) and before in (*pawns, *doubtful)
        meant = meaning(name) or meaning(" ".join(map(_corrected, words)))
        may_hold_pawns = pawns and (is_unnamed or meant in COLORS or unseated.intersection(words))
        if name in data and name not in settings and (may_hold_pawns or meant == "turn"):
            doubtful[name] = _SQUARES if may_hold_pawns else _COLOR
    return Columns(position, data, settings, doubtful)


def _stands_apart(name: str, names: list[str]) -> bool:
    """Returns whether a colour's column is unlike its others, as `Red (wins)` after `Red`."""
    others = [each for each in names if each != name and meaning(each) == meaning(name)]
    if not others or _NUMBERED.search(words_of(name)):
        return False
    if holds_one_pawn(name):  # its label is a word, which must be how the others are labelled too
        return any(_NUMBERED.search(words_of(each)) or not holds_one_pawn(each) for each in others)
    return names.index(others[0]) < names.index(name)


def _corrected(word: str) -> str:
    alike = [
        each for each in _OFTEN_MISSPELT if each[0] == word[0] and abs(len(each) - len(word)) < 2
    ]
    return next(iter(get_close_matches(word, alike, cutoff=0.75)), word)
