"""Reports what each pawn does in a legal move, and which rules decide that and the next turn."""

import attrs

from sorry_rules.core.bitboard import pawns_in, spot_on
from sorry_rules.core.board import Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.hops import Hop, play_hop
from sorry_rules.core.move import KEEP, Move
from sorry_rules.core.moves import against_drawing_again
from sorry_rules.core.play import hops_of
from sorry_rules.core.state import State, powers_in


def turn_rules(state: State, move: Move) -> tuple[str, ...]:
    """Returns the ids of the rules that decide who plays after `move`, the most specific first.

    If there are none, the turn simply passes on (turn-order).
    """
    if move.kind is KEEP:
        return ("keep-sorry",)
    rules = state.rules
    if powers_in(state, move.card).again:
        against = against_drawing_again(rules, move.kind, move.saved)
    elif rules.no_redraw and move.card is Card.TWO:
        against = "no-redraw"
    else:
        return ()
    return (against, "draw-again") if against else ("draw-again",)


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
        found.append(_arrival(board, hop))
        board = play_hop(board, hop)
    return found


def _arrival(board: int, hop: Hop) -> Arrival:
    source, landing = hop.source, hop.landing
    others = board - source.one
    return Arrival(
        color=source.color,
        source=source.square,
        path=hop.path.squares,
        target=landing.target.square,
        slide=landing.slide,
        end=landing.end.square,
        bumped={spot.square: spot.color for spot in pawns_in(others, landing.sweeps)},
        rule_ids=hop.rule_ids,
        others=others,
    )
