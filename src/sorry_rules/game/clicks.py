"""A player's clicks and moves, under a host's own prohibition and with the pawns' ids."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeAlias

from sorry_rules.core.cards import Card
from sorry_rules.core.move import SPLIT, Move, Step, make_split, read_steps
from sorry_rules.core.moves.play import apply, is_legal
from sorry_rules.core.narration.events import Event
from sorry_rules.core.narration.next_steps import NextStep, next_steps_among
from sorry_rules.core.state import State
from sorry_rules.game.pawn_ids import PawnIds, numbered

Allow: TypeAlias = Callable[[Move], object]


def clicks(
    state: State, cards: Iterable[Card], ids: PawnIds, done: Iterable[Step], allow: Allow
) -> tuple[NextStep, ...]:
    def with_ids(events: list[Event]) -> tuple[Event, ...]:
        return numbered(ids, events)[0]

    steps = read_steps(done, "done")
    options = (
        next_steps_among(state, card, steps, allow, with_ids) for card in dict.fromkeys(cards)
    )
    return tuple(option for some in options for option in some)


def allowed_moves(state: State, moves: Sequence[Move], allow: Allow) -> tuple[Move, ...]:
    """Those of the listed `moves` that are allowed. A split may be so only when turned round."""
    kept, listed = [], set(moves)
    for move in moves:
        if allow(move):
            kept.append(move)
        elif move.kind is SPLIT:
            turned = make_split(move.player, move.steps[::-1])
            is_alike = is_legal(state, turned) and apply(state, turned) == apply(state, move)
            if turned not in listed and is_alike and allow(turned):
                kept.append(turned)
    return tuple(kept)


def like_one_of(state: State, moves: Sequence[Move]) -> Allow:
    """A test of whether a legal move is one of `moves`, or another order of one that ends alike."""
    listed = set(moves)

    @cache
    def splits() -> set[tuple[frozenset[Step], State]]:
        return {(frozenset(m.steps), apply(state, m)) for m in moves if m.kind is SPLIT}

    def is_like(move: Move) -> bool:
        return move in listed or (
            move.kind is SPLIT and (frozenset(move.steps), apply(state, move)) in splits()
        )

    return is_like
