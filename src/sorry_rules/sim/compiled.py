"""The decorators that compile the simulator's functions with numba."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# `_nrt=False` turns off numba's runtime. Compiled code then cannot allocate arrays, but it also
# does not count references to them.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "fastmath": True}


def compiled(function: F) -> F:
    """Compiles a function that is called from other compiled code."""
    return cast("F", numba.njit(**_OPTIONS)(function))


def entry(function: F) -> F:
    """Compiles a function that is called from Python, and caches it on disk if possible.

    The cached code includes everything that the function calls, but numba only notices changes in
    the function's own file. Since numba names the cache after the function, a hash of all the
    included code is appended to that name.
    """
    fingerprint = hashlib.sha256(repr([_OPTIONS, *_ingredients(function)]).encode())
    function.__qualname__ += f"_{fingerprint.hexdigest()[:16]}"
    try:
        return cast("F", numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # numba found no folder that it can write to
        return compiled(function)


def _ingredients(function: Any) -> Iterator[object]:
    """Yields the bytecode of a function and of all that it calls, and the constants they read."""
    code = function.__code__
    yield code.co_code, code.co_consts, code.co_names
    values = list(map(function.__globals__.get, code.co_names))
    for module in list(filter(inspect.ismodule, values)):  # it may read one such as `memory.HOPS`
        values += map(vars(module).get, code.co_names)
    for value in values:
        if hasattr(value, "py_func"):
            yield from _ingredients(value.py_func)
        elif isinstance(value, int | float | tuple):
            yield value
