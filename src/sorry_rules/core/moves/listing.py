"""Listing the legal moves."""

from sorry_rules.core.board import START
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY, Card, CardLike, read_card
from sorry_rules.core.colors import Color
from sorry_rules.core.move import KEEP, Move
from sorry_rules.core.moves.splits import splits
from sorry_rules.core.state import State, read_state
from sorry_rules.core.tables.bitboard import ON_TRACK, SPOT_AT, SPOTS, spots_in
from sorry_rules.core.tables.card_tables import CardTable
from sorry_rules.core.tables.turns import Turn


def legal_moves(state: State, card: CardLike) -> tuple[Move, ...]:
    """Every move that the player to move may make with `card`. Empty only when the game is over.

    The order is fixed: moves by a count; splits, switches or Sorry! bumps; moves with a saved
    card; and last the pass or the keep.

    >>> from sorry_rules import parse_state
    >>> [str(move) for move in legal_moves(parse_state("red=20 yellow=40"), 11)]
    ['11:20-31', '11:20x40']
    """
    if type(state) is not State:
        read_state(state)
    if type(card) is not Card:
        card = read_card(card)
    turn, board = state._turn, state._board
    if turn.winners:  # game-over
        return ()
    table = turn.tables.drawn[card]
    moves = _sorries(turn, board, table) if card is SORRY else _counted(board, table)
    if card is SEVEN:
        moves += splits(turn, board)
    forced = bool(moves)  # must-move, null-move. What is added below is never forced.
    if card is ELEVEN:  # eleven-optional
        moves += _switches(turn, board)
    if state._saved[turn.seat]:  # keep-sorry
        moves += _sorries(turn, board, turn.tables.saved[card])
    if not forced or table.no_move.kind is KEEP:
        moves.append(table.no_move)
    return tuple(moves)


def sorry_targets(turn: Turn, board: int, color: Color) -> int:
    """The pawns whose place a pawn of `color` may take with Sorry! (sorry-card, teams)."""
    if not board & SPOTS[color][START].mask:
        return 0
    return board & turn.opponents_track or board & (turn.team_track - ON_TRACK[color])


def switchable(turn: Turn, board: int) -> tuple[int, int]:
    """The pawns that may switch, and those that they may switch with (eleven-switch)."""
    ours, opponents = board & turn.team_track, board & turn.opponents_track
    if opponents or not turn.rules.partner_switch or _counted(board, turn.tables.drawn[ELEVEN]):
        return ours, opponents
    own = ours & ON_TRACK[turn.player]
    return own, ours - own  # partner-switch


def _counted(board: int, table: CardTable) -> list[Move]:
    """The moves of one pawn by one of the card's counts."""
    moves = []
    for reach in table.reaches:
        pawns = board & reach.sources
        while pawns:
            spot = SPOT_AT[pawns.bit_length()]
            pawns &= spot.later
            if not board & reach.hops[spot].landing.blocker:
                moves.append(reach.moves[spot])
    return moves


def _sorries(turn: Turn, board: int, table: CardTable) -> list[Move]:
    bumps = [
        by_target[target.square]
        for color, by_target in table.sorries.items()
        for target in spots_in(sorry_targets(turn, board, color))
    ]
    if not table.reaches:
        return bumps
    # sorry-four: a four out of Start onto a pawn has the same text as the bump, and is one move.
    fours = _counted(board, table)
    return [m for m in fours if m.steps[0].source is not START or m not in bumps] + bumps


def _switches(turn: Turn, board: int) -> list[Move]:
    movers, others = switchable(turn, board)
    targets = spots_in(others) if movers else []
    rows = turn.tables.switches
    return [rows[mover][target.square] for mover in spots_in(movers) for target in targets]
