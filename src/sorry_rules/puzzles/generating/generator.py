"""Collecting the jobs' puzzles in order, so that one seed gives one output on any executor."""

import itertools
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

from sorry_rules.core.arguments import read_between
from sorry_rules.core.colors import ColorLike
from sorry_rules.core.errors import SorryError
from sorry_rules.core.parse_rules import read_rules
from sorry_rules.core.rules import RulesLike
from sorry_rules.core.state import initial_state
from sorry_rules.puzzles.criteria import Criteria, read_criteria
from sorry_rules.puzzles.generating.games import Batch, from_games
from sorry_rules.puzzles.generating.variety import Variety
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.kinds.kind import Limit, PuzzleKind
from sorry_rules.puzzles.puzzle import Puzzle, read_kind
from sorry_rules.puzzles.search import refuse_unsearchable
from sorry_rules.workers import in_order

MAX_COUNT = 100_000


class TooFewPuzzlesError(SorryError):
    """The search has given up. The puzzles that came before this error are good."""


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
    executor: Executor | None = None,
) -> Generator[Puzzle, None, None]:
    """Yield `count` different puzzles of one kind, from positions of real play.

    The kinds are `moves`, `win`, `best`, `goal`, `cards` and `legal`. `players` is 2 by default,
    or 4 with teams. `depth` is for `win` and `goal`, and `horizon` is for `best`, where it is one
    round by default. The kinds `goal` and `cards` mix their aims, unless `goal` names one.
    Each puzzle has all the `themes`, and one of the levels of
    `difficulty`. If too few can be found, `TooFewPuzzlesError` follows those that were.
    Closing the generator cancels the jobs that still wait on the `executor`.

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
    if players is None:
        players = 4 if read_rules(rules).teams else 2
    opening = initial_state(players, rules=rules)
    if chosen.budget:
        refuse_unsearchable(opening.rules)
    work = partial(from_games, chosen, criteria, opening)
    return _collect(chosen, criteria, count, in_order(work, itertools.count(), executor))


def _collect(
    kind: PuzzleKind, criteria: Criteria, count: int, batches: Generator[Batch, None, None]
) -> Generator[Puzzle, None, None]:
    ids: set[str] = set()
    variety, filtered, barren = Variety(), 0, 0
    with closing(batches):
        for batch in batches:
            barren, filtered = barren + 1, filtered + batch.filtered
            for puzzle in batch.puzzles:
                limits = [Limit(puzzle.state, 0), *kind.limits(criteria, puzzle)]
                if puzzle.id not in ids and variety.accepts(limits, barren):
                    ids.add(puzzle.id)
                    barren = 0
                    yield puzzle
                    if len(ids) == count:
                        return
            if barren >= kind.patience:
                why = f"the filters turned away {filtered:,}" if filtered else "they are too rare"
                found = f"found {len(ids):,} of {count:,} puzzles"
                raise TooFewPuzzlesError(
                    f"{found}, and then none in {barren} rounds of games: {why}"
                )
