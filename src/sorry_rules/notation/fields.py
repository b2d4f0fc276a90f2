"""Parses untrusted JSON and checks its structure.

Each `as_...` function returns its value if it has the expected type, and otherwise raises
`ShapeError`. `name` identifies the value in the error message.
"""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sorry_rules.core.errors import NotationError
from sorry_rules.core.messages import join_words, quote

_JSON_NAMES = {
    type(None): "null",
    bool: "true or false",
    int: "a number",
    str: "a string",
    list: "a list",
    dict: "an object",
}


class ShapeError(NotationError, TypeError):
    """Raised when a JSON value has the wrong type.

    It is both a `NotationError` and a `TypeError`, because the cause may be either bad data or a
    bad argument.
    """


def _finite(text: str) -> float | str | None:
    """Parses a float. NaN, which pandas writes for empty cells, is None. Infinity stays text."""
    number = float(text)
    return number if math.isfinite(number) else None if math.isnan(number) else text


def load_json(text: str, name: str) -> object:
    """Works like `json.loads`, but raises `NotationError`.

    The result has no NaN or infinity, so it can be written as valid JSON again.
    """
    try:
        return json.loads(text, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column" if "\n" in text.strip() else "column"
        problem = f"{error.msg.removesuffix(' at').lower()} at {where} {error.colno}"
    except RecursionError:
        problem = "it is nested too deeply"
    except ValueError:
        problem = "it has a number of thousands of digits"
    raise NotationError(f"{name} is not valid JSON: {problem}")


def check_format(version: object, newest: int, name: str) -> None:
    """Raises `NotationError` unless this release can read the file's format version."""
    number = as_int(version, f"the format of {name}")
    if not 1 <= number <= newest:
        advice = ": upgrade sorry-rules to open it" if number > newest else ""
        known = f"and the newest that this release reads is {newest}"
        raise NotationError(f"{name} has format {quote(number)}, {known}{advice}")


def _wrong(name: str, expected: str, value: object) -> ShapeError:
    found = (
        str(value)
        if isinstance(value, float)
        else _JSON_NAMES.get(type(value), type(value).__name__)
    )
    return ShapeError(f"{name} must be {expected}, not {found}")


def as_object(
    value: object, name: str, required: Sequence[str] = (), optional: Collection[str] | None = None
) -> Mapping[str, Any]:
    """Returns a JSON object after checking that it has the `required` fields.

    If `optional` is given, any field that is neither required nor optional is an error.
    """
    if not isinstance(value, Mapping):
        raise _wrong(name, "an object", value)
    for field in value:
        as_string(field, f"a field's name in {name}")
        if optional is not None and field not in required and field not in optional:
            known = join_words([*required, *optional])
            raise NotationError(f"no field {quote(field)} in {name}: the fields are {known}")
    for field in required:
        if field not in value:
            raise NotationError(f"{name} lacks the field {field!r}")
    return value


def as_list(value: object, name: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise _wrong(name, "a list", value)
    return value


def as_string(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise _wrong(name, "a string", value)
    return value


def as_bool(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise _wrong(name, "true or false", value)
    return value


def as_int(value: object, name: str, expected: str = "a whole number") -> int:
    """Returns a whole number. `7.0` is accepted as 7, since JSON has only one number type."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise _wrong(name, expected, value)
    return value


def as_word(value: object, name: str) -> str | int:
    """Returns a string or a whole number, the two forms that a square or a card can have."""
    return value if isinstance(value, str) else as_int(value, name, "a string or a whole number")
