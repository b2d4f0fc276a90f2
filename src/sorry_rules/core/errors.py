"""The library's errors."""

from collections.abc import Iterator
from contextlib import contextmanager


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


def wrong_type(parameter: str, expected: str, value: object) -> TypeError:
    """The error for an argument of the wrong type."""
    return TypeError(f"{parameter} must be {expected}, not {type(value).__name__}")
