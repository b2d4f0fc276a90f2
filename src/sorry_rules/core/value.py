"""Base classes and tools for the library's immutable values."""

from typing import Any, NoReturn, Self, TypeVar

import attrs

K = TypeVar("K")
V = TypeVar("V")


class Value:
    """An immutable value. Copying it returns the same object."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Has Hypothesis and IPython show the `repr`, and not the private fields and tables."""
        printer.text(repr(self))


class WeaklyReferable(Value):
    """A base class that supports weak references.

    A class built with `draft_of` must inherit the `__weakref__` slot, because it cannot declare it.
    """

    __slots__ = ("__weakref__",)


class ReadOnlyDict(Value, dict[K, V]):
    """A dict that cannot be modified. Unlike a mapping proxy, it works with pickle and JSON."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only: change a copy, made with dict()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)


def draft_of(frozen: type[attrs.AttrsInstance]) -> Any:
    """Returns a mutable class with the same slots as the given frozen class.

    Filling in an instance of it (a draft) and then assigning its `__class__` builds a frozen value
    faster than bypassing the frozen class's `__setattr__` for each field. Only the most frequently
    called constructors do this.
    """
    slots = vars(frozen)["__slots__"]
    return type(f"Draft{frozen.__name__}", frozen.__bases__, {"__slots__": slots})
