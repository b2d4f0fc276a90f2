"""The library's exceptions."""

from collections.abc import Iterator
from contextlib import contextmanager


class SorryError(ValueError):
    """The base class of all errors about a game or its notation."""


class NotationError(SorryError):
    """Raised when text or JSON cannot be parsed."""


class InvalidStateError(SorryError):
    """Raised when a position, rule set or deck is well formed but impossible."""


class IllegalMoveError(SorryError):
    """Raised when a move breaks a rule.

    The attribute `rule` is the id of that rule, one of `RULE_IDS`.
    """

    def __init__(self, message: str, rule: str) -> None:
        super().__init__(message)
        self.rule = rule

    def __reduce__(self) -> tuple[type["IllegalMoveError"], tuple[str, str]]:
        return type(self), (str(self), self.rule)


@contextmanager
def located(before: str = "", after: str = "") -> Iterator[None]:
    """Adds text before and after the message of a `SorryError`, to say where it occurred."""
    try:
        yield
    except SorryError as error:
        error.args = (f"{before}{error}{after}",)
        raise


def wrong_type(parameter: str, expected: str, value: object) -> TypeError:
    """Returns the `TypeError` to raise for an argument of the wrong type."""
    return TypeError(f"{parameter} must be {expected}, not {type(value).__name__}")
