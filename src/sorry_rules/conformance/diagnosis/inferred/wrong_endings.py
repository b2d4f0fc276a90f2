"""The rule that is broken when a legal move ends on a wrong board."""

from sorry_rules.conformance.diagnosis.inferred.pawn_traits import (
    SLIDE_ON,
    own_arrivals,
    reason_for_staying,
)
from sorry_rules.conformance.outcome import Outcome, Pawn, changes, pawns_of
from sorry_rules.core.board import HOME, SAFETY, Square
from sorry_rules.core.cards import SORRY
from sorry_rules.core.move import SWITCH, Move, played_card
from sorry_rules.core.moves.arrivals import Arrival
from sorry_rules.core.moves.play import apply
from sorry_rules.core.state import State


def wrong_effect(state: State, move: Move, board: Outcome) -> str:
    """The rule that is broken if `move` ends in `board`. Empty if another move was made."""
    lacking, surplus = changes(pawns_of(apply(state, move)), board.pawns)
    arrived = own_arrivals(state, move)
    for arrival in arrived:
        if (arrival.color, arrival.end) in lacking:
            return _mover_misplaced(arrival, surplus)
    if any(square in SAFETY or square is HOME for _, square in lacking):
        return "safety-protects"
    squares = {square for _, square in lacking + surplus}
    for arrival in arrived:
        along = squares.intersection(SLIDE_ON.get(arrival.target, ())) - {arrival.target}
        if along and not arrival.slide:  # pawns are swept off a slide that was not ridden
            return reason_for_staying(arrival)
    if move.kind is SWITCH:
        step = move.steps[0]
        if (state.occupant(step.target), step.source) in lacking + surplus:
            slides = step.source in SLIDE_ON and any(square in SLIDE_ON for _, square in surplus)
            return "both-slide" if state.rules.both_slide and slides else "eleven-switch"
    return _others_misplaced(move, arrived, squares)


def _mover_misplaced(arrival: Arrival, surplus: list[Pawn]) -> str:
    places = [square for color, square in surplus if color is arrival.color]
    if arrival.slide and places and arrival.source not in places:
        return "slide"
    if arrival.target in SLIDE_ON and SLIDE_ON[arrival.target][-1] in places:
        return reason_for_staying(arrival)
    return ""


def _others_misplaced(move: Move, arrived: list[Arrival], squares: set[Square]) -> str:
    for arrival in arrived:
        if arrival.target in squares:
            return "sorry-card" if played_card(move) is SORRY else "bump"
        if arrival.slide:
            return "slide-bump"
        if squares.intersection(arrival.path):
            return "jump"
    return "bump"
