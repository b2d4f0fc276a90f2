"""Validates the arguments that say which puzzles the caller wants."""

import re
from collections.abc import Iterable

import attrs

from sorry_rules.core.arguments import read_between, read_list, read_name
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import join_words, quote
from sorry_rules.game.shuffler import read_seed
from sorry_rules.puzzles.forcing import AT_ONCE, GOALS, Goal, read_goal
from sorry_rules.puzzles.grading import HARDEST, THEMES
from sorry_rules.puzzles.puzzle import Kind, Puzzle, read_kind
from sorry_rules.puzzles.search import read_horizon

MAX_DEPTH = 4


@attrs.frozen(kw_only=True)
class Criteria:
    """The validated arguments of `generate` or `from_positions`."""

    kind: Kind | None  # None means that each of the user's positions names its own kind
    depth: int
    horizon: int | None
    goal: Goal | None
    themes: frozenset[str]
    difficulties: frozenset[int]
    seed: int

    def objection(self, puzzle: Puzzle) -> str:
        """Returns why the puzzle fails the theme or difficulty filter, or "" if it passes."""
        if missing := sorted(self.themes.difference(puzzle.themes)):
            return f"its puzzle lacks the theme {join_words(missing)}"
        if puzzle.difficulty not in self.difficulties:
            return f"its puzzle has difficulty {puzzle.difficulty}"
        return ""


def read_criteria(
    kind: str | None,
    *,
    depth: int,
    horizon: int | None,
    goal: str | None,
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
        kind=None if kind is None else read_kind(kind),
        depth=read_between(depth, "depth", 1, MAX_DEPTH),
        horizon=None if horizon is None else read_horizon(horizon),
        goal=None if goal is None else read_goal(goal, AT_ONCE if kind == "cards" else GOALS),
        themes=frozenset(read_name(theme, "themes", "theme", THEMES) for theme in named),
        difficulties=levels,
        seed=read_seed(seed),
    )


def parse_levels(text: str) -> list[int]:
    """Returns the difficulties that text such as `1,3-5` names."""
    levels: list[int] = []
    for part in text.split(","):
        if not (match := re.fullmatch(r"\s*([1-5])(?:\s*-\s*([1-5]))?\s*", part)):
            raise SorryError(
                f"no difficulty {quote(text)}: write one of 1 to 5, or a range like 3-5"
            )
        low, high = sorted([int(match[1]), int(match[2] or match[1])])
        levels += range(low, high + 1)
    return levels
