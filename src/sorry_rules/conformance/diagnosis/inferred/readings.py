"""Finds the illegal moves that would give a wrong board, by playing them regardless of the rules.

We see boards and not moves, so each such move is only a reading of the board. Some readings come
from deciding a ruling the other way. A ruling is our decision on a point that the printed rules
leave open.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sorry_rules.conformance.boards import (
    Outcome,
    Pawn,
    Pawns,
    arranged,
    changes,
    geometry_of,
    pawns_of,
)
from sorry_rules.conformance.traits.pawns import begins_slide
from sorry_rules.conformance.trial import Case
from sorry_rules.core.board import HOME, START, TRACK, Square, shifted
from sorry_rules.core.colors import COLORS
from sorry_rules.core.move import SPLIT, STEP, SWITCH, Move, MoveKind, Step
from sorry_rules.core.movement import Way, arriving, land
from sorry_rules.core.play import why_illegal
from sorry_rules.core.state import State, powers_in, side_to_move
from sorry_rules.near_misses import likely_targets

RULING = "ruling"
BUMPED_PAWN = "bumped-pawn-moves"
ON_PARTNER = "on-partner"


class Reading(NamedTuple):
    """A breach of `rule` that would explain a symptom, with the move that commits it if known.

    `kind` says what sort of breach it is. `details` are circumstances that may matter.
    """

    rule: str
    kind: str
    move: Move | None = None
    details: frozenset[str] = frozenset()


def reading_of(state: State, move: Move, kind: str = "") -> Reading | None:
    """Returns what the engine breaks by playing `move`, or None if the move is legal."""
    reason = why_illegal(state, move)
    if kind and move.kind is SPLIT:
        return Reading("split-order", kind, move)
    if kind == RULING:
        return (
            None if reason else Reading("keep-sorry" if move.saved else "switch-slide", kind, move)
        )
    if not reason:
        return None
    details, kind = {"split"} if move.kind is SPLIT else set(), "allowed" if move.steps else "pass"
    if reason.rule == "own-square":
        step = next((s for s in move.steps if s.target in state.pawns(s.color)), move.steps[-1])
        details |= {"slide-head"} if begins_slide(state, step.target) else set()
        details |= {"partners-pawn"} if step.color is not move.player else set()
    elif reason.rule in ("sorry-card", "eleven-switch"):
        step = move.steps[0]
        partners = set(side_to_move(state)) - {step.color}
        if state.occupant(step.target) in partners and (
            move.kind is SWITCH or step.source is START
        ):
            kind = ON_PARTNER
    is_vague = reason.rule in ("card-distance", "seven-split")
    rule = (is_vague and _at_either_end(state, move)) or reason.rule
    return Reading(rule, kind, move, frozenset(details))


def _at_either_end(state: State, move: Move) -> str:
    """Returns the rule that explains an odd count, if a pawn is in Start or too near Home."""
    if any(step.source not in state.pawns(step.color) for step in move.steps):
        return ""
    if any(step.source is START for step in move.steps):
        return _rule_of_starting(state)
    left = (len(geometry_of(state).ahead(step.color, step.source)) for step in move.steps)
    return "exact-home" if min(left) < max(powers_in(state, move.card).forward, default=0) else ""


def _rule_of_starting(state: State) -> str:
    return "any-start" if state.rules.any_start else "leave-start"


class Replays:
    """The boards that a case's plausible moves give when nothing forbids them."""

    def __init__(self, case: Case) -> None:
        self._case, self._state = case, case.state
        self._pawns = [(c, square) for c in case.state.players for square in case.state.pawns(c)]
        self._own = [p for p in dict.fromkeys(self._pawns) if p[0] in side_to_move(case.state)]
        self._played = [
            (move, kind, arranged({c: [s for color, s in pawns if color is c] for c in COLORS}))
            for move, kind, pawns in (*self._steps(), *self._switches(), *self._splits())
        ]

    def giving(self, board: Outcome) -> list[Reading]:
        """Returns the readings that give exactly this board."""
        found = (reading_of(self._state, m, k) for m, k, p in self._played if p == board.pawns)
        return list(dict.fromkeys(filter(None, found)))

    def nearly_giving(self, board: Outcome) -> Iterator[Reading]:
        """Yields the breaches that the board could show, if another fault has changed it too."""
        state, before = self._state, pawns_of(self._state)

        def arrived(pawns: Pawns) -> list[Pawn]:
            return [pawn for pawn in changes(before, pawns)[1] if pawn[1] is not START]

        moved = arrived(board.pawns)
        for move, kind, pawns in self._played if moved else ():
            if kind != RULING and arrived(pawns) == moved:
                yield from filter(None, [reading_of(state, move, kind)])
        has_started = any(pawn in self._own and pawn[1] is START for pawn in board.lifted(state))
        if has_started and not (self._case.powers.start or self._case.powers.sorry):
            yield Reading(_rule_of_starting(state), "allowed")

    def _move(self, kind: MoveKind, *steps: Step, saved: bool = False) -> Move:
        return Move(self._state.turn, self._case.card, kind, steps, saved=saved)

    def _counted(self, pawn: Pawn, count: int) -> list[Step]:
        (color, source), geometry = pawn, geometry_of(self._state)
        targets = likely_targets(color, source, count)
        if source is not HOME and count > 0:  # the engine's board may not be the standard one
            ahead = geometry.ahead(color, source)
            targets += [ahead[:count][-1], ahead[0]] if source is START else ahead[:count][-1:]
        elif source is START:
            targets += [geometry.circle(color), shifted(geometry.circle(color), count + 1)]
        return [Step(color, source, target) for target in dict.fromkeys(targets)]

    def _covered(self, step: Step, way: Way) -> tuple[Square, ...]:
        """Returns the square that a pawn lands on, and those that it then slides over."""
        how = arriving(self._state.rules, way)
        return step.target, *land(geometry_of(self._state), how, step.color, step.target).slide

    def _play(self, pawns: list[Pawn], step: Step, way: Way) -> list[Pawn]:
        """Returns the pawns after a step that bumps whatever it meets."""
        squares, others = self._covered(step, way), _less(pawns, (step.color, step.source))
        reach = COLORS if way is Way.SORRY else (step.color,)  # whose Safety it can bump in
        met = [(c, s) for c, s in others if s in squares and (s in TRACK or c in reach)]
        met = [pawn for pawn in met if pawn[1] is not HOME]
        return [*((p[0], START) if p in met else p for p in others), (step.color, squares[-1])]

    def _steps(self) -> Iterator[tuple[Move, str, list[Pawn]]]:
        state, pawns, powers = self._state, self._pawns, self._case.powers
        counts = (4,) if powers.sorry else powers.counts  # as under sorry-four
        for pawn, count in product(dict.fromkeys(pawns), counts):
            way = Way.FORWARD if count > 0 else Way.BACKWARD
            for step in self._counted(pawn, count):
                yield self._move(STEP, step), "", self._play(pawns, step, way)
        may_spend = bool(state.saved(state.turn)) and not powers.sorry
        for (color, source), (_, target) in product(self._own, pawns):
            if target not in (START, HOME, source) and (powers.sorry or may_spend):
                move = self._move(STEP, step := Step(color, source, target), saved=may_spend)
                kind = RULING if may_spend and not why_illegal(state, move) else ""
                yield move, kind, self._play(pawns, step, Way.SORRY)

    def _switches(self) -> Iterator[tuple[Move, str, list[Pawn]]]:
        for one, other in product(self._own, self._pawns) if self._case.powers.switch else ():
            if one[0] is other[0] or one[1] == other[1] or other[1] in (START, HOME):
                continue
            step, put = Step(*one, other[1]), (other[0], one[1])
            move, rest = self._move(SWITCH, step), _less(self._pawns, other)
            after = self._play([*rest, put], step, Way.SWITCH)
            if put not in after:  # by another ruling, it is put down after the slide
                yield move, RULING, [*self._play(rest, step, Way.SWITCH), put]
            elif put[1] in TRACK:
                stay = Step(*put, put[1])
                if len(self._covered(stay, Way.FORWARD)) > 1:  # by another, it slides too
                    yield move, RULING, self._play(after, stay, Way.FORWARD)
                after = self._play(after, stay, Way.SWITCHED)
            yield move, "", after

    def _splits(self) -> Iterator[tuple[Move, str, list[Pawn]]]:
        whole = self._case.powers.forward[0] if self._case.powers.split else 0
        own = [pawn for pawn in self._own if pawn[1] is not HOME]
        for one, count in product(own, range(1, whole)):
            for first in self._counted(one, count):
                midway, rest = self._play(self._pawns, first, Way.PART), whole - count
                others = [pawn for pawn in own if pawn != one or self._pawns.count(one) > 1]
                for other in dict.fromkeys([*others, midway[-1]]):  # or the same pawn again
                    for second in self._counted(other, rest):
                        yield from self._split(first, midway, second, rest, other in others)

    def _split(
        self, first: Step, midway: list[Pawn], second: Step, rest: int, is_another: bool
    ) -> Iterator[tuple[Move, str, list[Pawn]]]:
        move, other = self._move(SPLIT, first, second), (second.color, second.source)
        ours, theirs = (self._covered(step, Way.PART) for step in move.steps)
        is_bumped = is_another and other not in midway[:-1]
        if other in midway:
            yield move, BUMPED_PAWN * is_bumped, self._play(midway, second, Way.PART)
        for step in self._counted((second.color, START), rest) if is_bumped else ():
            yield move, BUMPED_PAWN, self._play(midway, step, Way.PART)
        if not (is_another and {second.source, *theirs} & {first.source, *ours} - {START, HOME}):
            return
        # The parts meet. Other rulings change only which of the two pawns is bumped.
        apart = _less(_less(self._pawns, other), (first.color, first.source))
        is_blocked = any((step.color, step.target) in apart for step in move.steps)
        may_bump = len(ours) > 1 or first.color is not second.color
        if not is_blocked and self._is_counted(move):
            swept = self._play([*apart, other], second, Way.PART)[:-1]
            swept = self._play([*swept, (first.color, first.source)], first, Way.PART)
            yield move, RULING, [*swept, (second.color, theirs[-1])]
            if may_bump and {second.source, *theirs}.intersection(ours):
                yield move, RULING, [*swept, (second.color, START)]
            if may_bump and is_bumped:
                yield move, RULING, midway

    def _is_counted(self, move: Move) -> bool:
        """Returns whether a split is legal, or only the meeting of its parts forbids it."""
        reason = why_illegal(self._state, move)
        return not reason or reason.rule in ("split-order", "own-square")


def _less(pawns: list[Pawn], pawn: Pawn) -> list[Pawn]:
    at = pawns.index(pawn)
    return pawns[:at] + pawns[at + 1 :]
