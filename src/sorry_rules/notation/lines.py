"""JSON Lines files of our own formats, where a bad line stops the reading."""

from collections.abc import Iterator, Mapping
from typing import Any

from sorry_rules.core.errors import NotationError, located
from sorry_rules.notation.fields import as_object, load_json
from sorry_rules.notation.files import PathLike, numbered_lines, open_text


def json_lines(path: PathLike) -> Iterator[tuple[int, Mapping[str, Any]]]:
    """Each line's number and object. Empty lines and comments are passed over."""
    with open_text(path) as file:
        for number, line in numbered_lines(file):
            with located(f"line {number}: "):
                if line is None:
                    raise NotationError("the line is too long: the limit is 1 MB")
                if line.strip() and not line.lstrip().startswith(("#", "//")):
                    yield number, as_object(load_json(line, "the line"), "the line")
