"""What is notable about a legal move. A fault shows as a mark whose moves the engine gets wrong.

A mark is `rule/detail`. A setting, such as the card or the colour, is `/detail`: it can narrow a
fault down, but is no rule.
"""

import sys
from collections.abc import Iterator

from sorry_rules.conformance.rulings import parts_meet
from sorry_rules.core.bitboard import ON_SQUARE, spots_in
from sorry_rules.core.board import (
    CIRCLE,
    ENTRY,
    HOME,
    SAFETY,
    SLIDES,
    START,
    TRACK,
    Square,
    is_backward,
)
from sorry_rules.core.cards import ELEVEN, SORRY
from sorry_rules.core.colors import COLORS
from sorry_rules.core.landing import Leg, land
from sorry_rules.core.legs import legs_of
from sorry_rules.core.listing import legal_moves
from sorry_rules.core.move import KEEP, PASS, SPLIT, STEP, SWITCH, Move, played_card
from sorry_rules.core.state import State

SLIDE_ON: dict[Square, range] = {s: slide for c in COLORS for slide in SLIDES[c] for s in slide}
_OWNER = {slide: color for color in COLORS for slide in SLIDES[color]}
_ENTRIES = set(ENTRY.values())


def rule_of(mark: str) -> str:
    return mark.partition("/")[0]


def marks_of(state: State, move: Move) -> frozenset[str]:
    marks = {f"/{move.card}", f"/{move.kind}", f"/{len(state.players)}-players"}
    marks.update(_move_marks(state, move))
    board = state._board
    for number, leg in enumerate(legs_of(state, move) or ()):
        if move.kind is not SWITCH or number == 1:  # a switch's other legs are the other pawn's
            marks.update(_path_marks(state, move, leg), _landing_marks(state, move, board, leg))
        board = land(board, leg[0], leg[2])
    if move.steps and board == state._board:
        marks.add("null-move/any")
    if board & state._turn.homes == state._turn.all_home:
        marks.add("game-over/winning-move")
    return frozenset(map(sys.intern, marks))


def _move_marks(state: State, move: Move) -> Iterator[str]:
    homes = [state.pawns(color).count(HOME) for color in state.players]
    if state.rules.pawns in homes:
        yield "teams/one-colour-home"
    elif state.rules.pawns - 1 in homes and state.rules.pawns > 1:
        yield "game-over/one-pawn-left"
    if move.saved or move.kind is KEEP:
        yield "keep-sorry/saved" if move.saved else "keep-sorry/keep"
    if move.kind is PASS:
        yield "eleven-optional/pass" if move.card is ELEVEN else "must-move/pass"
    if any(step.color is not move.player for step in move.steps):
        yield "teams/partners-pawn"
    if move.kind is SPLIT:
        first, second = move.steps
        yield "seven-split/any"
        if first.color is not second.color:
            yield "teams/shared-split"
        if first.source is START and second.source is START:
            yield "any-start/two-pawns"
        if parts_meet(state, first, second):
            yield "split-order/parts-meet"
    if move.kind is SWITCH:
        (step,) = move.steps
        partner = state.occupant(step.target) in state._turn.team
        yield "partner-switch/any" if partner else "eleven-switch/any"
        forced = legal_moves(state, ELEVEN)[-1].kind is not PASS
        yield f"eleven-optional/switch-{'with' if forced else 'without'}-forward-11"
        if step.source in SLIDE_ON and SLIDE_ON[step.source][0] == step.source:
            yield f"{'both-slide' if state.rules.both_slide else 'switch-slide'}/other-pawn"


def _path_marks(state: State, move: Move, leg: Leg) -> Iterator[str]:
    spot, path, landing = leg
    color, source, target = spot.color, spot.square, landing.target.square
    yield from (f"/{color}", f"/from-{source}", f"/to-{target}")
    for name, own in (("entry", ENTRY[color]), ("start-circle", CIRCLE[color])):
        yield from (
            f"/{way}-own-{name}" for way, at in (("from", source), ("to", target)) if at == own
        )
    sorry = played_card(move) is SORRY
    if sorry:
        is_bump = source is START and len(path) == 1
        yield "sorry-card/any" if is_bump else "sorry-four/any"
        if is_bump and state.occupant(target) in state._turn.team:
            yield "teams/sorry-on-partner"
        if is_bump:
            return
    if not path:
        return
    if source is START:
        yield "any-start/any" if state.rules.any_start else "leave-start/any"
    elif is_backward(color, source, path):
        yield from ("/backward", "backward/any", f"card-distance/back-{len(path)}")
        if source in SAFETY:
            yield "backward/from-safety"
            yield "backward/in-safety" if target in SAFETY else "backward/out-of-safety"
        elif ENTRY[color] in (source, *path[:-1]):
            yield "backward/past-entry"
        if CIRCLE[color] in (source, *path[:-1]):
            yield "backward/past-start-circle"
        if 59 in path and source != 59:
            yield "backward/round-the-corner"
    else:
        yield from ("/forward", "card-distance/forward")
        if move.kind is STEP and not sorry:
            yield f"card-distance/forward-{move.card}"
        yield from _forward_marks(state, move, leg)
    if move.kind is SPLIT:
        yield f"seven-split/part-of-{len(path)}"
    yield from (f"/over-{square}" for square in path[:-1])
    for square in path[:-1]:
        holder = state.occupant(square) or (square in state.pawns(color) and color)
        if holder:
            yield from ("jump/any", "jump/own" if holder is color else "jump/other-colour")
            yield "jump/on-track" if square in TRACK else "jump/in-safety"
        if square in SLIDE_ON and SLIDE_ON[square][0] == square:
            yield "slide/passing"


