"""Words the notes about a column that may have been meant to be part of the position."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from sorry_rules.core.colors import COLORS
from sorry_rules.core.messages import quote
from sorry_rules.core.rules import PRESETS

SETTINGS = {"turn": "a colour", "rules": "a rule set", "saved": "colours"}

_LONGEST_COMPARED = 50
_UNNAMED = re.compile(r"column \d+")  # what `column_names` calls a column with an empty header


def closest_word(text: str, words: Iterable[str]) -> str | None:
    """Returns the one of `words` that `text` looks like a misspelling of, if there is one."""
    typed = text[:_LONGEST_COMPARED].strip().lower()
    return next(iter(get_close_matches(typed, list(map(str, words)), n=1, cutoff=0.7)), None)


def note_on_setting(name: str, field: str, value: object) -> str:
    """Returns the note for a value of `turn`, `rules` or `saved` that cannot be read.

    It quotes only a near miss, so that a column of the user's own values gets one note in all.
    """
    cause = f"it does not name {SETTINGS[field]}"
    if isinstance(value, str) and _is_near_miss(field, value[:_LONGEST_COMPARED]):
        return f"{quote(value)} under {quote(name)} is ignored, because {cause}"
    return f"the column {quote(name)} does not change the position where {cause}"


@lru_cache(maxsize=256)  # a column repeats its values, and comparing words is slow
def _is_near_miss(field: str, text: str) -> bool:
    words = PRESETS if field == "rules" else COLORS
    return closest_word(text.partition("+")[0], words) is not None


@lru_cache(maxsize=256)
def note_on_left_out_pawns(name: str) -> str | None:
    """Returns a note if an extra column, beside a column for each colour, may hold pawns too."""
    left_out = f"the column {quote(name)} is not part of the position"
    if _UNNAMED.fullmatch(name):
        return f"{left_out}: if it holds pawns, put their colour in its header"
    meant = closest_word(name.rstrip("0123456789"), COLORS)
    return meant and f"{left_out}: did you mean {meant!r}?"
