"""Playing a move, or saying why it cannot be played."""

from collections.abc import Iterable

from sorry_rules.core.arguments import read_between
from sorry_rules.core.cards import CARDS, TWO, CardLike
from sorry_rules.core.move import KEEP, PASS, Move
from sorry_rules.core.moves.legality import legs_of
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.why_illegal import Reason, explain, refusal
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import Saved, State, make_state, read_state
from sorry_rules.core.tables.landings import land

MAX_PERFT_DEPTH = 12


def apply(state: State, move: Move) -> State:
    """The position after `move`. Raises `IllegalMoveError` if it breaks a rule.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=21 yellow=26 rules=modern")
    >>> print(apply(state, parse_move(state, "3:21-24")))
    red=start,start,28 yellow=start,start,start turn=yellow rules=modern
    """
    legs = legs_of(state, move)
    if legs is None:
        raise refusal(state, move, explain(state, move))
    turn, board, saved = state._turn, state._board, state._saved
    for source, _, landing in legs:
        board = land(board, source, landing)
    if move.saved:
        saved = _add_saved(saved, turn.seat, -1)
    elif move.kind is KEEP:
        saved = _add_saved(saved, turn.seat, 1)
    if board & turn.homes == turn.all_home:  # game-over
        turn = turn.won_by(turn.team)
    elif not (move.card is TWO and _two_draws_again(turn.rules, move)):
        turn = turn.following
    return make_state(board, turn, saved)


def _two_draws_again(rules: Rules, move: Move) -> bool:
    """draw-again, unless the 2 gave way to a saved card or was discarded from a hand."""
    return not (rules.no_redraw or move.saved or (rules.hand and move.kind is PASS))


def _add_saved(saved: Saved, seat: int, change: int) -> Saved:
    return (*saved[:seat], saved[seat] + change, *saved[seat + 1 :])


def is_legal(state: State, move: Move) -> bool:
    """Whether `apply` accepts `move`: a listed move, or the other legal order of a split."""
    return legs_of(state, move) is not None


def why_illegal(state: State, move: Move) -> Reason | None:
    """The rule that `move` breaks, or None if it is legal.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=20,25 yellow=start")
    >>> print(why_illegal(state, parse_move(state, "5:20-25")))
    own-square: Red already has a pawn on 25.
    """
    return None if is_legal(state, move) else explain(state, move)


def outcomes(state: State, card: CardLike) -> tuple[State, ...]:
    """The distinct positions that `card` can lead to, in the order of `legal_moves`."""
    return tuple(dict.fromkeys([apply(state, move) for move in legal_moves(state, card)]))


def by_outcome(state: State, moves: Iterable[Move]) -> dict[State, list[Move]]:
    """Legal `moves`, grouped by the position that they lead to."""
    ways: dict[State, list[Move]] = {}
    for move in moves:
        ways.setdefault(apply(state, move), []).append(move)
    return ways


def perft(state: State, depth: int) -> int:
    """The number of ways to play `depth` cards, counting each outcome of each card once.

    Two engines that agree on it very likely agree on every move on the way.

    >>> from sorry_rules import initial_state
    >>> perft(initial_state(2, rules="classic"), 2)
    122
    """
    return _perft(read_state(state), read_between(depth, "depth", 0, MAX_PERFT_DEPTH))


def _perft(state: State, depth: int) -> int:
    if depth == 0:
        return 1
    return sum(_perft(after, depth - 1) for card in CARDS for after in outcomes(state, card))
