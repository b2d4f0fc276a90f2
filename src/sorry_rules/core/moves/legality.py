"""Checking one move, with the tables and tests that list moves, and breaking it into legs."""

from sorry_rules.core.board import START
from sorry_rules.core.cards import ELEVEN, SEVEN
from sorry_rules.core.move import SPLIT, STEP, SWITCH, Move, Step, read_move
from sorry_rules.core.moves.listing import legal_moves, sorry_targets, switchable
from sorry_rules.core.moves.splits import are_two_pawns, find_split, play_split
from sorry_rules.core.state import State, read_state
from sorry_rules.core.tables.bitboard import ON_SQUARE, SPOT_AT, SPOTS
from sorry_rules.core.tables.landings import Leg, set_down
from sorry_rules.core.tables.turns import Turn


def legs_of(state: State, move: Move) -> tuple[Leg, ...] | None:
    """What the pawns do in `move`, in order, or None if it is not legal."""
    if type(state) is not State:
        read_state(state)
    if type(move) is not Move:
        read_move(move)
    turn, board, card, kind = state._turn, state._board, move.card, move.kind
    if move.player is not turn.player or turn.winners:
        return None
    if kind is STEP:
        if not move.saved:
            table = turn.tables.drawn[card]
        elif state._saved[turn.seat]:
            table = turn.tables.saved[card]
        else:
            return None
        step = move.steps[0]
        color, target = step.color, step.target
        source = SPOTS[color][step.source]
        for reach in table.reaches:
            hop = reach.hops.get(source)
            if hop and hop.step.target == target:
                if board & source.mask and not board & hop.landing.blocker:
                    return ((source, hop.path, hop.landing),)
                return None
        if color in table.sorries and _is_sorry_bump(turn, board, step):
            return ((source, (target,), turn.tables.landings[color][target]),)
        return None
    if move.saved:
        return None
    if kind is SPLIT:
        return _split_legs(turn, board, *move.steps) if card is SEVEN else None
    if kind is SWITCH:
        return _switch_legs(turn, board, move.steps[0]) if card is ELEVEN else None
    return () if legal_moves(state, card)[-1].kind is kind else None


def _is_sorry_bump(turn: Turn, board: int, step: Step) -> bool:
    """Whether a step of one of the player's colours takes a place as Sorry! may."""
    targets = sorry_targets(turn, board, step.color)
    return step.source is START and bool(targets & ON_SQUARE.get(step.target, 0))


def _split_legs(turn: Turn, board: int, first: Step, second: Step) -> tuple[Leg, ...] | None:
    hops = (
        first.color in turn.team and second.color in turn.team and find_split(turn, first, second)
    )
    if not hops:
        return None
    a, b = hops
    if are_two_pawns(board, a.source, b.source) and play_split(board, a, b):
        return (a.source, a.path, a.landing), (b.source, b.path, b.landing)
    return None


def _switch_legs(turn: Turn, board: int, step: Step) -> tuple[Leg, ...] | None:
    movers, others = switchable(turn, board)
    source = SPOTS[step.color][step.source]
    others &= ON_SQUARE.get(step.target, 0)
    if not (movers & source.mask and others):
        return None
    other = SPOT_AT[others.bit_length()]
    put = SPOTS[other.color][step.source]
    landings = turn.tables.landings
    landing = landings[step.color][step.target]
    # switch-slide: the other pawn is set down first, so that the player's slide can sweep it off.
    legs = (other, (), set_down(put)), (source, (), landing)
    if turn.rules.both_slide and not landing.sweeps & put.mask:
        return *legs, (put, (), landings[other.color][step.source])
    return legs
