"""Reports what each pawn does in a legal move, in squares and colours instead of bits."""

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
    """One pawn moves from `source` to `target`, and stops on `end` after any slide."""

    color: Color
    source: Square
    path: tuple[Square, ...]  # the squares stepped on; none in a switch
    target: Square
    slide: tuple[Square, ...]  # the squares slid over, `end` last
    end: Square
    bumped: dict[Square, Color]
    rule_ids: tuple[str, ...]  # the rules that determined the path, then the landing
    _others: int

    def finds_pawn_on(self, square: Square) -> bool:
        """Returns whether another pawn is on a track square when this one lands."""
        return spot_on(self._others, square) is not None


def arrivals(state: State, move: Move) -> list[Arrival]:
    """Returns the arrivals of a move, in the order played.

    In a switch, the other pawn is placed first. If it also slides, that is a separate, last
    arrival.
    """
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
