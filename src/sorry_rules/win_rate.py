"""A measured proportion, such as a win rate, with its confidence interval."""

import math

import attrs

_Z = 1.959964  # the z-score for 95% confidence


@attrs.frozen
class Share:
    """A measured proportion: `count` successes out of `total` trials.

    `low` and `high` are the bounds of its 95% confidence interval (the Wilson score interval).

    >>> print(Share(690, 1000))
    69.0% (66.1% to 71.8%)
    """

    count: int
    total: int

    @property
    def value(self) -> float:
        """The measured proportion, from 0 to 1."""
        return self.count / self.total

    @property
    def low(self) -> float:
        """The lower bound of the 95% confidence interval."""
        return self._bound(-_Z) if self.count else 0.0

    @property
    def high(self) -> float:
        """The upper bound of the 95% confidence interval."""
        return self._bound(_Z) if self.count < self.total else 1.0

    def _bound(self, z: float) -> float:
        n, p = self.total, self.value
        spread = math.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
        return (p + z**2 / (2 * n) + z * spread) / (1 + z**2 / n)

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"
