"""Collecting the jobs' puzzles in order, so that one seed gives one output on any executor."""

import itertools
from collections import Counter
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

from sorry_rules.core.arguments import read_between
from sorry_rules.core.board import progress
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import ColorLike
from sorry_rules.core.errors import SorryError
from sorry_rules.core.parse_rules import read_rules
from sorry_rules.core.rules import RulesLike
from sorry_rules.core.state import initial_state, side_to_move
from sorry_rules.puzzles.generating.candidates import Batch, from_games
from sorry_rules.puzzles.generating.criteria import Criteria, read_criteria
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import refuse_unsearchable
from sorry_rules.workers import in_order

MAX_COUNT = 100_000

_PATIENCE = {"moves": 100, "win": 150, "best": 40}  # jobs in a row without a new puzzle
_WAIT_FOR_VARIETY, _WAIT_FOR_A_TRAP = 10, 25  # such jobs
_MOST_OBVIOUS = 0.35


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
    themes: Iterable[str] = (),
    difficulty: int | Iterable[int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
) -> Generator[Puzzle, None, None]:
    """Yield `count` different puzzles of the kind `moves`, `win` or `best`, from real play.

    `players` is 2 by default, or 4 with teams. `depth` is for `win`, and `horizon` for `best`,
    where it is one round by default. Each puzzle has all the `themes`, and one of the levels of
    `difficulty`. If too few can be found, `TooFewPuzzlesError` follows those that were.
    Closing the generator cancels the jobs that still wait on the `executor`.

    >>> [puzzle.kind for puzzle in generate("win", 2, seed=1)]
    ['win', 'win']
    """
    criteria = read_criteria(kind, depth, horizon, themes, difficulty, seed)
    count = read_between(count, "count", 1, MAX_COUNT)
    if players is None:
        players = 4 if read_rules(rules).teams else 2
    opening = initial_state(players, rules=rules)
    if criteria.kind != "moves":
        refuse_unsearchable(opening.rules)
    work = partial(from_games, criteria, opening)
    return _collect(criteria, count, in_order(work, itertools.count(), executor))


class _Pack:
    """The puzzles so far, which have a say in the next."""

    def __init__(self) -> None:
        self.ids: set[str] = set()
        self.ideas: Counter[object] = Counter()
        self.openings: Counter[Card] = Counter()
        self.obvious = 0

    def take(self, puzzle: Puzzle, barren: int) -> bool:
        """Add a puzzle, if it is new and varied. After `barren` jobs for nothing, less will do."""
        size, id, card = len(self.ids), puzzle.id, puzzle.cards[0]
        is_obvious = "trap" not in puzzle.themes
        # The same moves from the same squares are the same idea, wherever the opponents stand.
        own = (move for move in puzzle.solution if move.player in side_to_move(puzzle.state))
        idea = tuple((m.card, m.kind, *(progress(s.color, s.source) for s in m.steps)) for m in own)
        is_alike = self.ideas[idea] > size // 15 or self.openings[card] > size // 3
        is_too_easy = is_obvious and self.obvious + 1 > (size + 1) * _MOST_OBVIOUS
        is_unwanted = (is_alike and barren <= _WAIT_FOR_VARIETY) or (
            is_too_easy and barren <= _WAIT_FOR_A_TRAP
        )
        if id in self.ids or (is_unwanted and puzzle.kind != "moves"):
            return False
        self.ids.add(id)
        self.ideas[idea] += 1
        self.openings[card] += 1
        self.obvious += is_obvious
        return True


def _collect(
    criteria: Criteria, count: int, batches: Generator[Batch, None, None]
) -> Generator[Puzzle, None, None]:
    pack, filtered, barren = _Pack(), 0, 0
    with closing(batches):
        for batch in batches:
            barren, filtered = barren + 1, filtered + batch.filtered
            for puzzle in batch.puzzles:
                if pack.take(puzzle, barren):
                    barren = 0
                    yield puzzle
                    if len(pack.ids) == count:
                        return
            if barren >= _PATIENCE[criteria.kind]:
                why = f"the filters turned away {filtered:,}" if filtered else "they are too rare"
                found = f"found {len(pack.ids):,} of {count:,} puzzles"
                raise TooFewPuzzlesError(
                    f"{found}, and then none in {barren} rounds of games: {why}"
                )
