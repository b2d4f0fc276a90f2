"""Samples positions and cards from a game, and sets the variety limits that several kinds use."""

import random
from collections.abc import Iterator, Sequence

from sorry_rules.core.board import progress
from sorry_rules.core.cards import Card
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.state import State, side_to_move
from sorry_rules.puzzles.kinds.kind import Limit
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import pawns_out


def choices_in(rng: random.Random, game: list[State], count: int) -> Iterator[tuple[State, Card]]:
    """Yields up to `count` random positions of a game, each with a card that has several moves."""
    choices: dict[State, list[Card]] = {}
    for state in rng.choices(game, k=count) if game else ():
        if state not in choices:
            choices[state] = cards_with_a_choice(state, state.rules.cards)
        if choices[state]:
            yield state, rng.choice(choices[state])


def cards_with_a_choice(state: State, cards: Sequence[Card]) -> list[Card]:
    """Returns those of `cards` that have several legal moves.

    A card with more moves is repeated, up to five times, so that a random pick favours it.
    """
    return [card for card in cards for _ in range(min(len(legal_moves(state, card)) - 1, 5))]


def may_win(state: State, turns: int) -> bool:
    """Returns whether the side to move has few enough pawns left to win in `turns` turns.

    It allows for one split that takes two pawns Home. Two such splits are possible, but rare.
    """
    return pawns_out(state, side_to_move(state)) <= turns + 1


def repetition_limits(puzzle: Puzzle, most_obvious: float) -> Iterator[Limit]:
    """Yields the variety limits for the kinds in which the solver chooses one move.

    `most_obvious` is the largest share of the pack that may lack the theme `trap`.
    """
    # The same moves from the same squares are the same idea, wherever the opponents stand.
    own = (move for move in puzzle.solution if move.player in side_to_move(puzzle.state))
    idea = tuple((m.card, m.kind, *(progress(s.color, s.source) for s in m.steps)) for m in own)
    yield Limit(idea, 1 / 15)
    yield Limit(puzzle.cards[0], 1 / 3)
    if "trap" not in puzzle.themes:
        yield Limit("obvious", most_obvious, wait=25)
