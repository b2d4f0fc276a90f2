"""Tables that are filled as they are used, so that a new rule set costs little."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Lazy(dict[K, V]):
    """A table that builds each entry when it is first asked for. Its keys are few."""

    def __init__(self, build: Callable[[K], V]) -> None:
        self.build = build

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self.build(key))
