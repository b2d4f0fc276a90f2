"""Reads a list of JSON values, written as JSON Lines or as one document."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any, TextIO

from sorry_rules.core.errors import NotationError, located
from sorry_rules.notation.fields import as_object, load_json
from sorry_rules.notation.files import (
    MAX_LINE,
    STRAY,
    Line,
    PathLike,
    check_size,
    numbered_lines,
    open_text,
)
from sorry_rules.notation.loose_positions import is_comment

MAX_DOCUMENT = 16 * 2**20

_DOCUMENT = re.compile(r'\[\s*([{"\]]|$)|\{$')


def is_filled(line: str | None) -> bool:
    """Returns whether a line is neither blank nor a comment. None is a line that is too long."""
    text = (line or "").strip(STRAY)
    return line is None or (bool(text) and not text.startswith("//") and not is_comment(text))


def begins_a_document(line: str | None) -> bool:
    """Returns whether a file's first line starts an array, or an object of several lines."""
    return bool(_DOCUMENT.match((line or "").strip(STRAY)))


def document_items(lines: Iterable[Line]) -> list[object]:
    """Returns the items of the JSON array in `lines`, or else its one value."""
    parts, size = [], 0
    for _, line in lines:
        size += MAX_DOCUMENT + 1 if line is None else len(line)
        check_size(size, MAX_DOCUMENT, "the JSON document")
        parts.append(line if line and is_filled(line) else "\n")
    data = load_json("".join(parts).rstrip(STRAY), "the file")
    return data if isinstance(data, list) else [data]


def json_objects(
    path: PathLike, most: int | None = None
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Yields each object in one of this library's own files, with its place, such as `line 3`.

    Raises `NotationError` at anything else, or if there are more than `most` objects. That is
    checked before the first object is yielded, unless the file is a pipe.
    """
    with open_text(path) as file:
        if most is not None and file.seekable():
            start = file.tell()
            for _ in _entries(file, most):
                pass
            file.seek(start)
        for place, read in _entries(file, most):
            with located(f"{place}: "):
                yield place, read()


def _entries(
    file: TextIO, most: int | None
) -> Iterator[tuple[str, Callable[[], Mapping[str, Any]]]]:
    """Yields the place of each value, and a function that parses it, which counting can skip."""
    lines, count = numbered_lines(file, MAX_DOCUMENT), 0
    for number, line in lines:
        if not count and begins_a_document(line) and "[" in str(line):
            items = document_items(chain([(number, line)], lines))
            _check_count(len(items), most)
            for at, item in enumerate(items, 1):
                yield f"item {at}", partial(as_object, item, "the item")
        elif line is None or len(line.removesuffix("\n")) > MAX_LINE:
            raise NotationError(f"line {number}: the line is too long: the limit is 1 MB")
        elif is_filled(line):
            _check_count(count := count + 1, most)
            yield f"line {number}", partial(_line_object, line)


def _line_object(line: str) -> Mapping[str, Any]:
    return as_object(load_json(line, "the line"), "the line")


def _check_count(count: int, most: int | None) -> None:
    if most is not None and count > most:
        raise NotationError(f"the file is too long: the limit is {most:,} lines")