def _forward_marks(state: State, move: Move, leg: Leg) -> Iterator[str]:
    spot, path, _ = leg
    color, source, target = spot.color, spot.square, path[-1]
    entry, left = ENTRY[color], (source, *path[:-1])
    if 0 in path:
        yield "card-distance/round-the-corner"
    if entry in left:
        yield "safety-entry/turning-in"
    if target == entry:
        yield "safety-entry/stopping-on-it"
    if source == entry + 1:
        yield "safety-entry/just-past-it"
    if _ENTRIES.intersection(left) - {entry}:
        yield "safety-entry/another-colours"
    if source in SAFETY:
        yield "card-distance/in-safety"
    if target is SAFETY[-1]:
        yield "exact-home/last-safety-square"
    if target is HOME:
        yield "exact-home/reaching-home"
        if HOME in state.pawns(color) or [step.target for step in move.steps] == [HOME, HOME]:
            yield "one-per-square/second-pawn-home"
        if state.rules.overshoot and _steps_taken(state, move) < _count(move):
            yield "overshoot/any"


def _steps_taken(state: State, move: Move) -> int:
    return sum(len(path) for _, path, _ in legs_of(state, move) or ())


def _count(move: Move) -> int:
    return 4 if played_card(move) is SORRY else int(move.card)


def _landing_marks(state: State, move: Move, board: int, leg: Leg) -> Iterator[str]:
    spot, _, landing = leg
    color, target = spot.color, landing.target.square
    met = {each.square: each.color for each in spots_in((board - spot.one) & landing.sweeps)}
    if target in met:
        yield "bump/any"
        if target in (CIRCLE[met[target]], ENTRY[met[target]]):
            yield "/on-its-start-circle" if target in CIRCLE.values() else "/on-its-entry"
        if met[target] in state._turn.team:
            yield "teams/bumping-partner"
        if played_card(move) is not SORRY:
            yield "bump/by-a-count"
    if target in SAFETY and any(target in state.pawns(c) for c in state.players if c is not color):
        yield "safety-protects/same-number"
    if not isinstance(target, int):
        return
    slide = SLIDE_ON.get(target)
    if slide is None:
        if target + 1 in SLIDE_ON or target - 1 in SLIDE_ON:
            yield "slide/square-before" if target + 1 in SLIDE_ON else "slide/square-after"
    elif target != slide[0]:
        yield "slide/last-square" if target == slide[-1] else "slide/further-along"
    elif not landing.slide:
        yield "slides/none" if state.rules.slides == "none" else "own-slide/any"
    else:
        yield from ("slide/any", "slide/long" if len(slide) == 5 else "slide/short")
        if spot.square in slide:
            yield "slide/from-on-it"
        if _OWNER[slide] is color:
            yield "slides/own-colour"
        elif _OWNER[slide] not in state.players:
            yield "slide/colour-not-seated"
        elif _OWNER[slide] in state._turn.team:
            yield "teams/partners-slide"
        for square, victim in met.items():
            place = "first" if square == target else "last" if square == slide[-1] else "middle"
            yield from ("slide-bump/any", f"slide-bump/{place}-square")
            if square != target:
                whose = "own" if victim is color else "other-colour"
                yield from ("slide-bump/along-it", f"slide-bump/{whose}")
                if victim is not color and victim in state._turn.team:
                    yield "teams/sliding-into-partner"
        if len(met) > 1:
            yield "slide-bump/several"
        for side, beside in (("before", slide[0] - 1), ("after", slide[-1] + 1)):
            if (board - spot.one) & ON_SQUARE[beside]:
                yield f"slide-bump/pawn-{side}-it"
