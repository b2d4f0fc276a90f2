"""Building a move one step at a time, for interfaces that work by clicks."""

from collections.abc import Iterable, Iterator

import attrs

from sorry_rules.core.cards import SEVEN, Card, CardLike, read_card
from sorry_rules.core.move import SPLIT, Move, MoveKind, Step, make_split, read_steps
from sorry_rules.core.moves.any_split import parts_after
from sorry_rules.core.moves.legality import hops_of
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply, is_legal
from sorry_rules.core.state import State, make_state, read_state
from sorry_rules.core.tables.hops import play_hop
from sorry_rules.core.value import Value


@attrs.frozen(kw_only=True)
class NextStep(Value):
    """One thing that the player can do next.

    `step` is None for a pass or a keep. `state` is the board after it. `move` is the move that it
    completes, or None for a part of a split that more parts must follow. `card`, `kind` and `saved`
    are as in `Move`, and tell apart choices that have the same squares: an 11 onto a pawn may bump
    it or switch with it.
    """

    step: Step | None
    state: State
    move: Move | None
    card: Card
    kind: MoveKind
    saved: bool


def playable_moves(state: State, card: CardLike) -> tuple[Move, ...]:
    """The listed moves, and then each listed split turned round, where that is legal too.

    That is every legal move, but for the further orders of three parts or more (any-split).
    """
    listed = legal_moves(state, card)
    turned = (make_split(m.player, m.steps[::-1]) for m in listed if m.kind is SPLIT)
    return tuple(dict.fromkeys([*listed, *(move for move in turned if is_legal(state, move))]))


def next_steps(state: State, card: CardLike, done: Iterable[Step] = ()) -> tuple[NextStep, ...]:
    """What can come next after the steps `done`, in any order of a split, with no dead ends.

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
    if read_state(state).rules.any_split and read_card(card) is SEVEN:
        return tuple(_any_split_options(state, done))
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


def _any_split_options(state: State, done: tuple[Step, ...]) -> Iterator[NextStep]:
    """The same for a 7 under any-split, where the orders are too many to go through."""
    for move in () if done else legal_moves(state, SEVEN):
        if move.kind is not SPLIT:
            last = move.steps[-1] if move.steps else None
            yield _option(move, last, apply(state, move), completes=True)
    for split in () if state.is_over else parts_after(state._turn, state._board, done):
        move = make_split(state.turn, split.steps)
        midway = make_state(split.board, state._turn, state._saved)
        after = midway if split.left else apply(state, move)
        yield _option(move, split.steps[-1], after, completes=not split.left)


def _option(move: Move, step: Step | None, after: State, *, completes: bool) -> NextStep:
    whole = move if completes else None
    return NextStep(
        step=step, state=after, move=whole, card=move.card, kind=move.kind, saved=move.saved
    )


def _first_part_played(state: State, split: Move) -> State:
    first, *_ = hops_of(state, split) or ()
    return make_state(play_hop(state._board, first), state._turn, state._saved)
