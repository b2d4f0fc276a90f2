"""What a caller asks of puzzles, checked."""

from collections.abc import Iterable

import attrs

from sorry_rules.core.arguments import read_between, read_list, read_name
from sorry_rules.core.errors import SorryError
from sorry_rules.game.shuffler import read_seed
from sorry_rules.puzzles.grading import THEMES
from sorry_rules.puzzles.puzzle import Kind, Puzzle, read_kind
from sorry_rules.puzzles.search import read_horizon

MAX_DEPTH = 4
HARDEST = 5


@attrs.frozen(kw_only=True)
class Criteria:
    """The sort of puzzle that is wanted."""

    kind: Kind
    depth: int
    horizon: int | None
    themes: frozenset[str]
    difficulties: frozenset[int]
    seed: int

    def admits(self, puzzle: Puzzle) -> bool:
        return self.themes.issubset(puzzle.themes) and puzzle.difficulty in self.difficulties


def read_criteria(
    kind: str,
    depth: int,
    horizon: int | None,
    themes: Iterable[str],
    difficulty: int | Iterable[int] | None,
    seed: int | None,
) -> Criteria:
    if not isinstance(difficulty, Iterable):
        difficulty = range(1, HARDEST + 1) if difficulty is None else [difficulty]
    levels = frozenset(read_between(level, "difficulty", 1, HARDEST) for level in difficulty)
    if not levels:
        raise SorryError("difficulty names no level")
    named = read_list(themes, "themes", "themes")
    return Criteria(
        kind=read_kind(kind),
        depth=read_between(depth, "depth", 1, MAX_DEPTH),
        horizon=None if horizon is None else read_horizon(horizon),
        themes=frozenset(read_name(theme, "themes", "theme", THEMES) for theme in named),
        difficulties=levels,
        seed=read_seed(seed),
    )
