"""Splitting a 7 (seven-split, split-order): checking a split, and listing those of two pawns."""

from collections.abc import Iterator, Sequence

from sorry_rules.core.board import HOME
from sorry_rules.core.move import Move, Step, make_split
from sorry_rules.core.tables.bitboard import SPOTS, Spot, spots_in
from sorry_rules.core.tables.hops import CountedHop, play_hop
from sorry_rules.core.tables.turns import Turn

SEVEN_STEPS = 7


def find_split(
    turn: Turn, steps: Sequence[Step], left: int = SEVEN_STEPS
) -> tuple[CountedHop, ...]:
    """The hops by which `steps` use up exactly the steps that are `left`. Empty if they cannot."""
    step, rest = steps[0], steps[1:]
    parts = turn.book.parts[SPOTS[step.color][step.source]]
    if not rest:
        last = parts[left - 1]
        return (last,) if last and last.step.target == step.target else ()
    # Under overshoot, several counts can lead to Home.
    for count, hop in enumerate(parts[: left - 1], 1):
        if not hop or hop.step.target != step.target:
            continue
        if others := find_split(turn, rest, left - count):
            return hop, *others
    return ()


def still_waiting(waiting: int, hop: CountedHop) -> int:
    """Of the pawns that could take a part, those that still can: not `hop`'s, nor any it bumps."""
    return waiting - hop.source.one - (waiting & hop.sweeps)


def play_split(board: int, hops: Sequence[CountedHop]) -> int | None:
    """The board after all the parts, each played to its end. None if this order is not legal."""
    waiting = board
    for hop in hops:
        if board & hop.blocker or not waiting & hop.source.mask:
            return None
        board, waiting = play_hop(board, hop), still_waiting(waiting, hop)
    return board


def shares(
    turn: Turn, one: Spot, other: Spot
) -> Iterator[tuple[CountedHop | None, CountedHop | None]]:
    """The ways for two pawns to share the seven steps: 1 and 6, up to 6 and 1."""
    parts = turn.book.parts
    return zip(parts[one], parts[other][::-1])  # noqa: B905 (both have six, and the check is slow)


def splits_in_two(turn: Turn, board: int, splitters: int) -> list[Move]:
    """The splits to list: both orders of one only where they end differently."""
    moves: list[Move] = []
    player = turn.player
    pawns = spots_in(splitters)
    for index, one in enumerate(pawns):
        # Two pawns on one spot are two in Start, under any-start. They can share the 7 too.
        has_twin = (board & one.mask) > one.one
        partners = pawns[index:] if has_twin else pawns[index + 1 :]
        for other in partners:
            seen_home = False
            for a, b in shares(turn, one, other):
                if not (a and b):
                    continue
                if one is other and len(a.path) > len(b.path):  # the same split, turned round
                    break
                if a.step.target is HOME and b.step.target is HOME:
                    if seen_home:  # overshoot: several shares are the same two steps
                        continue
                    seen_home = True
                if a.touches & b.touches:
                    forward, turned = play_split(board, (a, b)), play_split(board, (b, a))
                    if forward:
                        moves.append(make_split(player, (a.step, b.step)))
                    if turned and turned != forward:
                        moves.append(make_split(player, (b.step, a.step)))
                # Parts that do not meet can be judged apart, and end alike in either order.
                elif not (board & a.blocker or board & b.blocker):
                    moves.append(make_split(player, (a.step, b.step)))
    return moves
