"""Lists the legal moves."""

from itertools import islice

from sorry_rules.core.board import START
from sorry_rules.core.cards import ELEVEN, Card, CardLike, read_card
from sorry_rules.core.move import KEEP, Move
from sorry_rules.core.moves.any_split import any_splits
from sorry_rules.core.moves.sorries import sorry_bumps
from sorry_rules.core.moves.splits import splits_in_two
from sorry_rules.core.moves.switches import forced_switches, switches
from sorry_rules.core.state import State, read_state
from sorry_rules.core.tables.card_tables import CardTable
from sorry_rules.core.tables.turns import Turn


def legal_moves(state: State, card: CardLike) -> tuple[Move, ...]:
    """Returns the moves that the player to move may make with `card`.

    The result is empty only when the game is over, because a player who cannot move has a pass or a
    keep. If both orders of a split lead to the same position, only one is listed.

    The order is fixed: first moves by a count; then splits, switches or Sorry! bumps; then moves
    with a saved card; and last the pass or the keep.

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
    moves = forced_moves(turn, board, table)
    may_decline = not moves or table.no_move.kind is KEEP
    if card is ELEVEN:  # eleven-optional
        moves += switches(turn, board, can_count=bool(moves))
        may_decline = may_decline and not forced_switches(turn, board)
    if state._saved[turn.seat]:  # keep-sorry
        moves += forced_moves(turn, board, turn.tables.saved[card])
    if may_decline:
        moves.append(table.no_move)
    return tuple(moves)


def forcing_move(turn: Turn, board: int, card: Card) -> Move | None:
    """Returns the first move that makes it illegal to pass the drawn `card`, or None."""
    moves = forced_moves(turn, board, turn.tables.drawn[card], all_splits=False)
    if not moves and card is ELEVEN:
        moves = forced_switches(turn, board)
    return moves[0] if moves else None


def forced_moves(turn: Turn, board: int, table: CardTable, all_splits: bool = True) -> list[Move]:
    """Returns a card's moves, except switches. Any of them forbids a pass (must-move).

    That includes a move that changes nothing (null-move). If `all_splits` is false, the search
    under any-split, which can find thousands of splits, stops at the first.
    """
    moves = []
    for sources, offers in table.reaches:
        pawns = board & sources
        while pawns:
            move, blocker, later = offers[pawns.bit_length()]
            if not board & blocker:
                moves.append(move)
            pawns &= later
    if table.splitters:
        splitters = board & table.splitters
        if not turn.rules.any_split:
            moves += splits_in_two(turn, board, splitters)
        else:
            found = islice(any_splits(turn, board, splitters), None if all_splits else 1)
            moves += sorted(found, key=lambda split: len(split.steps))
    elif table.sorries:
        bumps = sorry_bumps(turn, board, table)
        if not moves or (bumps and table.bump_first):
            return bumps
        return _with_bumps(moves, bumps)
    return moves


def _with_bumps(fours: list[Move], bumps: list[Move]) -> list[Move]:
    # sorry-four: moving four from Start onto a pawn has the same notation as bumping that pawn, so
    # the two count as one move.
    return [m for m in fours if m.steps[0].source is not START or m not in bumps] + bumps
