"""Precomputes the clicks of a turn: where each pawn can go, and why it cannot go elsewhere.

A place is the name of a track square, such as `12`, or of a colour's own square, such as
`red/safe2`. A hop is one pawn's movement in an animation: the pawn's number, and the places that it
passes through. A refusal is the message for a click that is not legal. It speaks only of the place
that was clicked, on the board as it then stands, so that it gives no answer away.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from sorry_rules.core.board import HOME, STANDARD, START, TRACK, Square, Zone
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.events import Bumped, Event, Moved, Slid, Started, Switched
from sorry_rules.core.messages import counted
from sorry_rules.core.move import KEEP, PASS, STEP, SWITCH, Move, Step
from sorry_rules.core.next_steps import NextStep, next_steps
from sorry_rules.core.play import apply, why_illegal
from sorry_rules.core.reason import Reason
from sorry_rules.core.rulebook import gist
from sorry_rules.core.state import powers_in
from sorry_rules.core.why_illegal import explain, parts_of
from sorry_rules.game.pawn_ids import numbered
from sorry_rules.near_misses import near_misses_of
from sorry_rules.puzzles.explaining.proposals import aimed_at
from sorry_rules.puzzles.explaining.quiz import QuizTurn
from sorry_rules.puzzles.explaining.refusals import broken_rule, in_the_way, is_miscounted
from sorry_rules.puzzles.explaining.scene import Pawn, Scene, face

# Under any-split, a 7 with more choices than this is offered as a list instead of as clicks. The
# data would be too large, since it holds every order of each move's parts.
_MOST_CLICKED = 130
_OTHER_ZONE = Reason("", "A pawn cannot enter another colour's Start, Safety zone or Home.")
_LABELS = {SWITCH: "Switch places", PASS: "Pass", KEEP: "Keep the card"}
# Why a player may not pass, by rule. The core's own messages suggest a move, which would give an
# answer away.
_NO_PASS = {
    "must-move": "This card can be used, so you cannot pass.",
    "must-switch": "A player who can switch with an opponent may not pass.",
    "keep-sorry": "A Sorry! card that is not played is kept for later, so you cannot pass.",
}


def place(color: Color, square: Square) -> str:
    return str(square) if square in TRACK else f"{color}/{square}"


def pawns_in(scene: Scene) -> list[Pawn]:
    """Returns every pawn. A pawn's index in this list is its number in the `app` format."""
    return [(color, index) for color in scene.ids for index in range(len(scene.ids[color]))]


def places_of(scene: Scene) -> list[str]:
    return [place(color, scene.ids[color][index]) for color, index in pawns_in(scene)]


def hops(scene: Scene, events: Iterable[Event]) -> tuple[list[dict[str, Any]], Scene]:
    """Returns the hops that animate these events, and the scene with its `ids` updated."""
    told, ids = numbered(scene.ids, events)
    pawns, moved = pawns_in(scene), []

    def hop(color: Color, index: int | None, *path: Square) -> None:
        number = pawns.index((color, index or 0))
        moved.append({"pawn": number, "path": [place(color, square) for square in path]})

    for event in told:
        match event:
            case Started() | Moved() | Slid():
                hop(event.color, event.pawn, *event.path)
            case Switched(color, source, target, other):
                hop(color, event.pawn, target)
                hop(other, event.other_pawn, source)
            case Bumped(color):
                hop(color, event.pawn, START)
    return moved, attrs.evolve(scene, ids=ids)


def steps_of(turn: QuizTurn, card: Card) -> dict[str, Any] | None:
    """Returns the tree of possible clicks in a turn, or None if the turn has too many moves."""
    if turn.scene.state.rules.any_split and len(turn.choices) > _MOST_CLICKED:
        return None
    return _Clicks(turn, card).steps(turn.scene, ())


