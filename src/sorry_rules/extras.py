"""Reports a missing optional dependency by naming the extra that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtraError(ModuleNotFoundError):
    """Raised when a feature needs an optional package that is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turns a failed import inside the block into a `MissingExtraError` that names `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"install the extra sorry-rules[{extra}]: {error.name} is not installed"
        raise MissingExtraError(message, name=error.name) from None
