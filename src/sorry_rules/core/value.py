"""What the immutable values share."""

from typing import Any, Self

import attrs


class Value:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def draft_of(frozen: type[attrs.AttrsInstance]) -> Any:
    """A class with the slots of a frozen one, but open to writing.

    Filling a draft and then assigning its `__class__` builds a frozen value in fewer steps than
    going round the frozen class's `__setattr__`. Only the two hottest constructors do so.
    """
    slots = tuple(field.name for field in attrs.fields(frozen))
    return type(f"Draft{frozen.__name__}", (Value,), {"__slots__": slots})