class _Clicks:
    def __init__(self, turn: QuizTurn, card: Card) -> None:
        self._scene, self._state, self._card = turn.scene, turn.scene.state, card
        self._whole = max(powers_in(self._state, card).forward, default=0)  # of a card that splits
        self._near_misses = [move for move in near_misses_of(self._state, card) if move.steps]
        self._choices = {apply(self._state, c.moves[0]): at for at, c in enumerate(turn.choices)}

    def steps(self, scene: Scene, done: tuple[Step, ...]) -> dict[str, Any]:
        """Returns the options and refusals after the steps `done`, which `scene` already shows."""
        options = [
            self._option(scene, each, done) for each in next_steps(self._state, self._card, done)
        ]
        data: dict[str, Any] = {
            "options": options,
            "refusals": [self._refusals(scene, pawn, done) for pawn in pawns_in(scene)],
        }
        if not done and (
            reason := why_illegal(self._state, Move(self._state.turn, self._card, PASS))
        ):
            data["no_pass"] = _NO_PASS[reason.rule]
        return data

    def _option(self, scene: Scene, option: NextStep, done: tuple[Step, ...]) -> dict[str, Any]:
        moved, after = hops(scene, option.events)
        label = "Play a saved Sorry! card" if option.saved else _LABELS.get(option.kind, "Move")
        data: dict[str, Any] = {"label": label, "hops": moved}
        if step := option.step:
            slides = [
                e.target for e in option.events if isinstance(e, Slid) and e.source == step.target
            ]
            data["from"] = place(step.color, step.source)
            data["to"] = [place(step.color, square) for square in (step.target, *slides)]
        if option.move:
            return data | {"choice": self._choices[option.state]}
        assert step
        after = attrs.evolve(after, state=option.state)
        return data | {"label": f"Split the {self._card}", "then": self.steps(after, (*done, step))}

    def _refusals(self, scene: Scene, pawn: Pawn, done: tuple[Step, ...]) -> dict[str, Any]:
        """Returns the messages that say why a pawn cannot go to each place.

        `stuck` is for a pawn that cannot be picked up. Otherwise `special` has the messages for
        the places that look right, and `usual` is for all the others. `blocked` lists the places
        where a pawn of its own colour is in the way.
        """
        color, source = pawn[0], scene.ids[pawn[0]][pawn[1]]
        if color not in scene.side:
            return {"stuck": f"That pawn is {color}'s."}
        if source != self._scene.ids[color][pawn[1]]:
            was_bumped = gist("split-order", self._state.rules)
            return {"stuck": was_bumped if source is START else "That pawn has had its part."}
        if source is HOME:
            return {"stuck": gist("home-is-final", self._state.rules)}
        others = (owner for owner in self._state.players if owner is not color)
        told = {place(owner, zone): _OTHER_ZONE for owner in others for zone in Zone}
        told |= () if done else self._whole_card(color, source)
        told |= self._parts(scene, color, source, done)
        groups: dict[str, list[str]] = {}
        for name, reason in told.items():
            groups.setdefault(reason.message, []).append(name)
        usual = f"The {face(self._card)} cannot take that pawn there."
        if done and source is START and not parts_of(scene.state, self._card, color, source):
            usual = "A part of a split cannot take a pawn out of Start."
        elif done:
            usual = f"The parts of a split go forward, and add up to {self._whole}."
        return {
            "usual": usual,
            "special": [{"places": names, "message": each} for each, names in groups.items()],
            "blocked": [name for name in told if told[name].rule == "own-square"],
        }

    def _whole_card(self, color: Color, source: Square) -> dict[str, Reason]:
        """Maps each place that the card would take a pawn to, but for some rule, to that rule."""
        state, told = self._state, dict[str, Reason]()
        for move in self._near_misses:
            (step,) = move.steps
            if (step.color, step.source) != (color, source):
                continue
            reason = explain(state, move)
            if not is_miscounted(state, move, reason.rule):
                reworded = _reworded(self._scene, move, reason)
                told.setdefault(place(aimed_at(state, move) or color, step.target), reworded)
        return told

    def _parts(
        self, scene: Scene, color: Color, source: Square, done: tuple[Step, ...]
    ) -> Iterator[tuple[str, Reason]]:
        """Yields each place that a part of a split could take a pawn to, and why it would not."""
        left = self._whole - sum(map(_length, done))
        for step, blocked in parts_of(scene.state, self._card, color, source).items():
            rest = left - _length(step)
            if blocked and rest >= 0:
                move = Move(self._state.turn, self._card, STEP, [step])
                yield place(color, step.target), _reworded(scene, move, blocked)
            elif rest > 0 and (not done or self._state.rules.any_split):
                message = f"That leaves {counted(rest, 'step')}, which no other pawn can use."
                yield place(color, step.target), Reason("seven-split", message)


def _length(part: Step) -> int:
    return STANDARD.ahead(part.color, part.source).index(part.target) + 1


def _reworded(scene: Scene, move: Move, reason: Reason) -> Reason:
    rule = broken_rule(scene.state, move, reason.rule)
    return Reason(reason.rule, f"{rule} {in_the_way(scene, move.steps[0], reason)}".strip())
