"""The host's own data in a game. It is stored as JSON text, so that it cannot be mutated."""

import json
from collections.abc import Mapping
from typing import Any

from sorry_rules.core.errors import SorryError, wrong_type
from sorry_rules.notation.files import check_size

MAX_META = 2**20
NO_META = "{}"


def meta_text(meta: Mapping[Any, Any]) -> str:
    if not isinstance(meta, Mapping):
        raise wrong_type("meta", "a mapping", meta)
    try:
        text = json.dumps(_checked(meta), allow_nan=False)
    except RecursionError:
        raise SorryError("meta is nested too deeply, or holds itself") from None
    except ValueError as error:
        raise SorryError(f"meta must be JSON data: {error}") from None
    check_size(len(text), MAX_META, "meta")
    return text


def _checked(value: object) -> object:
    """Checks that `value` is JSON data. Keys must be strings, or JSON would change 1 to "1"."""
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise wrong_type("each key in meta", "a string", key)
        return {key: _checked(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_checked, value))
    if not isinstance(value, str | int | float | None):
        raise wrong_type("each value in meta", "JSON data", value)
    return value
