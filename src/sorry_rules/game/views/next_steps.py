"""Filters a player's moves and clicks (`NextStep` choices) through the host's `allow` function."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import TypeAlias

from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import Card
from sorry_rules.core.events import Event
from sorry_rules.core.move import MOST_PARTS, SPLIT, Move, Step, make_split
from sorry_rules.core.next_steps import NextStep, next_steps_among
from sorry_rules.core.play import apply, is_legal
from sorry_rules.core.state import State
from sorry_rules.game.views.pawn_ids import PawnIds, numbered
from sorry_rules.notation.json_forms import StepJson, step_from_json

Allow: TypeAlias = Callable[[Move], object]


def clicks(
    state: State, cards: Iterable[Card], ids: PawnIds, done: tuple[Step, ...], allow: Allow
) -> tuple[NextStep, ...]:
    """Returns the allowed choices after `done` for all of `cards`, with pawn ids in the events."""

    def with_ids(events: list[Event]) -> tuple[Event, ...]:
        return numbered(ids, events)[0]

    options = (
        next_steps_among(state, card, done, allow, with_ids) for card in dict.fromkeys(cards)
    )
    return tuple(option for some in options for option in some)


def allowed_moves(state: State, moves: Sequence[Move], allow: Allow) -> tuple[Move, ...]:
    """Returns the `moves` that `allow` accepts.

    If it rejects a split but accepts the equivalent reversed order, that order is returned instead.
    """
    kept, listed = [], set(moves)
    for move in moves:
        if allow(move):
            kept.append(move)
        elif move.kind is SPLIT:
            turned = make_split(move.player, move.card, move.steps[::-1])
            is_alike = is_legal(state, turned) and apply(state, turned) == apply(state, move)
            if turned not in listed and is_alike and allow(turned):
                kept.append(turned)
    return tuple(kept)


def like_one_of(state: State, moves: Sequence[Move]) -> Allow:
    """Returns a function that tests whether a legal move is equivalent to one of `moves`.

    A split is equivalent to another order of the same parts that leads to the same position.
    """
    listed = set(moves)

    @cache
    def splits() -> set[tuple[frozenset[Step], State]]:
        return {(frozenset(m.steps), apply(state, m)) for m in moves if m.kind is SPLIT}

    def is_like(move: Move) -> bool:
        return move in listed or (
            move.kind is SPLIT and (frozenset(move.steps), apply(state, move)) in splits()
        )

    return is_like


def read_done(done: Iterable[Step | StepJson]) -> tuple[Step, ...]:
    """Reads the steps chosen so far, which a client may send back in their JSON form."""
    given = islice(read_list(done, "done", "Step"), MOST_PARTS + 1)
    return tuple(step if isinstance(step, Step) else step_from_json(step) for step in given)
