"""The decorators that compile the simulator's functions with numba."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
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
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function
    fingerprint = _digest(repr([_OPTIONS, *_ingredients(function)]).encode())
    function.__qualname__ += f"_{fingerprint}"
    try:
        cached = numba.njit(cache=True, **_OPTIONS)(function)
        folder = Path(cached.stats.cache_path)
        if not _seal(folder, fingerprint).exists():
            cached.recompile()  # nothing is compiled yet, so this only empties the cache
    except (RuntimeError, OSError):  # there is no folder that can hold the cache
        return compiled(function)

    @wraps(function)
    def call_and_seal(*args: object) -> object:
        misses = cached.stats.cache_misses.total()
        result = cached(*args)
        if cached.stats.cache_misses.total() > misses:
            _seal(folder, fingerprint).touch()
        return result

    return cast("F", call_and_seal)


def _seal(folder: Path, fingerprint: str) -> Path:
    """Returns the path of the empty file that marks a function's cache files as undamaged.

    numba does not check what it loads, and damaged machine code may crash or give wrong results.
    The seal is named after a hash of the files, so after any damage there is no such file.
    """
    files = sorted(folder.glob(f"*{fingerprint}*.nb[ic]"))
    return folder / f"{fingerprint}.{_digest(b''.join(map(Path.read_bytes, files)))}.seal"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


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
