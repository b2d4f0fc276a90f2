"""Makes puzzles from the user's own positions, without changing the positions."""

import random
import warnings
from collections import Counter
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import TypeAlias

import attrs

from sorry_rules.core.cards import CardLike
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import counted, join_words
from sorry_rules.core.state import State, read_state
from sorry_rules.game.shuffler import derive, read_given_seed
from sorry_rules.puzzles.criteria import Criteria, read_criteria
from sorry_rules.puzzles.generating.games import merit
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.kinds.kind import Candidate, NoPuzzleError, PuzzleKind
from sorry_rules.puzzles.kinds.lines.finding import depth_of
from sorry_rules.puzzles.puzzle import KINDS, Kind, Puzzle, labelled, labels_of
from sorry_rules.puzzles.search import (
    MAX_POSITIONS,
    SearchTooLargeError,
    read_cards,
    refuse_unsearchable,
)
from sorry_rules.workers import ExecutorLike, in_order, read_executor

Position: TypeAlias = State | tuple[State, Iterable[CardLike]] | Puzzle


@attrs.frozen
class Given:
    """A user's position, with the details that came with it.

    `difficulty` is set only if the input was an existing puzzle.
    """

    candidate: Candidate
    kind: Kind | None = None
    depth: int | None = None
    difficulty: int | None = None
    labels: Mapping[str, str] = attrs.field(factory=dict)


@attrs.frozen
class Result:
    """What was found in one position.

    If `puzzle` is None, `remark` says why. Otherwise `remark` is empty, or warns that `generate`
    would have rejected the puzzle.
    """

    puzzle: Puzzle | None
    remark: str


def from_positions(
    kind: str | None,
    positions: Iterable[State | tuple[State, Iterable[CardLike]] | Puzzle],
    *,
    depth: int = 2,
    horizon: int | None = None,
    goal: str | None = None,
    themes: Iterable[str] = (),
    difficulty: int | Iterable[int] | None = None,
    seed: int = 0,
    executor: ExecutorLike | None = None,
) -> Generator[Puzzle, None, None]:
    """Yields the best puzzle in each position, skipping duplicates and positions that have none.

    Each of `positions` is a `State`, a pair of a state and its cards, or a `Puzzle`. For `win` and
    `goal`, a single card fixes only the first card, and several cards fix the whole sequence. A
    `Puzzle` is proven again, and keeps its difficulty, chapter, title and note. If `kind` is None,
    it keeps its kind too.

    `seed` chooses the cards to try where none are given. The other arguments are the same as for
    `generate`.

    A puzzle that `generate` would reject is still yielded, with a `UserWarning` that says why.
    Raises `SorryError` if an argument is not valid, if a position has no kind, or if its kind
    cannot be searched under its rules.
    """
    criteria = read_criteria(
        kind,
        depth=depth,
        horizon=horizon,
        goal=goal,
        themes=themes,
        difficulty=difficulty,
        seed=read_given_seed(seed),
    )
    return _puzzles(results_of(criteria, map(_given, positions), read_executor(executor)))


def _given(position: Position) -> Given:
    if isinstance(position, Puzzle):
        asked = _asked_by(position)
        depth = depth_of(position) if BY_NAME[position.kind].is_a_line else None
        return Given(asked, position.kind, depth, position.difficulty, labels_of(position))
    state, cards = position if isinstance(position, tuple) else (position, ())
    state = read_state(state, "positions")
    return Given(Candidate(state, read_cards(state, cards, "a position's cards")))


def _asked_by(puzzle: Puzzle) -> Candidate:
    return Candidate(puzzle.state, puzzle.cards, puzzle.horizon, puzzle.goal, puzzle.move)


def _puzzles(results: Generator[Result, None, None]) -> Generator[Puzzle, None, None]:
    with closing(results):
        for result in results:
            if result.puzzle:
                if result.remark:
                    warnings.warn(f"{result.puzzle.state}: {result.remark}", stacklevel=2)
                yield result.puzzle


