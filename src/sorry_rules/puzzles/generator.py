"""Collecting the jobs' puzzles in order, so that one seed gives one output on any executor."""

import itertools
from collections import Counter
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

from sorry_rules.core.board import progress
from sorry_rules.core.cards import Card, CardLike, read_card
from sorry_rules.core.colors import ColorLike
from sorry_rules.core.errors import SorryError, join_words, quote
from sorry_rules.core.rules import RulesLike
from sorry_rules.core.state import State, initial_state, read_state
from sorry_rules.core.words import read_list, read_number, read_word
from sorry_rules.game.shuffler import read_seed
from sorry_rules.puzzles.finding import Haul, Wish, from_games, from_position
from sorry_rules.puzzles.grading import THEMES
from sorry_rules.puzzles.puzzle import Puzzle, read_kind
from sorry_rules.puzzles.search import MAX_CARDS, read_horizon, refuse_hands
from sorry_rules.workers import in_order

MAX_COUNT = 100_000
MAX_DEPTH = 4
DIFFICULTIES = range(1, 6)

_PATIENCE = {"moves": 100, "win": 150, "best": 40}  # jobs in a row without a new puzzle
_WAIT_FOR_VARIETY, _WAIT_FOR_A_TRAP = 10, 25  # such jobs
_MOST_OBVIOUS = 0.35


class TooFewPuzzlesError(SorryError):
    """The search has given up. The puzzles that came before this error are good."""


def _wish(
    kind: str,
    depth: int,
    horizon: int | None,
    themes: Iterable[str],
    difficulty: int | Iterable[int] | None,
    seed: int | None,
) -> Wish:
    if not 1 <= read_number(depth, "depth") <= MAX_DEPTH:
        raise SorryError(f"the depth must be 1 to {MAX_DEPTH}, not {quote(depth)}")
    if horizon is not None and not read_horizon(horizon):
        raise SorryError("a puzzle's horizon is at least 1 card")
    if not isinstance(difficulty, Iterable):
        difficulty = DIFFICULTIES if difficulty is None else [difficulty]
    levels = frozenset(read_number(level, "difficulty") for level in difficulty)
    if not levels or not levels.issubset(DIFFICULTIES):
        raise SorryError("a difficulty is 1, 2, 3, 4 or 5")
    known, choices = {theme: theme for theme in THEMES}, join_words(THEMES)
    wanted = (
        read_word(t, "themes", "theme", known, choices)
        for t in read_list(themes, "themes", "themes")
    )
    return Wish(
        kind=read_kind(kind),
        depth=depth,
        horizon=horizon,
        themes=frozenset(wanted),
        difficulties=levels,
        seed=read_seed(seed),
    )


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

    >>> [puzzle.kind for puzzle in generate("win", 2, seed=1)]
    ['win', 'win']
    """
    wish = _wish(kind, depth, horizon, themes, difficulty, seed)
    if not 1 <= read_number(count, "count") <= MAX_COUNT:
        raise SorryError(f"the count must be 1 to {MAX_COUNT:,}, not {quote(count)}")
    if players is None:
        players = 4 if initial_state(rules=rules).rules.teams else 2
    opening = initial_state(players, rules=rules)
    if wish.kind != "moves":
        refuse_hands(opening.rules)
    work = partial(from_games, wish, opening)
    return _collect(wish, count, in_order(work, itertools.count(), executor))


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
        own = (move for move in puzzle.solution if move.player in puzzle.state._turn.team)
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
    wish: Wish, count: int, hauls: Generator[Haul, None, None]
) -> Generator[Puzzle, None, None]:
    pack, filtered, barren = _Pack(), 0, 0
    with closing(hauls):
        for haul in hauls:
            barren, filtered = barren + 1, filtered + haul.filtered
            for puzzle in haul.puzzles:
                if pack.take(puzzle, barren):
                    barren = 0
                    yield puzzle
                    if len(pack.ids) == count:
                        return
            if barren >= _PATIENCE[wish.kind]:
                why = f"the filters turned away {filtered:,}" if filtered else "they are too rare"
                found = f"found {len(pack.ids):,} of {count:,} puzzles"
                raise TooFewPuzzlesError(
                    f"{found}, and then none in {barren} rounds of games: {why}"
                )


def from_positions(
    kind: str,
    positions: Iterable[State | tuple[State, Iterable[CardLike]]],
    *,
    depth: int = 2,
    horizon: int | None = None,
    themes: Iterable[str] = (),
    difficulty: int | Iterable[int] | None = None,
    seed: int | None = 0,
    executor: Executor | None = None,
) -> Generator[Puzzle, None, None]:
    """Yield the best puzzle of each position that holds one, and none twice.

    A position may come with its cards. For `win`, one card is the first, and more are all of
    them. The other arguments are as for `generate`.
    """
    wish = _wish(kind, depth, horizon, themes, difficulty, seed)
    return _distinct(in_order(partial(from_position, wish), map(_given, positions), executor))


def _given(position: State | tuple[State, Iterable[CardLike]]) -> tuple[State, tuple[Card, ...]]:
    state, given = position if isinstance(position, tuple) else (position, ())
    cards = tuple(
        map(read_card, itertools.islice(read_list(given, "positions", "cards"), MAX_CARDS + 1))
    )
    if len(cards) > MAX_CARDS:
        raise SorryError(f"a puzzle has at most {MAX_CARDS} cards")
    return read_state(state, "positions"), cards


def _distinct(hauls: Generator[Haul, None, None]) -> Generator[Puzzle, None, None]:
    ids: set[str] = set()
    with closing(hauls):
        for puzzle in (puzzle for haul in hauls for puzzle in haul.puzzles):
            if puzzle.id not in ids:
                ids.add(puzzle.id)
                yield puzzle
