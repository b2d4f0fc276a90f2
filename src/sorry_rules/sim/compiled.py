"""How functions are compiled."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Without the runtime, arrays cannot be made in compiled code, and are not reference-counted.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "fastmath": True}


def compiled(function: F) -> F:
    """For a function that compiled code calls."""
    return cast("F", numba.njit(**_OPTIONS)(function))


def entry(function: F) -> F:
    """For a function that Python calls. It is cached on disk, with all that it calls, if possible.

    numba notices a change only in the function's own file. It names the cache after the function,
    so that name is given a fingerprint of everything that is compiled into it.
    """
    fingerprint = hashlib.sha256(repr([_OPTIONS, *_ingredients(function)]).encode())
    function.__qualname__ += f"_{fingerprint.hexdigest()[:16]}"
    try:
        return cast("F", numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # numba found no folder that it can write to
        return compiled(function)


def _ingredients(function: Any) -> Iterator[object]:
    """The code of a function and of those that it calls, and the constants that they read."""
    code = function.__code__
    yield code.co_code, code.co_consts, code.co_names
    for value in map(function.__globals__.get, code.co_names):
        if hasattr(value, "py_func"):
            yield from _ingredients(value.py_func)
        elif isinstance(value, int | float | tuple):
            yield value
