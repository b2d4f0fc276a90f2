"""The public functions for playing and checking moves."""

from collections.abc import Iterable

from sorry_rules.core.arguments import read_between
from sorry_rules.core.cards import CARDS, CardLike
from sorry_rules.core.move import KEEP, Move
from sorry_rules.core.moves.legality import hops_of
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.refusals.reason import Reason, refusal
from sorry_rules.core.moves.refusals.why_illegal import explain
from sorry_rules.core.state import Saved, State, make_state, read_state
from sorry_rules.core.tables.draw_again import NextTurn
from sorry_rules.core.tables.hops import play_hop

MAX_PERFT_DEPTH = 12


def apply(state: State, move: Move) -> State:
    """Returns the position after `move`.

    Raises `IllegalMoveError` if the move breaks a rule.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=21 yellow=26 rules=modern")
    >>> print(apply(state, parse_move(state, "3:21-24")))
    red=start,start,28 yellow=start,start,start turn=yellow rules=modern
    """
    hops = hops_of(state, move)
    if hops is None:
        raise refusal(state, move, explain(state, move))
    turn, board, saved = state._turn, state._board, state._saved
    for hop in hops:
        # Most hops bump nothing, and playing those inline saves a function call.
        board = play_hop(board, hop) if board & hop.sweeps else board + hop.shift
    if move.saved:
        saved = _add_saved(saved, turn.seat, -1)
    elif move.kind is KEEP:
        saved = _add_saved(saved, turn.seat, 1)
    if hops and board & turn.homes == turn.all_home:  # game-over
        turn = turn.won_by(turn.team)
    elif not (move.card in turn.book.may_draw_again and next_turn_of(state, move).again):
        turn = turn.following
    return make_state(board, turn, saved)


def next_turn_of(state: State, move: Move) -> NextTurn:
    """Returns whether the player draws again after `move`, assuming that it does not win."""
    return state._turn.book.next_turns[move.card, move.kind, move.saved]


def _add_saved(saved: Saved, seat: int, change: int) -> Saved:
    return (*saved[:seat], saved[seat] + change, *saved[seat + 1 :])


def is_legal(state: State, move: Move) -> bool:
    """Returns whether `apply` accepts `move`.

    This is true for every move in `legal_moves`, and for any other legal order of a listed split.
    """
    return hops_of(state, move) is not None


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


def by_outcome(state: State, moves: Iterable[Move]) -> dict[State, list[Move]]:
    """Groups legal `moves` by the position that they lead to."""
    ways: dict[State, list[Move]] = {}
    for move in moves:
        ways.setdefault(apply(state, move), []).append(move)
    return ways


def perft(state: State, depth: int) -> int:
    """Returns the number of ways to play `depth` cards from `state`.

    At each level, every distinct outcome of each of the eleven cards is counted once. As with perft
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
    return sum(_perft(after, depth - 1) for card in CARDS for after in outcomes(state, card))
