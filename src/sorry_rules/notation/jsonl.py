"""Reads JSON Lines files in this library's own formats, where any bad line is a fatal error."""

from collections.abc import Iterator, Mapping
from typing import Any, TextIO

from sorry_rules.core.errors import NotationError, located
from sorry_rules.notation.fields import as_object, load_json
from sorry_rules.notation.files import PathLike, numbered_lines, open_text


def json_lines(path: PathLike, most: int | None = None) -> Iterator[tuple[int, Mapping[str, Any]]]:
    """Yields each line's number and JSON object, skipping blank lines and comments.

    Raises `NotationError` if there are more than `most` objects. This is checked before the first
    object is yielded, unless the file is a pipe.
    """
    with open_text(path) as file:
        if most is not None and file.seekable():
            start = file.tell()
            for _ in _filled_lines(file, most):
                pass
            file.seek(start)
        for number, line in _filled_lines(file, most):
            with located(f"line {number}: "):
                yield number, as_object(load_json(line, "the line"), "the line")


def _filled_lines(file: TextIO, most: int | None) -> Iterator[tuple[int, str]]:
    count = 0
    for number, line in numbered_lines(file):
        if line is None:
            raise NotationError(f"line {number}: the line is too long: the limit is 1 MB")
        if line.strip() and not line.lstrip().startswith(("#", "//")):
            count += 1
            if most is not None and count > most:
                raise NotationError(f"the file is too long: the limit is {most:,} lines")
            yield number, line
