"""A legal move as the arrivals of its pawns, in squares and colours and not in bits."""

import attrs

from sorry_rules.core.board import Square
from sorry_rules.core.colors import Color
from sorry_rules.core.move import Move
from sorry_rules.core.moves.legality import hops_of
from sorry_rules.core.state import State
from sorry_rules.core.tables.bitboard import spot_on, spots_in
from sorry_rules.core.tables.hops import Hop, play_hop


@attrs.define
class Arrival:
    """One pawn goes from `source` to `target`, and after any slide rests on `end`."""

    color: Color
    source: Square
    path: tuple[Square, ...]  # the squares stepped on; none in a switch
    target: Square
    slide: tuple[Square, ...]  # the squares slid over, `end` last
    end: Square
    bumped: dict[Square, Color]
    rule_ids: tuple[str, ...]  # the ids of the rules that shaped the path, and then the landing
    _others: int

    def finds_pawn_on(self, square: Square) -> bool:
        """Whether another pawn is on a track square as this one lands."""
        return spot_on(self._others, square) is not None


def arrivals(state: State, move: Move) -> list[Arrival]:
    """In the order played. A switch sets the other pawn down first, and lets it slide last."""
    board, found = state._board, []
    for hop in hops_of(state, move) or ():
        found.append(arrival_of(board, hop))
        board = play_hop(board, hop)
    return found


def arrival_of(board: int, hop: Hop) -> Arrival:
    source, landing = hop.source, hop.landing
    others = board - source.one
    return Arrival(
        color=source.color,
        source=source.square,
        path=hop.path,
        target=landing.target.square,
        slide=landing.slide,
        end=landing.end.square,
        bumped={spot.square: spot.color for spot in spots_in(others & landing.sweeps)},
        rule_ids=hop.rule_ids,
        others=others,
    )
