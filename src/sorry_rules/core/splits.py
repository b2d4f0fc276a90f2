"""Divides a card's count between pawns (seven-split, split-order and any-split)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sorry_rules.core.bitboard import SPOTS, Spot, pawns_in
from sorry_rules.core.board import HOME
from sorry_rules.core.hops import CountedHop, play_hop
from sorry_rules.core.move import Move, Step, make_split
from sorry_rules.core.tables import CardTable, Turn


def splits(turn: Turn, board: int, table: CardTable, every: bool) -> list[Move]:
    """Returns the legal splits, repeating the same parts only in orders that end differently."""
    if not turn.rules.any_split:
        return _splits_in_two(board, table)
    found = islice(_completions(table, _unplayed(board, table), set()), None if every else 1)
    by_parts = sorted((split.steps for split in found), key=len)
    return [make_split(table.player, table.card, steps) for steps in by_parts]


def find_split(table: CardTable, steps: Sequence[Step], used: int = 0) -> tuple[CountedHop, ...]:
    """Returns hops for `steps` that use up the card's count, after `used` of it, or ()."""
    step, rest, left = steps[0], steps[1:], table.whole - used
    parts = table.parts[SPOTS[step.color][step.source]]
    if not rest:
        last = parts[left - 1]
        return (last,) if last and last.step.target == step.target else ()
    # Under overshoot, several counts can lead to Home.
    for count, hop in enumerate(parts[: left - 1], 1):
        if not hop or hop.step.target != step.target:
            continue
        if others := find_split(table, rest, used + count):
            return hop, *others
    return ()


def _still_waiting(waiting: int, hop: CountedHop) -> int:
    """Returns the bits of the pawns that can still take a part after `hop`.

    That is `waiting` without the pawn that moved and any pawns that it bumped.
    """
    return waiting - hop.source.one - (waiting & hop.sweeps)


def play_split(board: int, hops: Sequence[CountedHop]) -> int | None:
    """Plays each part fully in turn. Returns the board, or None if this order is illegal."""
    waiting = board
    for hop in hops:
        if board & hop.blocker or not waiting & hop.source.mask:
            return None
        board, waiting = play_hop(board, hop), _still_waiting(waiting, hop)
    return board


def shares(
    table: CardTable, one: Spot, other: Spot
) -> Iterator[tuple[CountedHop | None, CountedHop | None]]:
    """Returns the pairs of hops that divide the count between two pawns: 1 + 6, 2 + 5 and so on."""
    return zip(table.parts[one], table.parts[other][::-1])  # noqa: B905 (the check is slow)


def _splits_in_two(board: int, table: CardTable) -> list[Move]:
    moves: list[Move] = []
    player, card = table.player, table.card
    pawns = pawns_in(board, table.splitters)
    for index, one in enumerate(pawns):
        # Under any-start, two pawns in Start have the same spot and can also share the count.
        has_twin = (board & one.mask) > one.one
        for other in pawns[index:] if has_twin else pawns[index + 1 :]:
            seen_home = False
            for a, b in shares(table, one, other):
                if not (a and b):
                    continue
                if one is other and len(a.path.squares) > len(b.path.squares):
                    break  # the rest are the same splits, reversed
                if a.step.target is HOME and b.step.target is HOME:
                    if seen_home:  # overshoot: several divisions yield the same two steps
                        continue
                    seen_home = True
                if a.touches & b.touches:
                    forward, turned = play_split(board, (a, b)), play_split(board, (b, a))
                    if forward:
                        moves.append(make_split(player, card, (a.step, b.step)))
                    if turned and turned != forward:
                        moves.append(make_split(player, card, (b.step, a.step)))
                # Parts that do not interact can be checked separately, in either order.
                elif not (board & a.blocker or board & b.blocker):
                    moves.append(make_split(player, card, (a.step, b.step)))
    return moves


# Under any-split, eight pawns can have thousands of splits, in hundreds of thousands of orders. A
# split is therefore built one part at a time. When several orders of the same parts reach the same
# board, only the first is explored further.


class _Begun(NamedTuple):
    """A partly played split. It is complete when `left`, the number of unused steps, is 0."""

    board: int
    waiting: int  # the pawns that can still take a part
    left: int
    steps: tuple[Step, ...]


def _unplayed(board: int, table: CardTable) -> _Begun:
    return _Begun(board, board & table.splitters, table.whole, ())


def _next_parts(table: CardTable, split: _Begun) -> Iterator[_Begun]:
    """Yields each way to extend `split` by one legal part. Some may be dead ends."""
    board, waiting, left, steps = split
    for pawn in pawns_in(waiting, table.splitters):
        for count, hop in enumerate(table.parts[pawn][:left], 1):
            if hop and not board & hop.blocker:
                after = play_hop(board, hop)
                yield _Begun(after, _still_waiting(waiting, hop), left - count, (*steps, hop.step))


def _completions(table: CardTable, split: _Begun, seen: set[object]) -> Iterator[_Begun]:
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
    for longer in _next_parts(table, split):
        yield from _completions(table, longer, seen)


def splits_after(
    board: int, table: CardTable, done: Sequence[Step], allow: Callable[[Move], object]
) -> list[Move]:
    """Returns one example split for each part that can follow the steps `done`, under any-split.

    Only splits that `allow` accepts are returned. Under overshoot, a part that reaches Home may use
    any of several counts. The same part can then either finish the split or be followed by more,
    and a split is returned for each case.
    """
    begun = [_unplayed(board, table)]
    for step in done:
        begun = [n for each in begun for n in _next_parts(table, each) if n.steps[-1] == step]
    found: dict[tuple[Step, bool], Move] = {}
    for longer in (n for each in begun for n in _next_parts(table, each)):
        wholes = _completions(table, longer, set())
        moves = (make_split(table.player, table.card, whole.steps) for whole in wholes)
        choice = longer.steps[-1], longer.left == 0
        if choice not in found and (move := next(filter(allow, moves), None)):
            found[choice] = move
    return list(found.values())
