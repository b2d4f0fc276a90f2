"""Parses positions and moves leniently, as people type them."""

import re

from sorry_rules.core.arguments import read_text
from sorry_rules.core.colors import COLORS
from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import RulesLike
from sorry_rules.core.state import State
from sorry_rules.notation.text import FIELDS, in_position, split_fields, state_from_fields

_COLON = re.compile(rf"\b({'|'.join(FIELDS)}) ?:")
_BEFORE_A_FIELD = re.compile(rf"[,;|](?=({'|'.join(FIELDS)}) ?=)")
_SAFETY = re.compile(r"\b(?:safety|safe|s)[ -]?(?=[0-9])")


def parse_typed_state(text: str, *, rules: RulesLike = "family") -> State:
    """Parses everything that `parse_state` does, and also accepts looser spellings.

    >>> print(parse_typed_state("Red: 13 safe 3, yellow: S2  # easy", rules="modern"))
    red=start,13,safe3 yellow=start,start,safe2 turn=red rules=modern
    """
    with in_position(text):
        return state_from_fields(typed_fields(text), rules)


def typed_move(text: str) -> str:
    """Rewrites a move such as "from 21 to 24 and S2 to Home." in the standard notation."""
    text = re.sub(r"\bfrom |\.$", "", read_text(text, "move"))
    text = re.sub(r" to |[\u2013\u2014]", "-", text)  # a phone makes dashes
    return _SAFETY.sub("safe", re.sub(r",? (and then|and|then) ", ",", text))


def is_comment(text: str) -> bool:
    """Returns whether `text` is a comment, or a Markdown code fence as pasted from a chat.

    A spreadsheet's error value is not. In any language, that is one word in capitals: `#SPILL!`.
    """
    if not text.startswith(("#", "```")):
        return False
    word = re.split("[,;|\t]", text, maxsplit=1)[0].rstrip(' "')
    return " " in word or not word.isupper()


def without_comment(text: str) -> str:
    before, mark, after = text.partition("#")
    return before if mark and is_comment(mark + after) else text


def typed_fields(text: str) -> dict[str, str]:
    """Returns the fields of a loosely typed position, rewritten in the standard notation."""
    line = _COLON.sub(r"\1=", read_text(without_comment(text), "text"))
    found = split_fields(_BEFORE_A_FIELD.sub(" ", line))
    fields = {name: value.rstrip(" ,;|") for name, value in found.items()}
    lists = {name: value for name, value in fields.items() if name in COLORS}
    has_commas = any("," in squares for squares in lists.values())
    if has_commas and any(re.search(r"\d \d", squares) for squares in lists.values()):
        # In "red=13,21 yellow=18 3", the 3 may well be meant as a card.
        raise NotationError("separate the squares with commas or with spaces, but not with both")
    if "saved" in fields:
        lists["saved"] = fields["saved"]
    return fields | {name: typed_list(value) for name, value in lists.items()}


def typed_list(text: str) -> str:
    """Rewrites squares or colours separated by commas or spaces as a comma-separated list."""
    return re.sub(" ?, ?| ", ",", _SAFETY.sub("safe", read_text(text, "text").rstrip(" ,")))
