"""Keeping a pack varied."""

from collections import Counter
from collections.abc import Hashable, Iterable

from sorry_rules.puzzles.kinds.kind import Limit


class Variety:
    """Tracks the features of the accepted puzzles, so that one too much like them is held back."""

    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()  # None counts the whole pack
        self._allowances: Counter[Hashable] = Counter()

    def accepts(self, limits: Iterable[Limit], barren: int) -> bool:
        """Count a puzzle in, unless it breaks a limit that is still worth waiting for.

        `barren` is the number of rounds since the last puzzle. The user's filters can make a limit
        impossible to keep, so one that has to be broken is given twice as much room each time.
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
