"""Building a move one step at a time, for interfaces that work by clicks."""

from collections.abc import Iterable

import attrs

from sorry_rules.core.cards import Card, CardLike
from sorry_rules.core.move import SPLIT, Move, MoveKind, Step, make_split, read_steps
from sorry_rules.core.moves.legality import hops_of
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply, is_legal
from sorry_rules.core.state import State, make_state
from sorry_rules.core.tables.hops import play_hop
from sorry_rules.core.value import Value


@attrs.frozen(kw_only=True)
class NextStep(Value):
    """One thing that the player can do next.

    `step` is None for a pass or a keep. `state` is the board after it. `move` is the move that
    it completes, or None for the first part of a split. `card`, `kind` and `saved` are as in
    `Move`, and tell apart choices that have the same squares: an 11 onto a pawn may bump it or
    switch with it.
    """

    step: Step | None
    state: State
    move: Move | None
    card: Card
    kind: MoveKind
    saved: bool


def playable_moves(state: State, card: CardLike) -> tuple[Move, ...]:
    """The listed moves, and then the legal orders of splits that are not listed."""
    listed = legal_moves(state, card)
    turned = (make_split(m.player, m.steps[1], m.steps[0]) for m in listed if m.kind is SPLIT)
    return tuple(dict.fromkeys([*listed, *(move for move in turned if is_legal(state, move))]))


def next_steps(state: State, card: CardLike, done: Iterable[Step] = ()) -> tuple[NextStep, ...]:
    """What can come next after the steps `done`, in both orders of a split, with no dead ends.

    `state` is always the position before the move. The answer is empty if no legal move goes on
    from `done`.

    >>> from sorry_rules import parse_state
    >>> state = parse_state("red=40,safe5 yellow=start")
    >>> [f"{option.step} {option.move}" for option in next_steps(state, 7)]
    ['40-47 7:40-47', '40-46 None', 'safe5-home None']
    >>> print(next_steps(state, 7, [Step("red", "safe5", "home")])[0].move)
    7:safe5-home,40-46
    """
    done = read_steps(done, "done")
    options = []
    begun: set[Step] = set()
    for move in playable_moves(state, card):
        if done and (move.kind is not SPLIT or move.steps[:1] != done):
            continue
        if done or move.kind is not SPLIT:
            last = move.steps[-1] if move.steps else None
            options.append(_option(move, last, apply(state, move), completes=True))
        elif (first := move.steps[0]) not in begun:
            begun.add(first)
            options.append(_option(move, first, _first_part_played(state, move), completes=False))
    return tuple(options)


def _option(move: Move, step: Step | None, after: State, *, completes: bool) -> NextStep:
    whole = move if completes else None
    return NextStep(
        step=step, state=after, move=whole, card=move.card, kind=move.kind, saved=move.saved
    )


def _first_part_played(state: State, split: Move) -> State:
    first, *_ = hops_of(state, split) or ()
    return make_state(play_hop(state._board, first), state._turn, state._saved)
