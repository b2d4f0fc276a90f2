"""Moves in which an 11 switches two pawns (eleven-switch, switch-slide)."""

from sorry_rules.core.move import Move, Step
from sorry_rules.core.tables.bitboard import ON_SQUARE, ON_TRACK, SPOT_AT, SPOTS, Spot, spots_in
from sorry_rules.core.tables.hops import Hop, barrier_to, play_hop, resting_on
from sorry_rules.core.tables.landings import Way
from sorry_rules.core.tables.turns import Turn

_SWITCH, _SWITCHED = Way.SWITCH, Way.SWITCHED  # looking up an enum member is slow


def _switchable(turn: Turn, board: int, can_count: bool) -> tuple[int, int]:
    """Returns the bits of the pawns that may switch, and of those they may switch with."""
    ours, opponents = board & turn.team_track, board & turn.opponents_track
    if opponents or can_count or not turn.rules.partner_switch:
        return ours, opponents
    own = ours & ON_TRACK[turn.player]
    return own, ours - own  # partner-switch


def switches(turn: Turn, board: int, can_count: bool) -> list[Move]:
    """Returns the legal switches. `can_count` is whether the player can move forward 11."""
    movers, others = _switchable(turn, board, can_count)
    if not (movers and others):
        return []
    targets, rows = spots_in(others), turn.tables.switches
    may_be_blocked = turn.book.has_barriers[_SWITCH]
    return [
        rows[mover][other.square]
        for mover in spots_in(movers)
        for other in targets
        if not (may_be_blocked and barrier_to_switch(board, _hops(turn, mover, other)))
    ]


def forced_switches(turn: Turn, board: int) -> list[Move]:
    """Returns the switches that forbid passing an 11 (must-switch).

    A switch with a partner is never forced.
    """
    if turn.rules.must_switch and board & turn.opponents_track:
        return switches(turn, board, can_count=False)
    return []


def switch_hops(turn: Turn, board: int, step: Step, can_count: bool) -> tuple[Hop, ...] | None:
    """Returns the hops of a switch, or None if these two pawns may not switch.

    The caller must still check whether another pawn blocks it.
    """
    movers, others = _switchable(turn, board, can_count)
    mover = SPOTS[step.color][step.source]
    others &= ON_SQUARE.get(step.target, 0)
    if not (movers & mover.mask and others):
        return None
    return _hops(turn, mover, SPOT_AT[others.bit_length()])


def barrier_to_switch(board: int, hops: tuple[Hop, ...]) -> tuple[str, Spot] | None:
    """Returns what blocks the player's pawn after the two pawns change places, if any."""
    return barrier_to(play_hop(board, hops[0]), hops[1])


def _hops(turn: Turn, mover: Spot, other: Spot) -> tuple[Hop, ...]:
    """Returns a switch's hops. The other pawn goes first, so the player's slide can bump it."""
    put = SPOTS[other.color][mover.square]
    landing = turn.book.landings[_SWITCH][mover.color][other.square]
    hops = Hop(other, (), resting_on(put)), Hop(mover, (), landing, ("eleven-switch",))
    others_landing = turn.book.landings[_SWITCHED][other.color][mover.square]
    if others_landing.slide and not landing.sweeps & put.mask:
        return *hops, Hop(put, (), others_landing)
    return hops
