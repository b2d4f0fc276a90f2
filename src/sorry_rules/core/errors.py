"""The library's errors, and the wording that their messages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_QUOTE_LENGTH = 60


class SorryError(ValueError):
    """The base of every error about a game or its notation."""


class NotationError(SorryError):
    """Text or JSON that cannot be read."""


class InvalidStateError(SorryError):
    """A position or a rule set that is well written, but impossible."""


class IllegalMoveError(SorryError):
    """A move against the rules. `rule` is the id of the rule that it breaks."""

    def __init__(self, message: str, rule: str) -> None:
        super().__init__(message)
        self.rule = rule

    def __reduce__(self) -> tuple[type["IllegalMoveError"], tuple[str, str]]:
        return type(self), (str(self), self.rule)


@contextmanager
def located(before: str = "", after: str = "") -> Iterator[None]:
    """Add where it arose to the message of an error from the block."""
    try:
        yield
    except SorryError as error:
        error.args = (f"{before}{error}{after}",)
        raise


def shorten(text: str, length: int = _QUOTE_LENGTH) -> str:
    """Cut `text` to `length` characters, and mark the cut."""
    return text if len(text) <= length else text[: length - 3] + "..."


def quote(value: str | int, length: int = _QUOTE_LENGTH) -> str:
    """A short piece of the user's input, with control characters escaped."""
    if isinstance(value, int):
        # Python refuses to write out an integer of thousands of digits.
        return f"{value:d}" if abs(value) < 10**40 else "of more than 40 digits"
    return shorten(repr(shorten(str(value), length)), length + 2)


def join_words(words: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final


def wrong_type(parameter: str, expected: str, value: object) -> TypeError:
    """The error for an argument of the wrong type."""
    return TypeError(f"{parameter} must be {expected}, not {type(value).__name__}")


def printable(text: str) -> str:
    """`text` with its control characters escaped, so that no terminal or page acts on them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
