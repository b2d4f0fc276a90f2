"""Lists the boards that an engine could return if it decided one of our rulings the other way.

A ruling is our decision on a point that the printed rules leave open. The code here works on the
core's bitboards, where a hop is one pawn's movement together with its slide and bumps.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

from sorry_rules.conformance.outcome import Pawns, arranged
from sorry_rules.core.board import START
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY, Card
from sorry_rules.core.colors import COLORS
from sorry_rules.core.move import SWITCH, Step
from sorry_rules.core.moves.legality import hops_of
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply
from sorry_rules.core.moves.splits import find_split, shares
from sorry_rules.core.state import State
from sorry_rules.core.tables.bitboard import SPOTS, Spot, spots_in, squares_of
from sorry_rules.core.tables.hops import Hop, play_hop
from sorry_rules.core.tables.landings import Landing, Way


def _meet(a: Hop, b: Hop) -> bool:
    """Returns whether one part of a split lands on or slides over the other's pawn at any time."""
    ours, theirs = (hop.landing.sweeps | hop.landing.blocker for hop in (a, b))
    return bool(ours & (b.source.mask | theirs) or theirs & a.source.mask)


def parts_meet(state: State, steps: tuple[Step, ...]) -> bool:
    """Returns whether a split's parts interact, so that the ruling `split-order` matters."""
    hops = find_split(state._turn, steps)
    return any(_meet(*pair) for pair in combinations(hops, 2))


def other_rulings(state: State, card: Card) -> dict[Pawns, str]:
    """Maps each board that another ruling would allow to the id of that ruling."""
    boards: list[tuple[int, str]] = []
    if card is SEVEN:
        boards += ((board, "split-order") for board in _splits(state))
    if card is ELEVEN:
        boards += ((board, "switch-slide") for board in _switches(state))
    if state.saved(state.turn):
        sorries = legal_moves(state, SORRY)
        boards += ((apply(state, m)._board, "keep-sorry") for m in sorries if m.steps)
    return {
        arranged({color: list(squares_of(board, color)) for color in COLORS}): rule
        for board, rule in boards
    }


def _drop(board: int, spot: Spot, sweeps: int) -> int:
    """Returns the board with a pawn from Start put on `spot`, and those on `sweeps` bumped."""
    landing = Landing(spot, spot, sweeps=sweeps)
    return play_hop(board, Hop(SPOTS[spot.color][START], (), landing))


def _splits(state: State) -> Iterator[int]:
    """Yields the boards of splits whose parts interact, for each choice of who is bumped."""
    turn, board = state._turn, state._board
    pawns = spots_in(board & turn.tables.drawn[SEVEN].splitters)
    for one, other in [*permutations(pawns, 2), *((pawn, pawn) for pawn in pawns)]:
        for a, b in shares(turn, one, other):
            if not (a and b and (board - one.one) & other.mask and _meet(a, b)):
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


def _switches(state: State) -> Iterator[int]:
    """Yields the boards of switches in which the other pawn also slides, or survives our slide."""
    landings = state._turn.book.landings[Way.SWITCH]
    for move in legal_moves(state, ELEVEN):
        if move.kind is not SWITCH:
            continue
        set_down, mover, *_ = hops_of(state, move) or ()
        put = set_down.landing.end
        slid = play_hop(play_hop(state._board, set_down), mover)
        if mover.landing.sweeps & put.mask:
            if put.square != mover.landing.end.square:
                yield _drop(slid, put, 0)
        elif not state.rules.both_slide:
            yield play_hop(slid, Hop(put, (), landings[put.color][put.square]))
