"""Moves in which a Sorry! card puts a pawn from Start in another pawn's place (sorry-card)."""

from sorry_rules.core.board import START
from sorry_rules.core.colors import Color
from sorry_rules.core.move import Move, Step
from sorry_rules.core.tables.bitboard import ON_SQUARE, ON_TRACK, SPOTS, spots_in
from sorry_rules.core.tables.card_tables import CardTable
from sorry_rules.core.tables.hops import Hop
from sorry_rules.core.tables.turns import Turn


def _targets(turn: Turn, board: int, color: Color) -> int:
    """Returns the bits of the pawns that `color` may target: opponents, or else a partner."""
    if not board & SPOTS[color][START].mask:
        return 0
    opponents = board & turn.opponents_track
    return opponents or board & (turn.team_track - ON_TRACK[color])


def sorry_bumps(turn: Turn, board: int, table: CardTable) -> list[Move]:
    """Returns the legal moves in which a pawn from Start takes another pawn's place."""
    moves = []
    for color, by_target in table.sorries.items():
        if targets := _targets(turn, board, color):
            hops = turn.book.sorry_hops[color]
            for target in spots_in(targets):
                if not board & hops[target.square].blocker:
                    moves.append(by_target[target.square])
    return moves


def sorry_hop(turn: Turn, board: int, step: Step) -> Hop | None:
    """Returns the hop for `step`, or None unless it goes from Start to a valid target.

    The caller must still check whether another pawn blocks the hop.
    """
    targets = _targets(turn, board, step.color)
    if step.source is not START or not targets & ON_SQUARE.get(step.target, 0):
        return None
    return turn.book.sorry_hops[step.color][step.target]