def kind_for(criteria: Criteria, given: Given) -> PuzzleKind:
    """Returns the kind of puzzle to make from a position. Raises `SorryError` if none can be."""
    if not (name := criteria.kind or given.kind):
        raise SorryError(f"it needs a kind of puzzle, which is one of {join_words(KINDS, 'or')}")
    if BY_NAME[name].budget:
        refuse_unsearchable(given.candidate.state.rules)
    return BY_NAME[name]


def results_of(
    criteria: Criteria, positions: Iterable[Given], executor: Executor | None
) -> Generator[Result, None, None]:
    """Yields a `Result` for each position, in order."""
    ids: set[str] = set()
    with closing(in_order(partial(_result_of, criteria), positions, executor)) as results:
        for result in results:
            if result.puzzle and result.puzzle.id in ids:
                yield Result(None, "the same puzzle as an earlier one")
                continue
            ids.update([result.puzzle.id] if result.puzzle else [])
            yield result


def _result_of(criteria: Criteria, given: Given) -> Result:
    kind = kind_for(criteria, given)
    try:
        puzzles = [_as_stored(puzzle, given) for puzzle in _proven(kind, criteria, given)]
    except NoPuzzleError as error:
        return Result(None, str(error))
    flaws = {puzzle: kind.flaw(puzzle) for puzzle in puzzles}
    best = max(puzzles, key=lambda p: (not criteria.objection(p), not flaws[p], merit(p)))
    if objection := criteria.objection(best):
        return Result(None, objection)
    warning = flaws[best] and (
        f"kept, although a generated pack would leave this puzzle out, because {flaws[best]}"
    )
    return Result(labelled(best, given.labels), warning)


def _proven(kind: PuzzleKind, criteria: Criteria, given: Given) -> list[Puzzle]:
    """Returns every puzzle found in a position. Raises `NoPuzzleError` if there is none."""
    asked = given.candidate
    if asked.state.is_over:
        raise NoPuzzleError("the game is over")
    asked = attrs.evolve(
        asked, horizon=criteria.horizon or asked.horizon, goal=criteria.goal or asked.goal
    )
    criteria = attrs.evolve(criteria, depth=given.depth or criteria.depth)
    rng = random.Random(derive(criteria.seed, str(asked.state)))
    candidates = list(dict.fromkeys(kind.completions(criteria, rng, asked)))
    # Cards that the user chose get the full search budget. Cards that are guessed here get the
    # generator's smaller budget, and are dropped if they exceed it.
    are_guesses = kind.is_a_line and len(asked.cards) < 2
    budget = MAX_POSITIONS if asked.cards and not are_guesses else kind.budget
    puzzles, causes = [], Counter[str]()
    for candidate in candidates:
        try:
            puzzles.append(kind.prove(candidate, budget))
        except NoPuzzleError as error:
            causes[str(error)] += 1
        except SearchTooLargeError:
            causes[f"the search was cut short at its limit of {budget:,} positions"] += 1
    if are_guesses:
        puzzles = [puzzle for puzzle in puzzles if depth_of(puzzle) == criteria.depth]
    if puzzles:
        return puzzles
    if (are_guesses and criteria.depth > 1) or not causes:
        cut_short = [cause for cause in causes if "cut short" in cause]
        tried = f"no cards that were tried make a puzzle of {counted(criteria.depth, 'move')}"
        raise NoPuzzleError("; for some, ".join([tried, *cut_short]))
    raise NoPuzzleError("; ".join(causes))


def _as_stored(puzzle: Puzzle, given: Given) -> Puzzle:
    """Returns the puzzle with its stored difficulty, unless its question has changed."""
    asked = _asked_by(puzzle)
    if given.difficulty is None or (puzzle.kind, asked) != (given.kind, given.candidate):
        return puzzle
    return attrs.evolve(puzzle, difficulty=given.difficulty)
