"""Says what goes wrong, and which rule is broken, when a legal move ends on a wrong board."""

from sorry_rules.conformance.boards import Outcome, Pawn, changes, pawns_of
from sorry_rules.conformance.traits.arrivals import Arrival, arrivals
from sorry_rules.conformance.traits.pawns import (
    begins_slide,
    own_arrivals,
    reason_for_staying,
    slide_at,
)
from sorry_rules.core.board import HOME, SAFETY, START, Square
from sorry_rules.core.cards import SORRY
from sorry_rules.core.move import SWITCH, Move, played_card
from sorry_rules.core.play import apply
from sorry_rules.core.state import State


def mishap(state: State, move: Move, board: Outcome) -> str:
    """Returns what the pawn does wrong if `move` ends in `board`, as the end of a sentence."""
    lacking, surplus = changes(pawns_of(apply(state, move)), board.pawns)
    for arrival in (*own_arrivals(state, move), *(a for a in arrivals(state, move) if a.slide)):
        if (arrival.color, arrival.end) in lacking:
            places = [square for color, square in surplus if color is arrival.color]
            if arrival.target in places:
                return "does not slide"
            if not arrival.slide and set(slide_at(state, arrival.target)[-1:]).intersection(places):
                return "slides"
            return "is sent to Start" if set(places) == {START} else "ends on the wrong square"
    if any(square is START for _, square in surplus):
        return "bumps a pawn that it should not"
    is_spared = any(square is START for _, square in lacking)
    return "misses a bump" if is_spared else "leaves another pawn on the wrong square"


def wrong_effect(state: State, move: Move, board: Outcome) -> str:
    """Returns the rule that is broken if `move` ends in `board`, or "" if another move was made."""
    lacking, surplus = changes(pawns_of(apply(state, move)), board.pawns)
    arrived = own_arrivals(state, move)
    squares = {square for _, square in lacking + surplus}
    for arrival in arrived:
        if (arrival.color, arrival.end) in lacking:
            others = [a for a in arrived if a is not arrival and begins_slide(state, a.target)]
            return _mover_misplaced(state, arrival, surplus) or _swept(state, others, squares)
    if any(square in SAFETY or square is HOME for _, square in lacking):
        return "safety-protects"
    if rule := _swept(state, arrived, squares):
        return rule
    if move.kind is SWITCH:
        step = move.steps[0]
        if (state.occupant(step.target), step.source) in lacking + surplus:
            slides = slide_at(state, step.source) and any(
                slide_at(state, square) for _, square in surplus
            )
            return "both-slide" if state.rules.both_slide and slides else "eleven-switch"
    return _others_misplaced(move, arrived, squares)


def _swept(state: State, arrived: list[Arrival], squares: set[Square]) -> str:
    """Returns the rule that is broken if a slide that no pawn should ride swept `squares`."""
    for arrival in sorted(arrived, key=lambda each: not begins_slide(state, each.target)):
        along = squares.intersection(slide_at(state, arrival.target)) - {arrival.target}
        if along and not arrival.slide:
            return reason_for_staying(state, arrival)
    return ""


def _mover_misplaced(state: State, arrival: Arrival, surplus: list[Pawn]) -> str:
    places = [square for color, square in surplus if color is arrival.color]
    if arrival.slide and places and arrival.source not in places:
        return "slide"
    if (slide := slide_at(state, arrival.target)) and slide[-1] in places:
        return reason_for_staying(state, arrival)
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
