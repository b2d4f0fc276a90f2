"""What the kinds `win` and `goal` share: the cards are known, and the solver forces an aim."""

from collections.abc import Mapping, Sequence
from typing import Any

from sorry_rules.bots.greedy import lead
from sorry_rules.core.board import HOME
from sorry_rules.core.cards import SORRY, TWO, Card
from sorry_rules.core.errors import NotationError
from sorry_rules.core.move import SPLIT, Move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply
from sorry_rules.core.state import State
from sorry_rules.puzzles.explaining.distances import needs, next_cards
from sorry_rules.puzzles.explaining.quiz import Choice, Explanation, Line, Mark, Turn
from sorry_rules.puzzles.explaining.refuting import Refuter
from sorry_rules.puzzles.explaining.scene import Scene, a_card, card_list, face, sentence
from sorry_rules.puzzles.forcing import Aim, owners
from sorry_rules.puzzles.kinds.answers import (
    UnreadableAnswerError,
    alike_moves,
    legal_answer,
    room_for,
    which_pawn,
)
from sorry_rules.puzzles.kinds.kind import KeyLine, PuzzleKind
from sorry_rules.puzzles.puzzle import Puzzle
from sorry_rules.puzzles.search import MAX_CARDS

_TASKS = {
    "win": "Win before these cards run out",
    "bump": "Bump an opposing pawn before these cards run out",
    "home": "Bring a pawn Home before these cards run out",
    "stop": "Keep {opponents} from winning until these cards run out",
}
_DEEDS = {"win": "win", "bump": "bump an opposing pawn", "home": "bring a pawn Home"}


class LineKind(PuzzleKind):
    """A kind whose solution is a main line, with a move for each card."""

    is_a_line = True
    budget = 3_000
    patience = 150

    def flaw(self, puzzle: Puzzle) -> str:
        return "whose cards are whose depends on how a 2 is played" if _owners_vary(puzzle) else ""

    def plays_its_cards(self, puzzle: Puzzle) -> bool:
        played = tuple(move.card for move in puzzle.solution)
        # A solver who has to stop the opponents may win before the cards run out.
        return played == (puzzle.cards[: len(played)] if self.name == "goal" else puzzle.cards)

    def read(self, puzzle: Puzzle, fields: Mapping[str, Any]) -> Puzzle:
        if len(puzzle.cards) > MAX_CARDS:
            raise NotationError("the puzzle has too many cards")
        return puzzle

    def question(self, puzzle: Puzzle, scene: Scene) -> str:
        drawn = [
            f"{'you draw' if owner is scene.solver else f'{owner} draws'} {a_card(card)}"
            for owner, card in zip(owners(puzzle.state, puzzle.cards), puzzle.cards, strict=True)
        ]
        task = _TASKS[_aim(puzzle)].format(opponents=scene.opponents)
        if len(drawn) == 1:
            task = task.replace("before these cards run out", "with it")
        elif _cards_of(puzzle, scene, own=False):
            task += f", however {scene.opponents} {_plays(scene)}"
        asked = f"You are {scene.solver}. {sentence(', then '.join(drawn))} {task}."
        if _owners_vary(puzzle):
            asked += " If a 2 does not draw again, the cards after it come to the next players."
        return asked

    def key(self, puzzle: Puzzle, scene: Scene) -> list[KeyLine]:
        return [(before, (move,)) for before, move in _main_line(puzzle, scene)]

    def blanks(self, puzzle: Puzzle, scene: Scene) -> list[str]:
        own = _cards_of(puzzle, scene, own=True)
        return [line for card in own for line in room_for(f"With the {face(card)}:", card)]

    def explain(self, puzzle: Puzzle, scene: Scene) -> Explanation:
        play, first = _Play(puzzle, scene), puzzle.solution[0]
        reasons = [sentence(scene.tell(first)), _why_it_works(puzzle, scene, play.refuter)]
        if tempting := play.tempting_move():
            cause = play.refuter.refute(scene, tempting, 0)[1]
            reasons += [f"Suppose instead that {scene.tell(tempting)}.", cause]
        hints = (
            _idea(puzzle, scene),
            _pointer(puzzle, scene),
            f"Begin like this: {scene.tell(first)}.",
        )
        return Explanation(hints=hints, why=" ".join(filter(None, reasons)))

    def mark(self, puzzle: Puzzle, answers: Sequence[object]) -> Mark:
        scene, left = Scene.of(puzzle.state), list(answers)
        play = _Play(puzzle, scene)
        for played, card in enumerate(puzzle.cards):
            if not left:
                break
            if scene.state.turn not in scene.side:
                scene = scene.after(play.given_reply(scene.state, played, left))
                continue
            move = legal_answer(scene.state, card, left.pop(0))
            if not play.is_right(scene.state, move, played):
                cause = play.refuter.refute(scene, move, played)[1]
                return Mark(correct=False, message=f"{sentence(scene.tell(move))} {cause}")
            if play.is_last(scene.state, move):
                break
            scene = scene.after(move)
        if left:
            return Mark(correct=False, message="The answer has too many moves.")
        return Mark(correct=True, message="Right.")

    def quiz(self, puzzle: Puzzle, scene: Scene) -> Turn:
        return _Play(puzzle, scene).turn(scene, 0)


