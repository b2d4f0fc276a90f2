"""Builds a move one step at a time, for point-and-click interfaces."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import attrs

from sorry_rules.core.cards import Card, CardLike
from sorry_rules.core.events import Event, events, hop_events
from sorry_rules.core.hops import play_hop
from sorry_rules.core.move import SPLIT, Move, MoveKind, Step, make_split, read_steps
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, hops_of, is_legal
from sorry_rules.core.splits import splits_after
from sorry_rules.core.state import State, card_in, make_state, read_state
from sorry_rules.core.value import Value


@attrs.frozen(kw_only=True)
class NextStep(Value):
    """One choice that the player can make next, as returned by `next_steps`.

    - `step` is the pawn's movement, or `None` for a pass or a keep.
    - `state` is the position after this step.
    - `move` is the move that this step completes, or `None` if more parts of a split must follow.
    - `card`, `kind` and `saved` are as in `Move`. They distinguish choices that have the same
      squares: for example, an 11 may either bump a pawn or switch with it.
    - `events` holds the events of this step only.
    """

    step: Step | None
    state: State
    move: Move | None
    card: Card
    kind: MoveKind
    saved: bool
    events: tuple[Event, ...] = ()


def playable_moves(state: State, card: CardLike) -> tuple[Move, ...]:
    """Returns the moves of `legal_moves`, followed by each legal reversal of a split.

    That is every legal move, except for the other orders of three or more parts (any-split).
    """
    listed = legal_moves(state, card)
    turned = (make_split(m.player, m.card, m.steps[::-1]) for m in listed if m.kind is SPLIT)
    return tuple(dict.fromkeys([*listed, *(move for move in turned if is_legal(state, move))]))


def next_steps(state: State, card: CardLike, done: Iterable[Step] = ()) -> tuple[NextStep, ...]:
    """Returns the choices that can follow the steps `done` in a move with `card`.

    The parts of a split are offered in every legal order, and every choice can be completed to a
    legal move. `state` is always the position before the whole move, even if `done` is not empty.
    The result is empty if no legal move continues from `done`.

    >>> from sorry_rules import parse_state
    >>> state = parse_state("red=40,safe5 yellow=start")
    >>> [f"{option.step} {option.move}" for option in next_steps(state, 7)]
    ['40-47 7:40-47', '40-46 None', 'safe5-home None']
    >>> print(next_steps(state, 7, [Step("red", "safe5", "home")])[0].move)
    7:safe5-home,40-46
    """
    return next_steps_among(read_state(state), card_in(state, card), read_steps(done, "done"))


def next_steps_among(
    state: State,
    card: Card,
    done: tuple[Step, ...],
    allow: Callable[[Move], object] = bool,
    numbered: Callable[[list[Event]], Sequence[Event]] = tuple,
) -> tuple[NextStep, ...]:
    """Works like `next_steps`, but considers only the moves that `allow` accepts.

    `numbered` can add pawn ids to the events.
    """
    by_parts = state.rules.any_split and state._turn.cards[card].powers.split
    ways = (_ways_by_parts if by_parts else _ways)(state, card, done, allow)
    return tuple(_option(state, move, len(done), numbered) for move in ways)


def _ways(
    state: State, card: Card, done: tuple[Step, ...], allow: Callable[[Move], object]
) -> Iterator[Move]:
    """Yields one complete move for each choice that can follow `done`."""
    begun: set[Step] = set()
    for move in playable_moves(state, card):
        if done and (move.kind is not SPLIT or move.steps[:1] != done):
            continue
        is_first_part = move.kind is SPLIT and not done
        if not (is_first_part and move.steps[0] in begun) and allow(move):
            begun.update(move.steps[:1] if is_first_part else ())
            yield move


def _ways_by_parts(
    state: State, card: Card, done: tuple[Step, ...], allow: Callable[[Move], object]
) -> Iterator[Move]:
    """Works like `_ways` for a split under any-split, which has too many orders to list."""
    whole = () if done else legal_moves(state, card)
    yield from (move for move in whole if move.kind is not SPLIT and allow(move))
    if not state.is_over:
        yield from splits_after(state._board, state._turn.cards[card], done, allow)


def _option(
    state: State, move: Move, part: int, numbered: Callable[[list[Event]], Sequence[Event]]
) -> NextStep:
    """Returns the `NextStep` for the step of `move` at index `part`."""
    completes = part + 1 >= len(move.steps)
    board, earlier = state._board, 0
    told: list[Event] = []
    for hop in (hops_of(state, move) or ())[: part + 1] if move.kind is SPLIT else ():
        earlier = len(told)
        told += hop_events(board, hop)
        board = play_hop(board, hop)
    return NextStep(
        step=move.steps[part] if move.steps else None,
        state=apply(state, move) if completes else make_state(board, state._turn, state._saved),
        move=move if completes else None,
        card=move.card,
        kind=move.kind,
        saved=move.saved,
        events=tuple(numbered(list(events(state, move)) if completes else told)[earlier:]),
    )
