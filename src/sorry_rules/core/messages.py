"""Functions for building messages: listing words, and shortening and escaping user input."""

import re
from collections.abc import Iterable

# These include the line separators, the controls that reorder text, and lone surrogates.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_QUOTE_LENGTH = 60
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"


def shorten(text: str, length: int = _QUOTE_LENGTH) -> str:
    """Truncates `text` to `length` characters, ending in `...` if anything was cut."""
    return text if len(text) <= length else text[: length - 3] + "..."


def quote(value: str | int, length: int = _QUOTE_LENGTH) -> str:
    """Returns user input shortened and quoted for a message, with control characters escaped."""
    if isinstance(value, int):
        # Python refuses to write out an integer of thousands of digits.
        return f"{value:d}" if abs(value) < 10**40 else "of more than 40 digits"
    return shorten(repr(shorten(str(value), length)), length + 2)


def printable(text: str, controls: re.Pattern[str] = _CONTROL) -> str:
    """Escapes the control characters in `text`, so that no terminal or page acts on them.

    A format that allows some of them, such as the line feed, passes its own `controls`.
    """
    return controls.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def excerpt(text: object, length: int) -> str:
    """Returns another program's output, shortened and with control characters escaped."""
    return shorten(printable(shorten(str(text), length)), length)


def counted(count: int, noun: str) -> str:
    """Returns a count with its noun: `1 case`, `2,300 cases`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def spelled(number: int) -> str:
    """Returns a number from 1 to 12 as a word."""
    return _NUMBERS.split()[number - 1]


def join_words(words: Iterable[object], last: str = "and") -> str:
    """Joins one or more words as an English list: `a`, `a and b`, `a, b and c`."""
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final
