"""Runs one job of the generator: plays a few games, and returns the good puzzles in them."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress

import attrs

from sorry_rules.bots.greedy import greediest
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State, saved_cards
from sorry_rules.game.deck import Deck
from sorry_rules.game.shuffler import derive
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.kinds.kind import Candidate, NoPuzzleError, PuzzleKind
from sorry_rules.puzzles.kinds.lines.finding import depth_of
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import SearchTooLargeError

_GAMES_A_JOB = 6
LONGEST_GAME = 2000
_CARELESSNESS = 0.2  # the share of moves chosen at random instead of greedily, so that games vary


@attrs.frozen
class Batch:
    """A job's puzzles, the number that the user's filters rejected, and its games that were won."""

    puzzles: list[Puzzle]
    filtered: int
    won: int


def from_games(kind: PuzzleKind, criteria: Criteria, opening: State, job: int) -> Batch:
    rng = random.Random(derive(criteria.seed, "puzzles", job))
    puzzles: list[Puzzle] = []
    filtered = won = 0
    for _ in range(_GAMES_A_JOB):
        game = list(_play(rng, opening.replace(turn=rng.choice(opening.players))))
        won += len(game) < LONGEST_GAME
        # Puzzles from one game are alike, so keep only one for each first card, goal and rule.
        sorts: dict[object, list[Puzzle]] = {}
        for puzzle in _good_puzzles(kind, criteria, kind.in_game(criteria, rng, game)):
            if criteria.objection(puzzle):
                filtered += 1
            else:
                sort = puzzle.cards[0], puzzle.goal, puzzle.rule
                sorts.setdefault(sort, []).append(puzzle)
        puzzles += (max(alike, key=merit) if kind.budget else alike[0] for alike in sorts.values())
    rng.shuffle(puzzles)
    return Batch(puzzles, filtered, won)


def merit(puzzle: Puzzle) -> tuple[bool, bool, int, int]:
    """Returns a sort key that prefers the theme `defence`, then `trap`, then higher difficulty."""
    themes = puzzle.themes
    return "defence" in themes, "trap" in themes, puzzle.difficulty, len(themes)


def _play(rng: random.Random, state: State) -> Iterator[State]:
    deck = Deck.full(state.rules)
    for _ in range(LONGEST_GAME):
        yield state
        card = rng.choice(deck.ready().pile)
        moves = legal_moves(state, card)
        is_careful = len(moves) > 1 and rng.random() > _CARELESSNESS
        move = rng.choice(greediest(state, moves) if is_careful else moves)
        state, deck = apply(state, move), deck.take(card).after(move)
        if state.is_over:
            return


def _good_puzzles(
    kind: PuzzleKind, criteria: Criteria, candidates: Iterable[Candidate]
) -> Iterator[Puzzle]:
    for candidate in dict.fromkeys(candidates):
        with suppress(NoPuzzleError, SearchTooLargeError):
            puzzle = _without_idle_cards(kind, candidate)
            is_as_deep = not kind.is_a_line or depth_of(puzzle) == criteria.depth
            if is_as_deep and not kind.flaw(puzzle):
                yield puzzle


def _without_idle_cards(kind: PuzzleKind, candidate: Candidate) -> Puzzle:
    """Proves the candidate, and removes the saved cards that make no difference to the answer."""
    puzzle = kind.prove(candidate, kind.budget)
    held, is_changed = saved_cards(candidate.state), True
    while held and is_changed:
        is_changed = False
        for fewer in dict.fromkeys([(), *(held[:at] + held[at + 1 :] for at in range(len(held)))]):
            simpler = attrs.evolve(candidate, state=candidate.state.replace(saved=fewer))
            with suppress(NoPuzzleError, SearchTooLargeError):
                other = kind.prove(simpler, kind.budget)
                if kind.answer(other) == kind.answer(puzzle):
                    puzzle, held, is_changed = other, fewer, True
                    break
    return puzzle
