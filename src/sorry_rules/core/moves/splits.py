"""Splitting a 7 between two pawns (seven-split, split-order)."""

from collections.abc import Iterator

from sorry_rules.core.board import HOME
from sorry_rules.core.move import Move, Step, make_split
from sorry_rules.core.tables.bitboard import SPOTS, Spot, spots_in
from sorry_rules.core.tables.hops import CountedHop, play_hop
from sorry_rules.core.tables.turns import Turn


def are_two_pawns(board: int, one: Spot, other: Spot) -> bool:
    """Whether two different pawns stand on these spots, which may both be Start."""
    return bool(board & one.mask and (board - one.one) & other.mask)


def is_swept_off(first: CountedHop, second: CountedHop) -> bool:
    """Whether the first part sends the second part's pawn to Start."""
    return bool(first.landing.sweeps & second.source.mask)


def play_split(board: int, first: CountedHop, second: CountedHop) -> int | None:
    """The board after both parts, each played to its end. None if this order is not legal."""
    if board & first.blocker or is_swept_off(first, second):
        return None
    board = play_hop(board, first)
    if board & second.blocker:
        return None
    return play_hop(board, second)


def shares(
    turn: Turn, one: Spot, other: Spot
) -> Iterator[tuple[CountedHop | None, CountedHop | None]]:
    """The ways for two pawns to share the seven steps: 1 and 6, up to 6 and 1."""
    parts = turn.book.parts
    return zip(parts[one], parts[other][::-1])  # noqa: B905 (both have six, and the check is slow)


def find_split(turn: Turn, first: Step, second: Step) -> tuple[CountedHop, CountedHop] | None:
    """The hops of two steps, if they can add up to seven."""
    sources = SPOTS[first.color][first.source], SPOTS[second.color][second.source]
    for a, b in shares(turn, *sources):
        if a and b and a.step.target == first.target and b.step.target == second.target:
            return a, b
    return None


def splits(turn: Turn, board: int, splitters: int) -> list[Move]:
    """The splits to list: both orders of one only where they end differently."""
    moves: list[Move] = []
    player = turn.player
    pawns = spots_in(splitters)
    for index, one in enumerate(pawns):
        # Two pawns on one spot are two in Start, under any-start. They can share the 7 too.
        has_twin = board & one.mask > one.one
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
                    forward, turned = play_split(board, a, b), play_split(board, b, a)
                    if forward:
                        moves.append(make_split(player, a.step, b.step))
                    if turned and turned != forward:
                        moves.append(make_split(player, b.step, a.step))
                # Parts that do not meet can be judged apart, and end alike in either order.
                elif not (board & a.blocker or board & b.blocker):
                    moves.append(make_split(player, a.step, b.step))
    return moves
