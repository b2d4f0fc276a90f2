"""Lists the boards that an engine could return if it decided one of our rulings the other way.

A ruling is our decision on a point that the printed rules leave open. The code here works on the
core's bitboards, where a hop is one pawn's movement together with its slide and bumps.
"""

from collections.abc import Iterator
from itertools import permutations

from sorry_rules.conformance.boards import Pawns, arranged
from sorry_rules.conformance.traits.moves import hops_meet
from sorry_rules.core.bitboard import SPOTS, Spot, pawns_in, squares_of
from sorry_rules.core.board import START
from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.colors import COLORS
from sorry_rules.core.hops import NO_PATH, Hop, play_hop, resting_on
from sorry_rules.core.move import SWITCH
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, hops_of
from sorry_rules.core.splits import shares
from sorry_rules.core.state import State, powers_in


def other_rulings(state: State, card: Card) -> dict[Pawns, str]:
    """Maps each board that another ruling would allow to the id of that ruling."""
    boards: list[tuple[int, str]] = []
    if powers_in(state, card).split:
        boards += ((board, "split-order") for board in _splits(state, card))
    if powers_in(state, card).switch:
        boards += ((board, "switch-slide") for board in _switches(state, card))
    if state.saved(state.turn):
        sorries = legal_moves(state, SORRY)
        boards += ((apply(state, m)._board, "keep-sorry") for m in sorries if m.steps)
    return {
        arranged({color: list(squares_of(board, color)) for color in COLORS}): rule
        for board, rule in boards
    }


def _drop(board: int, spot: Spot, sweeps: int) -> int:
    """Returns the board with a pawn from Start put on `spot`, and those on `sweeps` bumped."""
    hop = Hop(SPOTS[spot.color][START], NO_PATH, resting_on(spot))
    hop.sweeps = sweeps
    return play_hop(board, hop)


def _splits(state: State, card: Card) -> Iterator[int]:
    """Yields the boards of splits whose parts interact, for each choice of who is bumped."""
    table, board = state._turn.cards[card], state._board
    pawns = pawns_in(board, table.splitters)
    for one, other in [*permutations(pawns, 2), *((pawn, pawn) for pawn in pawns)]:
        for a, b in shares(table, one, other):
            if not (a and b and (board - one.one) & other.mask and hops_meet(a, b)):
                continue
            lifted = board
            for spot in (one, other):
                lifted += SPOTS[spot.color][START].one - spot.one
            if lifted & (a.landing.blocker | b.landing.blocker):  # own-square, by a third pawn
                continue
            first = _drop(lifted, a.landing.end, a.landing.sweeps)
            if a.landing.slide or one.color is not other.color:
                if a.landing.sweeps & other.mask:  # the second pawn is bumped before it moves
                    yield first
                if a.landing.sweeps & (other.mask | b.landing.target.mask | b.landing.end.mask):
                    yield _drop(lifted, a.landing.end, a.landing.sweeps | b.landing.sweeps)
            if a.landing.end.square != b.landing.end.square:
                yield _drop(first, b.landing.end, b.landing.sweeps & ~a.landing.end.mask)


def _switches(state: State, card: Card) -> Iterator[int]:
    """Yields the boards of switches in which the other pawn also slides, or survives our slide."""
    for move in legal_moves(state, card):
        if move.kind is not SWITCH:
            continue
        set_down, mover, *_ = hops_of(state, move) or ()
        put = set_down.landing.end
        slid = play_hop(play_hop(state._board, set_down), mover)
        if mover.landing.sweeps & put.mask:
            if put.square != mover.landing.end.square:
                yield _drop(slid, put, 0)
        elif not state.rules.both_slide:
            yield play_hop(slid, Hop(put, NO_PATH, state._turn.switching[put.color][put.square]))
