"""Writes the question, hints and explanation of a `win` or `goal` puzzle."""

from sorry_rules.core.board import HOME
from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.move import PASS, SPLIT, STEP, Move, played_card
from sorry_rules.core.moves import draws_again
from sorry_rules.core.play import apply
from sorry_rules.puzzles.explaining.distances import from_home
from sorry_rules.puzzles.explaining.scene import DEEDS, Scene, a_card, card_list, face, sentence
from sorry_rules.puzzles.forcing import owners
from sorry_rules.puzzles.kinds.answers import which_pawn
from sorry_rules.puzzles.kinds.lines.play import aim_of, main_line
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.surprises import Surprise

_TASKS = {
    "win": "Win before these cards run out",
    "bump": "Bump an opposing pawn before these cards run out",
    "home": "Bring a pawn Home before these cards run out",
    "stop": "Keep {opponents} from winning until these cards run out",
}


def question_of(puzzle: Puzzle, scene: Scene) -> str:
    drawn = [
        f"{'you draw' if owner is scene.solver else f'{owner} draws'} {a_card(card)}"
        for owner, card in zip(owners(puzzle.state, puzzle.cards), puzzle.cards, strict=True)
    ]
    task = _TASKS[aim_of(puzzle)].format(opponents=scene.opponents)
    if len(drawn) == 1:
        task = task.replace("before these cards run out", "with it")
    elif cards_of(puzzle, scene, own=False):
        task += f", however {scene.opponents} {_plays(scene)}"
    asked = f"You are {scene.solver}. {sentence(', then '.join(drawn))} {task}."
    if card := may_end_the_turn(puzzle):
        asked += f" If {a_card(card)} does not draw again, the cards after it come to the next"
        asked += " players."
    return asked


def may_end_the_turn(puzzle: Puzzle) -> Card | None:
    """Returns a card that may or may not draw again, which changes who gets the later cards."""
    state, rules = puzzle.state, puzzle.state.rules
    may_have_saved = {color for color in state.players if state.saved(color)}
    for owner, card in zip(owners(state, puzzle.cards), puzzle.cards[:-1], strict=False):
        ways_to_play = [(STEP, False), (PASS, False)]  # the kind of move, and whether it is saved
        if owner in may_have_saved:
            ways_to_play.append((STEP, True))
        if len({draws_again(rules, card, *way) for way in ways_to_play}) > 1:
            return card
        if card is SORRY and rules.can_keep:
            may_have_saved.add(owner)
    return None


def cards_of(puzzle: Puzzle, scene: Scene, *, own: bool) -> list[Card]:
    """Returns the cards that the solver's side draws if `own`, or else the opponents' cards."""
    drawn = zip(owners(puzzle.state, puzzle.cards), puzzle.cards, strict=True)
    return [card for owner, card in drawn if (owner in scene.side) == own]


def first_hint(puzzle: Puzzle, scene: Scene) -> str:
    """Returns the first hint, which suggests how to approach the puzzle."""
    own, theirs = cards_of(puzzle, scene, own=True), cards_of(puzzle, scene, own=False)
    if theirs and (puzzle.goal == "stop" or "defence" in puzzle.themes):
        return f"After each move, check what {scene.opponents} could do with {card_list(theirs)}."
    if any(move.saved and move.player in scene.side for move in puzzle.solution):
        return Surprise.SAVED_CARD.rule
    deed = DEEDS.get(aim_of(puzzle), "win")
    if len(own) > 1:
        return f"Start from the end: how could your last card, {a_card(own[-1])}, {deed}?"
    return f"Think of every way in which {a_card(own[0])} could {deed}."


def second_hint(puzzle: Puzzle, scene: Scene) -> str:
    """Returns the second hint: what the first move prepares, or else which pawn it moves."""
    line = main_line(puzzle, scene)
    own = [step for step in line if step[1].player in scene.side]
    if puzzle.goal != "stop" and own[1:]:
        return f"It can end like this: {own[-1][0].tell(own[-1][1])}."
    if puzzle.goal == "stop" and _is_an_attack(*own[0]):
        return "Your very first move has to disturb an opposing pawn."
    if later := [move for before, move in own[1:] if _is_an_attack(before, move)]:
        return f"Your first move prepares the way for your {face(played_card(later[-1]))}."
    return which_pawn(*own[0])


def why_it_works(puzzle: Puzzle, scene: Scene) -> str:
    """Returns what follows the first move, along the main line."""
    aim, rest = aim_of(puzzle), main_line(puzzle, scene)[1:]
    own, theirs = cards_of(puzzle, scene, own=True)[1:], cards_of(puzzle, scene, own=False)
    if not rest:
        return ""
    after, (before, last) = rest[0][0], rest[-1]
    is_undisturbed = all(after.ids[color] == before.ids[color] for color in scene.side)
    if aim in ("win", "home") and len(own) == 1 and is_undisturbed:
        finishing = [step.source for step in last.steps if step.target is HOME]
        split = ", which you can split" if last.kind is SPLIT else ""
        distance = from_home(after, all_pawns=True, only=finishing)
        return f"Now {distance}, and your next card is {a_card(own[0])}{split}."
    if not theirs:
        return " ".join(sentence(f"then {at.tell_card(move)}") for at, move in rest)
    whatever = f"However {scene.opponents} then {_plays(scene)}, you can"
    if aim != "stop":
        return f"{whatever} {DEEDS[aim]}. For example, in the end {before.tell(last)}."
    if not own:
        return f"Now {scene.opponents} cannot win with {card_list(theirs)}."
    attacks = [at.tell_card(move) for at, move in rest if _is_an_attack(at, move)]
    return f"{whatever} stop the win." + (f" For example, {attacks[-1]}." if attacks else "")


def _plays(scene: Scene) -> str:
    return "plays" if len(scene.state.players) == 2 else "play"


def _is_an_attack(scene: Scene, move: Move) -> bool:
    """Returns whether a move is by the solver's side, and displaces an opposing pawn."""
    before, after = scene.state, apply(scene.state, move)
    return move.player in scene.side and any(
        before.pawns(c) != after.pawns(c) for c in scene.rivals
    )
