"""Checks a single move and breaks it into hops, using the same tables and tests as `listing`."""

from sorry_rules.core.cards import ELEVEN, SEVEN
from sorry_rules.core.move import KEEP, SPLIT, STEP, SWITCH, Move, Step, read_move
from sorry_rules.core.moves.listing import forced_moves, forcing_move
from sorry_rules.core.moves.sorries import sorry_bumps, sorry_hop
from sorry_rules.core.moves.splits import find_split, play_split
from sorry_rules.core.moves.switches import barrier_to_switch, switch_hops
from sorry_rules.core.state import State, read_state
from sorry_rules.core.tables.bitboard import SPOTS
from sorry_rules.core.tables.hops import Hop
from sorry_rules.core.tables.turns import Turn


def hops_of(state: State, move: Move) -> tuple[Hop, ...] | None:
    """Returns the hops that make up `move`, in order, or None if the move is illegal.

    A legal pass or keep returns an empty tuple.
    """
    if type(state) is not State:
        read_state(state)
    if type(move) is not Move:
        read_move(move)
    turn, board, card, kind = state._turn, state._board, move.card, move.kind
    if move.player is not turn.player or turn.winners:
        return None
    if not move.saved:
        table = turn.tables.drawn[card]
    elif kind is STEP and state._saved[turn.seat]:
        table = turn.tables.saved[card]
    else:
        return None
    if kind is STEP:
        step = move.steps[0]
        source = SPOTS[step.color][step.source]
        for hop in table.hops.get(source, ()):
            if hop.step.target == step.target:
                if table.bump_first and sorry_bumps(turn, board, table):
                    break
                return (hop,) if board & source.mask and not board & hop.blocker else None
        bump = sorry_hop(turn, board, step) if step.color in table.sorries else None
        return (bump,) if bump and not board & bump.blocker else None
    if kind is table.no_move.kind:
        return () if kind is KEEP or not forcing_move(turn, board, card) else None
    if kind is SPLIT and card is SEVEN:
        return _split_hops(turn, board, move.steps)
    if kind is SWITCH and card is ELEVEN:
        # Whether there is a forward 11 matters only to partner-switch, and only when no opponent is
        # on the track.
        can_count = not board & turn.opponents_track and bool(forced_moves(turn, board, table))
        hops = switch_hops(turn, board, move.steps[0], can_count)
        return hops if hops and not barrier_to_switch(board, hops) else None
    return None


def _split_hops(turn: Turn, board: int, steps: tuple[Step, ...]) -> tuple[Hop, ...] | None:
    if len(steps) > turn.book.most_parts:
        return None
    for step in steps:
        if step.color not in turn.team:
            return None
    hops = find_split(turn, steps)
    return hops if hops and play_split(board, hops) else None
