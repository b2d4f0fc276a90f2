"""Tables that are filled on demand, so that setting up a new rule set is cheap."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Lazy(dict[K, V]):
    """A dict that builds each entry on first access. It never evicts, so use it for few keys."""

    def __init__(self, build: Callable[[K], V]) -> None:
        self.build = build

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self.build(key))
