"""Splitting a 7 among any number of pawns (any-split).

Eight pawns have thousands of splits, in hundreds of thousands of orders. So a split is built a part
at a time, and of the orders that reach the same point only the first is followed further.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sorry_rules.core.cards import SEVEN
from sorry_rules.core.move import Move, Step, make_split
from sorry_rules.core.moves.splits import SEVEN_STEPS, still_waiting
from sorry_rules.core.tables.bitboard import spots_in
from sorry_rules.core.tables.hops import play_hop
from sorry_rules.core.tables.turns import Turn


class Begun(NamedTuple):
    """A split of which some parts have been played. It is whole when no step is `left`."""

    board: int
    waiting: int  # the pawns that can still take a part
    left: int = SEVEN_STEPS
    steps: tuple[Step, ...] = ()


def next_parts(turn: Turn, split: Begun) -> Iterator[Begun]:
    """`split` with one more legal part, in each way. Some may never become whole."""
    board, waiting, left, steps = split
    for pawn in spots_in(waiting):
        for count, hop in enumerate(turn.book.parts[pawn][:left], 1):
            if hop and not board & hop.blocker:
                after = play_hop(board, hop)
                yield Begun(after, still_waiting(waiting, hop), left - count, (*steps, hop.step))


def completions(turn: Turn, split: Begun, seen: set[object]) -> Iterator[Begun]:
    """The whole splits that go on from `split`: one for each set of parts and board at the end."""
    # The tables hold one object for each step, so its id names it, and is quick to sort and hash.
    point = split.board, split.left, *sorted(map(id, split.steps))
    if point in seen:
        return
    seen.add(point)
    if not split.left:
        yield split
        return
    for longer in next_parts(turn, split):
        yield from completions(turn, longer, seen)


def any_splits(turn: Turn, board: int, splitters: int) -> Iterator[Move]:
    """The splits to list: the same parts in several orders only where they end differently."""
    for whole in completions(turn, Begun(board, splitters), set()):
        yield make_split(turn.player, whole.steps)


def splits_after(
    turn: Turn, board: int, done: Sequence[Step], allow: Callable[[Move], object]
) -> list[Move]:
    """For each part that can follow `done`, a split that `allow` accepts and that goes on so.

    Under overshoot a part that goes Home may use any of several counts. So one part can both end
    a split and lead on to more, and then there is a split for each.
    """
    splits = [Begun(board, board & turn.tables.drawn[SEVEN].splitters)]
    for step in done:
        splits = [n for each in splits for n in next_parts(turn, each) if n.steps[-1] == step]
    found: dict[tuple[Step, bool], Move] = {}
    for longer in (n for each in splits for n in next_parts(turn, each)):
        moves = (make_split(turn.player, whole.steps) for whole in completions(turn, longer, set()))
        choice = longer.steps[-1], longer.left == 0
        if choice not in found and (move := next(filter(allow, moves), None)):
            found[choice] = move
    return list(found.values())
