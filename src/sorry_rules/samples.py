"""Generates positions for testing: crowded ones, and ones reached by random play.

All randomness comes from `pick`, which chooses one item of a sequence. It may be a random
generator's `choice` or a Hypothesis draw. Hypothesis shrinks towards the first item, so the
simplest choice always comes first.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Protocol, TypeVar

from sorry_rules.core.board import ENTRY, HOME, SAFETY, SLIDES, START, TRACK, Square
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.rules import Rules, team
from sorry_rules.core.state import State
from sorry_rules.game.deck import Deck

T = TypeVar("T")

_SLIDE_HEADS = tuple(slide[0] for slides in SLIDES.values() for slide in slides)


class Pick(Protocol):
    def __call__(self, choices: Sequence[T], /) -> T: ...


def seatings(rules: Rules) -> list[tuple[Color, ...]]:
    """Returns every set of colours that can play under `rules`, smallest first."""
    sizes = (4,) if rules.teams else (2, 3, 4)
    return [seated for size in sizes for seated in combinations(COLORS, size)]


def _stretch(first: int, length: int) -> list[Square]:
    return [(first + offset) % len(TRACK) for offset in range(length)]


def crowded_state(pick: Pick, rules: Rules, players: tuple[Color, ...]) -> State:
    """Returns an unfinished position with pawns near one slide, the entries and Home."""
    head = pick(_SLIDE_HEADS)
    on_slide, near_slide = _stretch(head, 5), _stretch(head - 7, 16)
    pawns: dict[Color, list[Square]] = {color: [] for color in players}
    taken: set[Square] = set()
    for color, squares in pawns.items():
        near_entry = _stretch(ENTRY[color] - 6, 11)
        regions: list[Sequence[Square]] = [[START], [START], [HOME], [HOME], SAFETY, SAFETY]
        regions += [on_slide, on_slide, near_slide, near_slide, near_entry, TRACK]
        for _ in range(rules.pawns):
            square = pick(pick(regions))
            if square is HOME or (square not in taken and square not in squares):
                squares.append(square)
            if isinstance(square, int):
                taken.add(square)
    for color, squares in pawns.items():
        if all(pawns[mate] == [HOME] * rules.pawns for mate in team(rules, color)):
            squares[0] = pick(SAFETY)
    saved = [c for c in players for _ in range(pick((0, 0, 1, 2)))] if rules.can_keep else []
    return State.from_pawns(pawns, turn=pick(players), rules=rules, saved=saved)


def random_play(pick: Pick, state: State) -> Iterator[State]:
    """Yields `state` and the positions of a random game from it, except the finished one."""
    deck = Deck.full(state.rules).pile
    while not state.is_over:
        yield state
        state = apply(state, pick(legal_moves(state, pick(deck))))
