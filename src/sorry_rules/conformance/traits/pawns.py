"""The traits of one pawn's part in a move: its path, and where it lands."""

from collections.abc import Iterator
from functools import lru_cache

from sorry_rules.conformance.boards import geometry_of
from sorry_rules.conformance.traits.arrivals import Arrival, arrivals
from sorry_rules.core.board import HOME, SAFETY, START, TRACK, Geometry, Slide, Square, shifted
from sorry_rules.core.cards import SORRY
from sorry_rules.core.colors import Color
from sorry_rules.core.move import SPLIT, STEP, SWITCH, Move, played_card
from sorry_rules.core.rules import OPTIONS
from sorry_rules.core.state import State, side_to_move


@lru_cache(maxsize=64)
def _slides_by_square(geometry: Geometry) -> dict[Square, Slide]:
    return {square: slide for slide in geometry.slides for square in slide.squares}


def slide_at(state: State, square: Square) -> tuple[int, ...]:
    """Returns the squares of the slide that `square` is on, or () if it is on none."""
    slide = _slides_by_square(geometry_of(state)).get(square)
    return slide.squares if slide else ()


def begins_slide(state: State, square: Square) -> bool:
    return slide_at(state, square)[:1] == (square,)


def reason_for_staying(state: State, arrival: Arrival) -> str:
    """Returns the rule by which a pawn that lands on a slide does not ride it."""
    return arrival.rule_ids[-1] if begins_slide(state, arrival.target) else "slide"


def own_arrivals(state: State, move: Move) -> list[Arrival]:
    """Returns the arrivals of the pawns that the player moves, omitting a switch's other pawn."""
    every = arrivals(state, move)
    return every[1:2] if move.kind is SWITCH else every


def own_squares(state: State, color: Color) -> dict[Square, str]:
    """Returns the names of the two track squares that belong to `color`."""
    geometry = geometry_of(state)
    return {geometry.entry(color): "entry", geometry.circle(color): "start-circle"}


def path_traits(state: State, move: Move, arrival: Arrival) -> Iterator[str]:
    color, source, path, target = arrival.color, arrival.source, arrival.path, arrival.target
    yield from (f"/{color}", f"/from-{source}", f"/to-{target}")
    names = own_squares(state, color)
    for way, square in (("from", source), ("to", target)):
        if square in names:
            yield f"/{way}-own-{names[square]}"
    # Each option that affected this pawn's move is a trait. `landing_traits` handles `slides`.
    yield from (f"{rule}/any" for rule in arrival.rule_ids if rule in OPTIONS and rule != "slides")
    if "sorry-card" in arrival.rule_ids:
        yield "sorry-card/any"
        if state.occupant(target) in side_to_move(state):
            yield "teams/sorry-on-partner"
    elif path:
        yield from _counting(state, move, arrival)


def _counting(state: State, move: Move, arrival: Arrival) -> Iterator[str]:
    if move.kind is SPLIT:
        yield f"seven-split/part-of-{len(arrival.path)}"
    if "leave-start" in arrival.rule_ids:
        yield "leave-start/any"
    elif "backward" in arrival.rule_ids:
        yield from _backward(geometry_of(state), arrival)
    elif arrival.source is not START:
        yield from _forward(geometry_of(state), move, arrival)
        if arrival.target is HOME:
            yield from _reaching_home(state, move, arrival)
    yield from _passing(state, arrival)


def _backward(geometry: Geometry, arrival: Arrival) -> Iterator[str]:
    source, path = arrival.source, arrival.path
    left = (source, *path[:-1])
    yield from ("/backward", "backward/any", f"card-distance/back-{len(path)}")
    if source in SAFETY:
        yield "backward/from-safety"
        yield "backward/in-safety" if arrival.target in SAFETY else "backward/out-of-safety"
    elif geometry.entry(arrival.color) in left:
        yield "backward/past-entry"
    if geometry.entry(arrival.color) in left:  # from the track or from Safety
        yield "backward/off-entry"
    if geometry.circle(arrival.color) in left:
        yield "backward/past-start-circle"
    if TRACK[-1] in path:
        yield "backward/round-the-corner"


