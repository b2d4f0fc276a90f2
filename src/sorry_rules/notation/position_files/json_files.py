"""Reads positions from JSON Lines, or from a JSON document that holds one list or object."""

import re
from collections.abc import Iterable

from sorry_rules.core.rules import Rules
from sorry_rules.notation.fields import as_object, load_json
from sorry_rules.notation.files import check_size
from sorry_rules.notation.position_files.cells import COMMENTS, STRAY, column_names
from sorry_rules.notation.position_files.rows import Fields, Line, Rows, each_row

MAX_DOCUMENT = 16 * 2**20

_DOCUMENT = re.compile(r'\[\s*([{"\]]|$)|\{$')


def is_comment(line: str) -> bool:
    return line.lstrip(STRAY).startswith((*COMMENTS, "//"))


def begins_a_document(line: str) -> bool:
    """Returns whether a file's first line starts a list or a multi-line object."""
    return bool(_DOCUMENT.match(line.strip(STRAY)))


def json_lines_rows(lines: Iterable[Line], rules: Rules) -> Rows:
    return Rows(None, each_row(lines, _line_fields, rules))


def document_rows(lines: Iterable[Line], rules: Rules) -> Rows:
    """Returns a row for each item of a JSON list, numbered from 1, or for a single object."""
    parts, size = [], 0
    for _, line in lines:
        size += MAX_DOCUMENT + 1 if line is None else len(line)
        check_size(size, MAX_DOCUMENT, "the JSON document")
        parts.append("\n" if line is None or is_comment(line) else line)
    data = load_json("".join(parts).rstrip(STRAY), "the file")
    items = enumerate(data if isinstance(data, list) else [data], 1)
    return Rows(None, each_row(((n, [item]) for n, item in items), _item_fields, rules))


def _line_fields(line: str) -> Fields | None:
    if is_comment(line) or not line.strip(STRAY):
        return None
    return _fields(load_json(line.strip(STRAY), "it"))


def _item_fields(boxed: list[object]) -> Fields:
    """Returns an item's fields. It is boxed because None means "too long" to `each_row`."""
    (item,) = boxed
    return {"state": item} if isinstance(item, str) else _fields(item)


def _fields(value: object) -> Fields:
    data = as_object(value, "it")
    if "pawns" in data and "state" not in data:  # a StateJson, perhaps with extra keys
        own = {name: data[name] for name in ("pawns", "turn", "saved", "rules") if name in data}
        data = {"state": own} | {name: value for name, value in data.items() if name not in own}
    return dict(zip(column_names(data), data.values(), strict=True))
