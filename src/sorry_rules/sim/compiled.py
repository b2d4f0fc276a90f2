"""How functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Without the runtime, arrays cannot be made in compiled code, and are not reference-counted.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy"}


def compiled(function: F) -> F:
    """For a function that compiled code calls."""
    return cast("F", numba.njit(fastmath=True, **_OPTIONS)(function))


def entry(function: F) -> F:
    """For a function that Python calls. It is cached on disk, with all that it calls."""
    return cast("F", numba.njit(cache=True, fastmath=True, **_OPTIONS)(function))
