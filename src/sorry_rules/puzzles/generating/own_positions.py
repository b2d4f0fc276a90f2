"""Puzzles of the user's own positions."""

from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import TypeAlias

from sorry_rules.core.cards import CardLike
from sorry_rules.core.state import State, read_state
from sorry_rules.game.shuffler import read_given_seed
from sorry_rules.puzzles.generating.candidates import Given, from_position
from sorry_rules.puzzles.generating.criteria import Criteria, read_criteria
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import read_cards
from sorry_rules.workers import in_order

Position: TypeAlias = State | tuple[State, Iterable[CardLike]] | Puzzle


def from_positions(
    kind: str,
    positions: Iterable[State | tuple[State, Iterable[CardLike]] | Puzzle],
    *,
    depth: int = 2,
    horizon: int | None = None,
    themes: Iterable[str] = (),
    difficulty: int | Iterable[int] | None = None,
    seed: int = 0,
    executor: Executor | None = None,
) -> Generator[Puzzle, None, None]:
    """Yield the best puzzle of each position that holds one, and none twice.

    A position may come with its cards: for `win`, one card is the first, and more are all of
    them. A `Puzzle` stands for its position, cards and horizon. `seed` picks the cards that are
    tried where none are given. The other arguments are as for `generate`.
    """
    criteria = read_criteria(kind, depth, horizon, themes, difficulty, read_given_seed(seed))
    return _puzzles(puzzle_or_excuse(criteria, map(_given, positions), executor))


def _given(position: Position) -> Given:
    if isinstance(position, Puzzle):
        return Given(position.state, position.cards, position.horizon)
    state, cards = position if isinstance(position, tuple) else (position, ())
    return Given(read_state(state, "positions"), read_cards(cards, "a position's cards"))


def _puzzles(results: Generator[Puzzle | str, None, None]) -> Generator[Puzzle, None, None]:
    with closing(results):
        yield from (result for result in results if isinstance(result, Puzzle))


def puzzle_or_excuse(
    criteria: Criteria, positions: Iterable[Given], executor: Executor | None
) -> Generator[Puzzle | str, None, None]:
    """For each position in turn, its best puzzle or why it gives none."""
    ids: set[str] = set()
    with closing(in_order(partial(from_position, criteria), positions, executor)) as batches:
        for batch in batches:
            if not batch.puzzles:
                yield "of another theme or difficulty" if batch.filtered else "no puzzle found"
            elif (puzzle := batch.puzzles[0]).id in ids:
                yield "the same puzzle as an earlier one"
            else:
                ids.add(puzzle.id)
                yield puzzle
