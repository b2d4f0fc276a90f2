"""Describes a proposed move without revealing whether it is legal, and then why it is not."""

from sorry_rules.core.board import HOME, STANDARD, START, TRACK, Square
from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.colors import Color
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import KEEP, SPLIT, SWITCH, Move, Step, played_card
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.rulebook import gist
from sorry_rules.core.state import State
from sorry_rules.puzzles.explaining.scene import Scene, sentence
from sorry_rules.puzzles.forcing import opponents_of
from sorry_rules.puzzles.search import steps_to_home
from sorry_rules.puzzles.surprises import lures

_FAR = 15  # more squares than any card counts


def aimed_at(state: State, move: Move) -> Color | None:
    """Returns the colour of the pawn that a switch or a Sorry! card targets, or None."""
    if not move.steps or (move.kind is not SWITCH and played_card(move) is not SORRY):
        return None
    target = move.steps[0].target
    colors = state.players if target in TRACK else opponents_of(state)
    return next((color for color in colors if target in state.pawns(color)), None)


def marked_squares(state: State, move: Move | None) -> list[tuple[Color, Square]]:
    """Returns the target squares that the picture marks 1, 2 and so on, which `proposal` cites."""
    if not move or aimed_at(state, move):
        return []
    return [(step.color, step.target) for step in move.steps if step.target is not HOME]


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
        mark = marks.index((step.color, step.target)) + 1
        return f"{name} to {f'the square marked {mark}' if scene.letters else step.target}"

    verb = {SPLIT: "split it: first move", SWITCH: "switch"}.get(move.kind, "move")
    return f"{instead}{verb} {', and then '.join(map(part, move.steps))}"


def what_is_wrong(scene: Scene, move: Move, rule: str) -> str:
    """Returns a sentence on how `move` breaks `rule` here, or "" if there is nothing to add."""
    state = scene.state
    if not move.steps:
        usable = [each for each in legal_moves(state, move.card) if each.steps and not each.saved]
        return f"Here you can: {scene.tell(usable[0])}." if usable else ""
    if rule == "own-square":
        met = [s for s in move.steps if s.target is not HOME and s.target in state.pawns(s.color)]
        return sentence(f"{_pawn(scene, met[0].color, met[0].target)} is in the way") if met else ""
    step = move.steps[0]
    if rule == "own-pawns" and step.color not in scene.side:
        return f"That pawn is {step.color}'s."
    if rule == "exact-home" and step.source is not HOME:
        left = steps_to_home(step.color, step.source)
        return sentence(f"{_pawn(scene, step.color, step.source)} needs exactly {left}")
    counts = [_count(each) for each in move.steps]
    if rule in ("card-distance", "seven-split") and all(counts):
        return f"This move goes {join_words(counts, 'and then')}."
    return ""


def obstacles(scene: Scene, card: Card) -> list[str]:
    """Returns sentences on why the moves with `card` that look legal are not.

    For each move, one sentence states the rule, and another may say how the move breaks it.
    """
    told = []
    for rule, move in lures(scene.state, card).items():
        told += [gist(rule, scene.state.rules), what_is_wrong(scene, move, rule)]
    return list(filter(None, told))


def _pawn(scene: Scene, color: Color, square: Square) -> str:
    """Returns a pawn's name as "pawn A", since a bare "A" could be read as the article."""
    name = scene.name(color, square)
    return f"pawn {name}" if len(name) == 1 else name


def _count(step: Step) -> str:
    if step.source in (START, HOME):
        return ""
    ways = {
        "forward": STANDARD.ahead(step.color, step.source)[:_FAR],
        "back": STANDARD.behind(step.color, step.source, _FAR),
    }
    counts = (
        f"{name} {way.index(step.target) + 1}" for name, way in ways.items() if step.target in way
    )
    return next(counts, "")
