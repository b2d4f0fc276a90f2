"""`generate`, which collects the jobs' results in order so that a seed fixes the output."""

import itertools
from collections import Counter
from collections.abc import Generator, Hashable, Iterable
from contextlib import closing
from functools import partial

from sorry_rules.core.arguments import read_between
from sorry_rules.core.colors import ColorLike
from sorry_rules.core.errors import SorryError
from sorry_rules.core.rules import RulesLike, cards_that, read_rules
from sorry_rules.core.state import initial_state
from sorry_rules.game.dealing import check_deck
from sorry_rules.puzzles.criteria import Criteria, read_criteria
from sorry_rules.puzzles.generating.games import LONGEST_GAME, Batch, from_games
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.kinds.kind import Limit, PuzzleKind
from sorry_rules.puzzles.puzzle import Puzzle, read_kind
from sorry_rules.puzzles.search import refuse_unsearchable
from sorry_rules.workers import ExecutorLike, in_order, read_executor

MAX_COUNT = 100_000
_UNWINNABLE = f"nobody won a game within {LONGEST_GAME:,} moves, and perhaps nobody can"
_POWER_OF_THEME = {"split": "split", "switch": "switch", "backward": "back", "draw-again": "again"}
_PATIENCE_WITHOUT_A_WIN = 2  # jobs, under rules that it may be impossible to win


class TooFewPuzzlesError(SorryError):
    """Raised when `generate` gives up before it has found as many puzzles as were requested.

    The puzzles that it yielded before the error are valid.
    """


def generate(
    kind: str,
    count: int,
    *,
    rules: RulesLike = "family",
    players: int | Iterable[ColorLike] | None = None,
    depth: int = 2,
    horizon: int | None = None,
    goal: str | None = None,
    themes: Iterable[str] = (),
    difficulty: int | Iterable[int] | None = None,
    seed: int | None = None,
    executor: ExecutorLike | None = None,
) -> Generator[Puzzle, None, None]:
    """Yields `count` different puzzles of one kind, found by playing random games.

    - `kind` is `moves`, `win`, `best`, `goal`, `cards` or `legal`. `Puzzle` describes them.
    - `rules` and `players` set up the games. The default is 2 players, or 4 with teams.
    - `depth`, for `win` and `goal`, is the number of moves that the solver makes, from 1 to 4.
    - `horizon`, for `best`, is the number of further cards within which to win, from 1 to 5. The
      default is one round of turns, or 4 if `difficulty` allows only levels above 2.
    - `goal`, for `goal` and `cards`, selects one goal. By default the goals are mixed.
    - `themes` are names from `THEMES`. Every puzzle has all of them.
    - `difficulty` is a level from 1 to 5, or several. Every puzzle has one of them.
    - `seed` makes the output repeatable, with or without an executor.
    - `executor` runs the search in parallel. Closing the generator cancels its waiting jobs.

    Raises `SorryError` for an argument that is not valid, and for `win`, `goal` or `best` under
    rules with `hand` or `any-split`. If the search finds nothing new for a long time, the generator
    raises `TooFewPuzzlesError` after the puzzles that it did find.

    >>> [puzzle.kind for puzzle in generate("win", 2, seed=1)]
    ['win', 'win']
    """
    chosen = BY_NAME[read_kind(kind)]
    criteria = read_criteria(
        kind,
        depth=depth,
        horizon=horizon,
        goal=goal,
        themes=themes,
        difficulty=difficulty,
        seed=seed,
    )
    count = read_between(count, "count", 1, MAX_COUNT)
    executor = read_executor(executor)
    if players is None:
        players = 4 if read_rules(rules).teams else 2
    opening = initial_state(players, rules=rules)
    check_deck(opening, opening.rules.deck)
    for theme in _POWER_OF_THEME.keys() & criteria.themes:
        if not cards_that(_POWER_OF_THEME[theme], opening.rules):
            raise SorryError(f"no card of {opening.rules} can give the theme {theme}")
    if chosen.budget:
        refuse_unsearchable(opening.rules)
    work = partial(from_games, chosen, criteria, opening)
    return _collect(chosen, criteria, count, in_order(work, itertools.count(), executor))


def _collect(
    kind: PuzzleKind, criteria: Criteria, count: int, batches: Generator[Batch, None, None]
) -> Generator[Puzzle, None, None]:
    ids: set[str] = set()
    variety, filtered, barren, won = Variety(), 0, 0, 0
    with closing(batches):
        for batch in batches:
            barren, filtered = barren + 1, filtered + batch.filtered
            won += batch.won
            for puzzle in batch.puzzles:
                limits = [Limit(puzzle.state, 0), *kind.limits(criteria, puzzle)]
                if puzzle.id not in ids and variety.accepts(limits, barren):
                    ids.add(puzzle.id)
                    barren = 0
                    yield puzzle
                    if len(ids) == count:
                        return
            if barren >= (kind.patience if won else _PATIENCE_WITHOUT_A_WIN):
                why = f"the filters turned away {filtered:,}" if filtered else "they are too rare"
                why = why if won else _UNWINNABLE
                found = f"found {len(ids):,} of {count:,} puzzles"
                raise TooFewPuzzlesError(
                    f"{found}, and then none in {barren} rounds of games: {why}"
                )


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