def _forward(geometry: Geometry, move: Move, arrival: Arrival) -> Iterator[str]:
    source, path, entry = arrival.source, arrival.path, geometry.entry(arrival.color)
    left = (source, *path[:-1])
    yield from ("/forward", "card-distance/forward")
    if move.kind is STEP and played_card(move) is not SORRY:
        yield f"card-distance/forward-{move.card}"
    applies = {
        "card-distance/round-the-corner": TRACK[0] in path,
        "card-distance/in-safety": source in SAFETY,
        "safety-entry/turning-in": "safety-entry" in arrival.rule_ids,
        "safety-entry/stopping-on-it": arrival.target == entry,
        "safety-entry/just-past-it": source == entry + 1,
        "safety-entry/another-colours": set(geometry.entries).intersection(left) - {entry},
        "exact-home/last-safety-square": arrival.target is SAFETY[-1],
    }
    yield from filter(applies.get, applies)


def _reaching_home(state: State, move: Move, arrival: Arrival) -> Iterator[str]:
    yield "exact-home/reaching-home"
    if HOME in state.pawns(arrival.color) or [step.target for step in move.steps] == [HOME, HOME]:
        yield "one-per-square/second-pawn-home"


def _passing(state: State, arrival: Arrival) -> Iterator[str]:
    color = arrival.color
    before: object = None
    for square in arrival.path[:-1]:
        yield f"/over-{square}"
        if holder := state.occupant(square) or (square in state.pawns(color) and color):
            yield from ("jump/any", "jump/own" if holder is color else "jump/other-colour")
            yield "jump/on-track" if square in TRACK else "jump/in-safety"
            if holder is before and holder is not color:
                yield "jump/pair"
        before = holder
        if begins_slide(state, square):
            yield "slide/passing"


def landing_traits(state: State, move: Move, arrival: Arrival) -> Iterator[str]:
    target = arrival.target
    if target in arrival.bumped:
        yield from _bumping(state, move, arrival)
    if arrival.slide:
        yield from _sliding(state, arrival)
    elif isinstance(target, int):
        yield from _not_sliding(state, arrival, target)
    elif target in SAFETY:
        others = (color for color in state.players if color is not arrival.color)
        if any(target in state.pawns(color) for color in others):
            yield "safety-protects/same-number"


def _bumping(state: State, move: Move, arrival: Arrival) -> Iterator[str]:
    victim = arrival.bumped[arrival.target]
    applies = {
        "bump/any": True,
        "bump/by-a-count": played_card(move) is not SORRY,
        "/on-its-start-circle": arrival.target == geometry_of(state).circle(victim),
        "/on-its-entry": arrival.target == geometry_of(state).entry(victim),
        "teams/bumping-partner": victim in side_to_move(state),
    }
    yield from filter(applies.get, applies)


def _not_sliding(state: State, arrival: Arrival, target: int) -> Iterator[str]:
    if begins_slide(state, target):
        rule = reason_for_staying(state, arrival)
        yield "slides/none" if rule == "slides" else f"{rule}/any"
    elif slide := slide_at(state, target):
        yield "slide/last-square" if target == slide[-1] else "slide/further-along"
    elif slide_at(state, target + 1):
        yield "slide/square-before"
    elif slide_at(state, target - 1):
        yield "slide/square-after"


def _sliding(state: State, arrival: Arrival) -> Iterator[str]:
    squares = (arrival.target, *arrival.slide)
    yield from ("slide/any", "slide/long" if len(squares) >= 5 else "slide/short")
    if arrival.source in squares:
        yield "slide/from-on-it"
    if arrival.source == arrival.end and arrival.path:
        yield "null-move/same-square"
    slide = _slides_by_square(geometry_of(state)).get(arrival.target)
    owner = slide.color if slide else arrival.color
    if owner is arrival.color:
        yield "slides/own-colour"
    elif owner not in state.players:
        yield "slide/colour-not-seated"
    elif owner in side_to_move(state):
        yield "teams/partners-slide"
    yield from _sweeping(state, arrival)
    for side, beside in (("before", shifted(squares[0], -1)), ("after", shifted(squares[-1], 1))):
        if arrival.finds_pawn_on(beside):
            yield f"slide-bump/pawn-{side}-it"


def _sweeping(state: State, arrival: Arrival) -> Iterator[str]:
    if len(arrival.bumped) > 1:
        yield "slide-bump/several"
    places = {arrival.target: "first", arrival.end: "last"}
    for square, victim in arrival.bumped.items():
        yield from ("slide-bump/any", f"slide-bump/{places.get(square, 'middle')}-square")
        if square != arrival.target:
            is_own = victim is arrival.color
            yield from ("slide-bump/along-it", f"slide-bump/{'own' if is_own else 'other-colour'}")
            if victim in side_to_move(state) and not is_own:
                yield "teams/sliding-into-partner"
