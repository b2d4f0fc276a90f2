"""Says why a move is not legal, from the rule and the params of its `Reason`.

The reason's own message will not do. It names squares by number, and it often points to a legal
move, which would give an answer away.
"""

from sorry_rules.core.board import HOME, STANDARD, START, read_square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import read_color
from sorry_rules.core.messages import counted, join_words
from sorry_rules.core.move import STEP, Move, Step, played_card
from sorry_rules.core.movement import counts
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.reason import Reason
from sorry_rules.core.rulebook import gist, partner_words
from sorry_rules.core.state import State, side_to_move
from sorry_rules.core.why_illegal import explain
from sorry_rules.puzzles.explaining.proposals import aimed_at
from sorry_rules.puzzles.explaining.scene import Scene, sentence
from sorry_rules.puzzles.surprises import lures

_FAR = 15  # more squares than any card counts


def broken_rule(state: State, move: Move, rule: str) -> str:
    """Returns the sentence of the rule that `move` breaks."""
    steps_out = _steps_out(state, move, rule)
    if steps_out == 1:
        return "With this card, a pawn from Start stops on its start circle."
    if steps_out:
        return "A pawn that leaves Start counts its start circle as the first step."
    if rule == "sorry-card" and move.steps[0].source is START:
        return about_partner(state, move) or gist(rule, state.rules)
    return gist(rule, state.rules)


def is_miscounted(state: State, move: Move, rule: str) -> bool:
    """Returns whether the pawn of an illegal move simply lands on the wrong square."""
    misses = rule in ("card-distance", "sorry-four", "sorry-card") and not aimed_at(state, move)
    return misses or bool(_steps_out(state, move, rule))


def _steps_out(state: State, move: Move, rule: str) -> int:
    """Returns how far the card takes a pawn out of Start, if `move` gets that wrong, or else 0."""
    if move.kind is not STEP or rule not in ("leave-start", "any-start", "start"):
        return 0
    return max((count.out for count in counts(state.rules, played_card(move))), default=0)


def about_partner(state: State, move: Move) -> str:
    """Returns the rule on taking a partner's place or switching with it, if `move` tries to."""
    other = aimed_at(state, move)
    if other not in side_to_move(state) or other is move.steps[0].color:
        return ""
    return partner_words(played_card(move), state.rules)


def in_the_way(scene: Scene, step: Step, reason: Reason) -> str:
    """Returns a sentence on the pawn that blocks a move whose first step is `step`, or ""."""
    params = reason.params
    if "blocker" not in params:
        return ""
    color, square = read_color(params["blocker"]), read_square(params["square"])
    is_first = (params["source"], params["target"]) == (str(step.source), str(step.target))
    if is_first and square in scene.state.pawns(color):
        mover = scene.name(step.color, step.source)
        return sentence(f"{scene.subject(color, square)} is in the way of {mover}")
    return "By then, one of your pawns is in the way."


def what_is_wrong(scene: Scene, move: Move) -> str:
    """Returns a sentence on how an illegal move breaks its rule, or "" if nothing needs adding."""
    state, reason = scene.state, explain(scene.state, move)
    if not move.steps:
        usable = [each for each in legal_moves(state, move.card) if each.steps and not each.saved]
        return f"One move is this: {scene.tell(usable[0])}." if usable else ""
    step, lengths = move.steps[0], list(map(_length, move.steps))
    if reason.rule == "own-pawns" and step.color not in scene.side:
        return f"That pawn is {step.color}'s."
    if reason.rule == "exact-home":
        steps = counted(int(reason.params["needed"]), "step")
        return sentence(f"{scene.subject(step.color, step.source)} is {steps} from Home")
    if reason.rule in ("card-distance", "seven-split") and all(lengths):
        return f"This move goes {join_words(lengths, 'and then')}."
    return in_the_way(scene, step, reason)


def obstacles(scene: Scene, card: Card) -> list[str]:
    """Returns sentences on why the moves with `card` that look legal are not."""
    told = []
    for rule, move in lures(scene.state, card).items():
        told += [broken_rule(scene.state, move, rule), what_is_wrong(scene, move)]
    return list(filter(None, told))


def _length(step: Step) -> str:
    """Returns how far a step goes, as in "back 4", or "" if it cannot be counted."""
    if step.source in (START, HOME):
        return ""
    ways = {
        "forward": STANDARD.ahead(step.color, step.source)[:_FAR],
        "back": STANDARD.behind(step.color, step.source, _FAR),
    }
    told = (f"{to} {way.index(step.target) + 1}" for to, way in ways.items() if step.target in way)
    return next(told, "")
