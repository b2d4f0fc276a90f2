"""Taking another pawn's place with a Sorry! card (sorry-card)."""

from sorry_rules.core.board import START
from sorry_rules.core.colors import Color
from sorry_rules.core.move import Move, Step
from sorry_rules.core.tables.bitboard import ON_SQUARE, ON_TRACK, SPOTS, spots_in
from sorry_rules.core.tables.card_tables import CardTable
from sorry_rules.core.tables.hops import Hop
from sorry_rules.core.tables.turns import Turn


def _targets(turn: Turn, board: int, color: Color) -> int:
    """The pawns that a pawn of `color` may aim at: an opponent's, or else a partner's (teams)."""
    if not board & SPOTS[color][START].mask:
        return 0
    opponents = board & turn.opponents_track
    return opponents or board & (turn.team_track - ON_TRACK[color])


def sorry_bumps(turn: Turn, board: int, table: CardTable) -> list[Move]:
    """The moves in which a pawn from Start takes another's place."""
    moves = []
    for color, by_target in table.sorries.items():
        if targets := _targets(turn, board, color):
            hops = turn.book.sorry_hops[color]
            for target in spots_in(targets):
                if not board & hops[target.square].blocker:
                    moves.append(by_target[target.square])
    return moves


def sorry_hop(turn: Turn, board: int, step: Step) -> Hop | None:
    """The hop of a step that aims at such a pawn. Another pawn may still block it."""
    targets = _targets(turn, board, step.color)
    if step.source is not START or not targets & ON_SQUARE.get(step.target, 0):
        return None
    return turn.book.sorry_hops[step.color][step.target]
