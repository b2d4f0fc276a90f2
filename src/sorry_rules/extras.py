"""Importing what only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtraError(ModuleNotFoundError):
    """A feature needs a package that a plain install does not bring."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into an error that names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{error.name} is not installed: install the extra sorry-rules[{extra}]"
        raise MissingExtraError(message, name=error.name) from None
