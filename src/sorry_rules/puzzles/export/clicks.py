"""Precomputes the clicks of a turn: where each pawn can go, and why it cannot go elsewhere.

A place is the name of a track square, such as `12`, or of a colour's own square, such as
`red/safe2`. A hop is one pawn's movement in an animation: the pawn's number, and the places that it
passes through. A refusal is the message for a click that is not legal.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from sorry_rules.core.board import HOME, STANDARD, START, TRACK, Square, Zone, square_name
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color
from sorry_rules.core.events import Bumped, Event, Moved, Slid, Started, Switched
from sorry_rules.core.move import KEEP, PASS, SPLIT, STEP, SWITCH, Move, Step
from sorry_rules.core.next_steps import NextStep, next_steps
from sorry_rules.core.play import apply, why_illegal
from sorry_rules.core.state import powers_in
from sorry_rules.game.pawn_ids import numbered
from sorry_rules.puzzles.explaining.quiz import QuizTurn
from sorry_rules.puzzles.explaining.scene import Pawn, Scene

# Under any-split, a 7 with more choices than this is offered as a list instead of as clicks. The
# data would be too large, since it holds every order of each move's parts.
_MOST_CLICKED = 130
_OTHER_ZONE = "A pawn cannot enter another colour's Start, Safety zone or Home."
_DEAD_END = "No legal move goes on that way."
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
        self._state, self._card = turn.scene.state, card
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
        return data | {"label": f"Split the {self._card}", "then": self.steps(after, (*done, step))}

    def _refusals(self, scene: Scene, pawn: Pawn, done: tuple[Step, ...]) -> dict[str, Any]:
        """Returns the messages that say why a pawn cannot go to each place.

        `stuck` is for a pawn that cannot be picked up. Otherwise `usual` is the commonest message,
        `special` lists the others with their places, and `blocked` lists the places that its own
        colour occupies. `{square}` in a message is a placeholder for the place clicked.
        """
        color, source = pawn[0], scene.ids[pawn[0]][pawn[1]]
        if color not in scene.side or source is HOME:
            return {"stuck": self._reason(done, Step(color, source, 0))[1]}
        if done and self._state.rules.any_split:
            return {"usual": _DEAD_END, "special": []}
        groups: dict[str, list[str]] = {}
        blocked, powers = [], powers_in(self._state, self._card)
        for owner, target in self._targets(color):
            is_aimed = (powers.switch or powers.sorry) and target in self._state.pawns(owner)
            if owner is color or (is_aimed and target not in self._state.pawns(color)):
                rule, message = self._reason(done, Step(color, source, target), owner)
            else:
                rule, message = "", _OTHER_ZONE
            if rule == "own-square":
                blocked.append(place(owner, target))
            if message:
                name = square_name(target)
                message = re.sub(
                    rf"(?<=not to ){name}\b|\b{name}(?= has none)", "{square}", message
                )
                groups.setdefault(message, []).append(place(owner, target))
        usual = max(groups, key=lambda message: len(groups[message]))
        special = [{"places": groups[each], "message": each} for each in groups if each != usual]
        return {"usual": usual, "special": special, "blocked": blocked}

    def _targets(self, color: Color) -> Iterator[tuple[Color, Square]]:
        yield from ((color, square) for square in TRACK)
        yield from ((owner, zone) for owner in self._state.players for zone in Zone)

    def _reason(
        self, done: tuple[Step, ...], step: Step, owner: Color | None = None
    ) -> tuple[str, str]:
        """Returns the rule and message of `why_illegal` for the move that the clicks suggest."""
        state, card = self._state, self._card
        meets_a_pawn = state.occupant(step.target) or owner not in (None, step.color)
        way = STANDARD.ahead(step.color, step.source)
        powers = powers_in(state, card)
        is_counted = step.target in way and way.index(step.target) + 1 in powers.forward
        steps = [*done, step] if done else self._completed(step)
        kind = SPLIT if len(steps) > 1 else STEP
        if kind is STEP and powers.switch and meets_a_pawn and not is_counted:
            kind = SWITCH
        reason = why_illegal(state, Move(state.turn, card, kind, steps))
        return (reason.rule, reason.message) if reason else ("", "")

    def _completed(self, step: Step) -> list[Step]:
        """Completes a part of a split by giving the rest to another pawn that is out of Start.

        Returns only `step` if it is not a part of a split, or if there is no such pawn.
        """
        state, color = self._state, step.color
        powers = powers_in(state, self._card)
        near = STANDARD.ahead(color, step.source)[: powers.forward[0] - 1] if powers.split else ()
        others = [s for s in state.pawns(color) if s not in (START, HOME, step.source)]
        if step.target not in near or not others:
            return [step]
        way = STANDARD.ahead(color, others[0])
        return [
            step,
            Step(color, others[0], way[: powers.forward[0] - 1 - near.index(step.target)][-1]),
        ]
