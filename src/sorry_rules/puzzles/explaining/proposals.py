"""Describes a proposed move without revealing whether it is legal."""

from sorry_rules.core.board import HOME, TRACK, Square
from sorry_rules.core.cards import SORRY
from sorry_rules.core.colors import Color
from sorry_rules.core.move import KEEP, SPLIT, SWITCH, Move, Step, played_card
from sorry_rules.core.state import State
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.forcing import opponents_of

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def aimed_at(state: State, move: Move) -> Color | None:
    """Returns the colour of the pawn that a switch or a Sorry! card targets, or None."""
    if not move.steps or (move.kind is not SWITCH and played_card(move) is not SORRY):
        return None
    target = move.steps[0].target
    colors = state.players if target in TRACK else opponents_of(state)
    return next((color for color in colors if target in state.pawns(color)), None)


def marked_squares(state: State, move: Move | None) -> list[tuple[Color, Square]]:
    """Returns the target squares that the picture marks, in the order that `proposal` cites."""
    if not move or aimed_at(state, move):
        return []
    return list(dict.fromkeys(_target(move, s) for s in move.steps if s.target is not HOME))


def _target(move: Move, step: Step) -> tuple[Color, Square]:
    """Returns a step's target. A square of the track is the same one for both partners."""
    return move.player if step.target in TRACK else step.color, step.target


def proposal(scene: Scene, move: Move) -> str:
    """Returns a description of the move that completes the sentence "You want to ..."."""
    if not move.steps:
        return "keep it for later" if move.kind is KEEP else "pass"
    step, other = move.steps[0], aimed_at(scene.state, move)
    instead = "play a saved Sorry! card instead, and " if move.saved else ""
    if other:
        pawns = scene.name(step.color, step.source), scene.name(other, step.target)
        words = "switch {} with {}" if move.kind is SWITCH else "put {} in the place of {}"
        return instead + words.format(*pawns)
    marks = marked_squares(scene.state, move)

    def part(step: Step) -> str:
        name = scene.name(step.color, step.source)
        if step.target is HOME:
            return f"{name} into Home"
        which = f"{_ORDINALS[marks.index(_target(move, step))]} " if len(marks) > 1 else ""
        return f"{name} to {f'the {which}marked square' if scene.letters else step.target}"

    verb = {SPLIT: "split it: first move", SWITCH: "switch"}.get(move.kind, "move")
    return f"{instead}{verb} {', and then '.join(map(part, move.steps))}"
