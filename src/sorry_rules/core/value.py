"""What the immutable values share."""

from typing import Any, NoReturn, Self, TypeVar

import attrs

K = TypeVar("K")
V = TypeVar("V")


class Value:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class WeaklyReferable(Value):
    """A class that is built by `draft_of` must inherit this slot, and cannot declare it."""

    __slots__ = ("__weakref__",)


class ReadOnlyDict(Value, dict[K, V]):
    """A mapping to put in a frozen value. Unlike a mapping proxy, it pickles and goes into JSON."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only: change a copy, made with dict()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)


def draft_of(frozen: type[attrs.AttrsInstance]) -> Any:
    """A class with the slots of a frozen one, but open to writing.

    Filling a draft and then assigning its `__class__` builds a frozen value in fewer steps than
    going round the frozen class's `__setattr__`. Only the hottest constructors do so.
    """
    slots = vars(frozen)["__slots__"]
    return type(f"Draft{frozen.__name__}", frozen.__bases__, {"__slots__": slots})
