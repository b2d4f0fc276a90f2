"""Keeps a pack varied, by limiting how many of its puzzles share a feature."""

from collections import Counter
from collections.abc import Hashable, Iterable

from sorry_rules.puzzles.kinds.kind import Limit


class Variety:
    """Counts the features of the accepted puzzles, and rejects a puzzle too much like them."""

    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()  # the key None counts every puzzle
        self._allowances: Counter[Hashable] = Counter()

    def accepts(self, limits: Iterable[Limit], barren: int) -> bool:
        """Returns whether a puzzle with these limits is accepted, and counts it if so.

        `barren` is the number of jobs since a puzzle was last accepted. The user's filters can make
        a limit impossible to keep, so a puzzle may exceed it once `barren` is above the limit's
        `wait`. Each time that happens, the limit's extra allowance roughly doubles.
        """
        limits = list(limits)
        broken = [limit for limit in limits if self._is_full(limit)]
        if any(barren <= limit.wait for limit in broken):
            return False
        for limit in broken:
            self._allowances[limit.feature] += self._allowances[limit.feature] + 1
        self._counts.update([None, *(limit.feature for limit in limits)])
        return True

    def _is_full(self, limit: Limit) -> bool:
        room = limit.share * self._counts[limit.among] + self._allowances[limit.feature]
        return self._counts[limit.feature] > room
