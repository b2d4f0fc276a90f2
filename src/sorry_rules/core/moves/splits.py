"""Checks splits of a 7, and lists the splits between two pawns (seven-split, split-order)."""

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
    """Returns hops for `steps` whose counts add up to exactly `left`, or () if none do."""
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
        board, waiting = play_hop(board, hop), still_waiting(waiting, hop)
    return board


def shares(
    turn: Turn, one: Spot, other: Spot
) -> Iterator[tuple[CountedHop | None, CountedHop | None]]:
    """Returns the pairs of hops that divide a 7 between two pawns, from 1 + 6 to 6 + 1."""
    parts = turn.book.parts
    return zip(parts[one], parts[other][::-1])  # noqa: B905 (both have six, and the check is slow)


def splits_in_two(turn: Turn, board: int, splitters: int) -> list[Move]:
    """Returns the legal two-pawn splits, listing both orders only if they end differently."""
    moves: list[Move] = []
    player = turn.player
    pawns = spots_in(splitters)
    for index, one in enumerate(pawns):
        # Under any-start, two pawns in Start have the same spot and can also share the 7.
        has_twin = (board & one.mask) > one.one
        partners = pawns[index:] if has_twin else pawns[index + 1 :]
        for other in partners:
            seen_home = False
            for a, b in shares(turn, one, other):
                if not (a and b):
                    continue
                if one is other and len(a.path) > len(b.path):  # the same split, reversed
                    break
                if a.step.target is HOME and b.step.target is HOME:
                    if seen_home:  # overshoot: several divisions yield the same two steps
                        continue
                    seen_home = True
                if a.touches & b.touches:
                    forward, turned = play_split(board, (a, b)), play_split(board, (b, a))
                    if forward:
                        moves.append(make_split(player, (a.step, b.step)))
                    if turned and turned != forward:
                        moves.append(make_split(player, (b.step, a.step)))
                # Parts that do not interact can be checked separately, and their order is
                # irrelevant.
                elif not (board & a.blocker or board & b.blocker):
                    moves.append(make_split(player, (a.step, b.step)))
    return moves
