"""Splits a 7 among any number of pawns (any-split).

Eight pawns can have thousands of splits, in hundreds of thousands of orders. A split is therefore
built one part at a time. When several orders of the same parts reach the same board, only the first
is explored further.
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
    """A partly played split. It is complete when `left`, the number of unused steps, is 0."""

    board: int
    waiting: int  # the pawns that can still take a part
    left: int = SEVEN_STEPS
    steps: tuple[Step, ...] = ()


def next_parts(turn: Turn, split: Begun) -> Iterator[Begun]:
    """Yields each way to extend `split` by one legal part. Some may be dead ends."""
    board, waiting, left, steps = split
    for pawn in spots_in(waiting):
        for count, hop in enumerate(turn.book.parts[pawn][:left], 1):
            if hop and not board & hop.blocker:
                after = play_hop(board, hop)
                yield Begun(after, still_waiting(waiting, hop), left - count, (*steps, hop.step))


def completions(turn: Turn, split: Begun, seen: set[object]) -> Iterator[Begun]:
    """Yields the complete splits that extend `split`, one per set of parts and final board."""
    # The tables hold a single object for each step, so its `id` identifies it and is fast to sort
    # and hash.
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
    """Yields the legal splits, repeating the same parts only in orders that end differently."""
    for whole in completions(turn, Begun(board, splitters), set()):
        yield make_split(turn.player, whole.steps)


def splits_after(
    turn: Turn, board: int, done: Sequence[Step], allow: Callable[[Move], object]
) -> list[Move]:
    """Returns one example split for each part that can follow the steps `done`.

    Only splits that `allow` accepts are returned. Under overshoot, a part that reaches Home may use
    any of several counts. The same part can then either finish the split or be followed by more,
    and a split is returned for each case.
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
