"""Checks a single move against the tables, and plays it."""

from sorry_rules.core.arguments import read_between
from sorry_rules.core.cards import SORRY, CardLike
from sorry_rules.core.hops import Hop, play_hop
from sorry_rules.core.move import KEEP, SPLIT, STEP, SWITCH, Move, Step, read_move
from sorry_rules.core.moves import (
    against_drawing_again,
    barrier_to_switch,
    forcing_move,
    hops_of_switch,
    legal_moves,
    sorry_bumps,
    sorry_hop,
)
from sorry_rules.core.reason import Reason, refusal
from sorry_rules.core.splits import find_split, play_split
from sorry_rules.core.state import Saved, State, make_state, read_state
from sorry_rules.core.tables import CardTable, Turn, counted_hop_of
from sorry_rules.core.why_illegal import explain

MAX_PERFT_DEPTH = 12


def hops_of(state: State, move: Move) -> tuple[Hop, ...] | None:
    """Returns the hops that make up `move`, in order, or None if the move is illegal.

    A legal pass or keep returns an empty tuple.
    """
    turn, board, kind = state._turn, state._board, move.kind
    table = turn.cards[move.card]
    if move.player is not turn.player or turn.winners:
        return None
    if move.saved:
        if kind is not STEP or move.card is SORRY or not state._saved[turn.seat]:
            return None
        table = turn.saved_cards[move.card]
    if kind is STEP:
        step = move.steps[0]
        hop: Hop | None = counted_hop_of(table, step) if table.reaches else None
        if table.powers.sorry and (
            not hop or (turn.rules.bump_first and sorry_bumps(turn, board, table))
        ):
            hop = sorry_hop(turn, board, step)
        return (hop,) if hop and board & hop.source.mask and not board & hop.blocker else None
    if kind is table.no_move.kind:
        return () if kind is KEEP or not forcing_move(turn, board, table) else None
    if kind is SPLIT and table.powers.split:
        return _split_hops(turn, board, table, move.steps)
    if kind is SWITCH and table.powers.switch:
        hops = hops_of_switch(turn, board, table, move.steps[0])
        return None if not hops or barrier_to_switch(board, hops) else hops
    return None


def _split_hops(
    turn: Turn, board: int, table: CardTable, steps: tuple[Step, ...]
) -> tuple[Hop, ...] | None:
    if len(steps) > 2 and not turn.rules.any_split:
        return None
    for step in steps:
        if step.color not in turn.team:
            return None
    hops = find_split(table, steps)
    return hops if hops and play_split(board, hops) else None


def apply(state: State, move: Move) -> State:
    """Returns the position after `move`.

    Raises `IllegalMoveError` if the move breaks a rule.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=21 yellow=26 rules=modern")
    >>> print(apply(state, parse_move(state, "3:21-24")))
    red=start,start,28 yellow=start,start,start turn=yellow rules=modern
    """
    if type(state) is not State:
        read_state(state)
    if type(move) is not Move:
        read_move(move)
    turn, board, saved = state._turn, state._board, state._saved
    table = turn.cards[move.card]
    if quiet := table.quiet.get(id(move)):  # a short cut for most moves from `legal_moves`
        pawn, others, shift, _ = quiet
        if board & pawn and not board & others:
            return make_state(board + shift, table.next_turn, saved)
    hops = hops_of(state, move)
    if hops is None:
        raise refusal(state, move, explain(state, move))
    for hop in hops:
        board = play_hop(board, hop) if board & hop.sweeps else board + hop.shift
    if move.saved or move.kind is KEEP:
        saved = _add_saved(saved, turn.seat, -1 if move.saved else 1)
    if hops and board & turn.homes == turn.all_home:  # game-over
        turn = turn.won_by(turn.team)
    elif not table.powers.again or against_drawing_again(turn.rules, move.kind, move.saved):
        turn = turn.following
    return make_state(board, turn, saved)


def _add_saved(saved: Saved, seat: int, change: int) -> Saved:
    return (*saved[:seat], saved[seat] + change, *saved[seat + 1 :])


def is_legal(state: State, move: Move) -> bool:
    """Returns whether `apply` accepts `move`.

    This is true for every move in `legal_moves`, and for any other legal order of a listed split.
    """
    return hops_of(read_state(state), read_move(move)) is not None


def why_illegal(state: State, move: Move) -> Reason | None:
    """Returns a `Reason` that names the rule that `move` breaks, or `None` if it is legal.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=20,25 yellow=start")
    >>> print(why_illegal(state, parse_move(state, "5:20-25")))
    own-square: Red already has a pawn on 25.
    """
    return None if is_legal(state, move) else explain(state, move)


def outcomes(state: State, card: CardLike) -> tuple[State, ...]:
    """Returns the distinct positions that `card` can lead to, in the order of `legal_moves`."""
    return tuple(dict.fromkeys([apply(state, move) for move in legal_moves(state, card)]))


def perft(state: State, depth: int) -> int:
    """Returns the number of ways to play `depth` cards from `state`.

    At each level, every distinct outcome of each card is counted once. As with perft
    in chess, two engines that agree on this number very likely agree on every move along the way.
    Raises `SorryError` unless `depth` is from 0 to 12.

    >>> from sorry_rules import initial_state
    >>> perft(initial_state(2, rules="classic"), 2)
    122
    """
    return _perft(read_state(state), read_between(depth, "depth", 0, MAX_PERFT_DEPTH))


def _perft(state: State, depth: int) -> int:
    if depth == 0:
        return 1
    return sum(
        _perft(after, depth - 1) for card in state.rules.cards for after in outcomes(state, card)
    )