class _Play:
    """Plays a puzzle against its solver: judges the solver's moves, and makes the replies."""

    def __init__(self, puzzle: Puzzle, scene: Scene) -> None:
        self.refuter = Refuter(puzzle.state, puzzle.cards, _aim(puzzle))
        self._scene, self._cards, self._search = scene, puzzle.cards, self.refuter.real
        line = enumerate(_main_line(puzzle, scene))
        self._main = {(before.state, played): move for played, (before, move) in line}

    def is_right(self, state: State, move: Move, played: int) -> bool:
        main = self._main.get((state, played))
        is_main = main is not None and apply(state, main) == apply(state, move)
        return is_main or self._search.keeps(state, move, played)

    def is_last(self, state: State, move: Move) -> bool:
        after = apply(state, move)
        return after.is_over or self._search.finishes(state, after)

    def reply(self, state: State, played: int) -> Move:
        """The opponent's move of the main line, or off it, the one that gains the most ground."""
        moves = legal_moves(state, self._cards[played])
        greediest = max(moves, key=lambda move: lead(apply(state, move), state.turn))
        return self._main.get((state, played), greediest)

    def given_reply(self, state: State, played: int, answers: list[object]) -> Move:
        """The opponent's move, which is taken from `answers` if the solver has written one."""
        usual = self.reply(state, played)
        given = _legal_or_none(state, self._cards[played], answers[0])
        if given is None:
            return usual
        after, cards_after = apply(state, usual), self._cards[played + 1 :]
        is_the_solvers = cards_after and _legal_or_none(after, cards_after[0], answers[0])
        if is_the_solvers and apply(state, given) != after:
            return usual
        del answers[0]
        return given

    def tempting_move(self) -> Move | None:
        """The wrong first move to explain: one that only the opponents spoil, or the greediest."""
        state, passive = self._scene.state, self.refuter.passive
        wrong = [m for m in legal_moves(state, self._cards[0]) if not self.is_right(state, m, 0)]

        def appeal(move: Move) -> tuple[bool, int]:
            return passive.keeps(state, move, 0), lead(apply(state, move), state.turn)

        return max(wrong, key=appeal, default=None)

    def turn(self, scene: Scene, played: int) -> Turn:
        card = self._cards[played]
        choices = [self._choice(scene, moves, played) for moves in alike_moves(scene.state, card)]
        whose = "your" if scene.state.turn is scene.solver else f"{scene.state.turn}'s"
        prompt = f"Play {whose} {face(card)}."
        return Turn(scene=scene, prompt=prompt, choices=choices, card=card, played=played)

    def _choice(self, scene: Scene, moves: tuple[Move, ...], played: int) -> Choice:
        move, label = moves[0], sentence(scene.tell(moves[0]))
        if not self.is_right(scene.state, move, played):
            line, cause = self.refuter.refute(scene, move, played)
            return Choice(label=label, correct=False, message=cause, moves=moves, line=line)
        line, now, then = [(scene, move)], scene.after(move), None
        later = range(0) if self.is_last(scene.state, move) else range(played + 1, len(self._cards))
        for index in later:
            if now.state.turn in scene.side or now.state.is_over:
                then = None if now.state.is_over else self.turn(now, index)
                break
            line.append((now, self.reply(now.state, index)))
            now = now.after(line[-1][1])
        told = " ".join(sentence(before.tell(each)) for before, each in line)
        return Choice(label=label, correct=True, message=told, moves=moves, line=line, then=then)


def _aim(puzzle: Puzzle) -> Aim:
    return puzzle.goal or "win"


def _legal_or_none(state: State, card: Card, answer: object) -> Move | None:
    try:
        return legal_answer(state, card, answer)
    except UnreadableAnswerError:
        return None


def _main_line(puzzle: Puzzle, scene: Scene) -> Line:
    line = []
    for move in puzzle.solution:
        line.append((scene, move))
        scene = scene.after(move)
    return line


def _owners_vary(puzzle: Puzzle) -> bool:
    """Whether a 2 might fail to draw again, and so change who gets the cards after it."""
    state, rules = puzzle.state, puzzle.state.rules
    may_have_saved = {color for color in state.players if state.saved(color)}
    for owner, card in zip(owners(state, puzzle.cards), puzzle.cards[:-1], strict=False):
        if (
            card is TWO
            and not rules.no_redraw
            and (rules.no_idle_redraw or owner in may_have_saved)
        ):
            return True
        if card is SORRY and rules.can_keep:
            may_have_saved.add(owner)
    return False


def _cards_of(puzzle: Puzzle, scene: Scene, *, own: bool) -> list[Card]:
    """The cards of the solver's side, or those of its opponents."""
    drawn = zip(owners(puzzle.state, puzzle.cards), puzzle.cards, strict=True)
    return [card for owner, card in drawn if (owner in scene.side) == own]


def _idea(puzzle: Puzzle, scene: Scene) -> str:
    """The first hint: how to think about the puzzle."""
    own, theirs = _cards_of(puzzle, scene, own=True), _cards_of(puzzle, scene, own=False)
    if puzzle.goal == "stop" and theirs:
        return f"First work out how {scene.opponents} would win with {card_list(theirs)}."
    if "defence" in puzzle.themes and theirs:
        threat = f"what {scene.opponents} can do with {card_list(theirs, 'or')}"
        return f"More than one move looks good, so check {threat}."
    deed = _DEEDS.get(_aim(puzzle), "win")
    if len(own) > 1:
        return f"Start from the end: how could your last card, {a_card(own[-1])}, {deed}?"
    return f"Think of every way in which {a_card(own[0])} could {deed}."


def _pointer(puzzle: Puzzle, scene: Scene) -> str:
    """The second hint: what the first move is for, or if it is the only one, its pawn."""
    line = _main_line(puzzle, scene)
    own = [step for step in line if step[1].player in scene.side]
    if puzzle.goal != "stop":
        return f"In the end, {own[-1][0].tell(own[-1][1])}." if own[1:] else which_pawn(*own[0])
    if later := [move for before, move in own[1:] if _is_an_attack(before, move)]:
        return f"Your first move only prepares the way for your {face(later[-1].card)}."
    if _is_an_attack(*own[0]):
        return "Your very first move has to disturb an opposing pawn."
    return which_pawn(*own[0])


def _why_it_works(puzzle: Puzzle, scene: Scene, refuter: Refuter) -> str:
    first, aim, rest = puzzle.solution[0], _aim(puzzle), _main_line(puzzle, scene)[1:]
    own, theirs = _cards_of(puzzle, scene, own=True)[1:], _cards_of(puzzle, scene, own=False)
    if not rest:
        return ""
    if aim in ("win", "home") and len(own) == 1 and refuter.passive.keeps(puzzle.state, first, 0):
        finishing = [s.source for s in puzzle.solution[-1].steps if s.target is HOME]
        need = needs(scene.after(first), all_pawns=aim == "win", only=finishing)
        split = ", which you can split" if puzzle.solution[-1].kind is SPLIT else ""
        return f"From there {need}, and {next_cards(own)}{split}."
    if not theirs:
        return " ".join(sentence(f"then {before.tell_card(move)}") for before, move in rest)
    whatever = f"However {scene.opponents} then {_plays(scene)}, you can"
    if aim != "stop":
        before, last = rest[-1]
        return f"{whatever} {_DEEDS[aim]}. For example, in the end {before.tell(last)}."
    if attacks := [(before, move) for before, move in rest if _is_an_attack(before, move)]:
        before, move = attacks[-1]
        return f"{whatever} stop the win. For example, {before.tell_card(move)}."
    return f"After that, {scene.opponents} cannot win with {card_list(theirs)}."


def _plays(scene: Scene) -> str:
    return "plays" if len(scene.state.players) == 2 else "play"


def _is_an_attack(scene: Scene, move: Move) -> bool:
    """Whether a move is the solver's, and disturbs an opposing pawn."""
    before, after = scene.state, apply(scene.state, move)
    opponents = (color for color in before.players if color not in scene.side)
    return move.player in scene.side and any(before.pawns(c) != after.pawns(c) for c in opponents)
