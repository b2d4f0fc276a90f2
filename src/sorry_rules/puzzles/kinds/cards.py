"""The kind `cards`: which cards would bump or bring a pawn Home, and what share of the deck?"""

import random
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from sorry_rules.core.cards import SORRY, Card, card_order
from sorry_rules.core.errors import NotationError
from sorry_rules.core.events import Bumped, Slid, events
from sorry_rules.core.messages import counted, quote
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.state import State, card_in, saved_cards
from sorry_rules.puzzles.criteria import Criteria
from sorry_rules.puzzles.explaining.distances import cannot_bump, cannot_get_home
from sorry_rules.puzzles.explaining.odds import copies, percent
from sorry_rules.puzzles.explaining.quiz import Choice, Explanation, Mark, QuizTurn
from sorry_rules.puzzles.explaining.scene import (
    DEEDS,
    Scene,
    a_card,
    card_list,
    face,
    printed_face,
    sentence,
)
from sorry_rules.puzzles.forcing import AT_ONCE, Finish, Goal
from sorry_rules.puzzles.grading import level, themes_of
from sorry_rules.puzzles.kinds.answers import UnreadableAnswerError
from sorry_rules.puzzles.kinds.kind import Candidate, Limit, NoPuzzleError, PuzzleKind
from sorry_rules.puzzles.puzzle import Puzzle, read_chance

_TRIES_IN_A_GAME = 16

# A trick is a way to reach the goal that simply counting forward would miss. This maps the theme of
# each trick to its hint.
_TRICKS = {
    "switch": "After a switch, your pawn can still slide.",
    "slide": "A pawn that slides bumps every pawn on the slide.",
    "backward": "Some cards move a pawn backward.",
    "split": "{card} can be split between two pawns.",
    "start": "Think of your pawns in Start too.",
}


class Cards(PuzzleKind):
    name = "cards"
    heading = "Which cards?"
    options = ("goal",)
    lists_answers = True
    asks_for_cards = True
    turns_on_any_card = True
    no_answer = "No answer is given."

    def in_game(
        self, criteria: Criteria, rng: random.Random, game: list[State]
    ) -> Iterator[Candidate]:
        for state in rng.choices(game, k=_TRIES_IN_A_GAME):
            yield from self.completions(criteria, rng, Candidate(state, goal=criteria.goal))

    def completions(
        self, criteria: Criteria, rng: random.Random, given: Candidate
    ) -> Iterator[Candidate]:
        if given.goal == "stop":
            raise NoPuzzleError("the kind cards has no goal stop")
        goals = [given.goal] if given.goal else AT_ONCE
        return (Candidate(given.state, goal=goal) for goal in goals)

    def prove(self, candidate: Candidate, budget: int) -> Puzzle:
        state, goal = candidate.state, candidate.goal
        assert goal
        finishes, solution = Finish(state, goal), []
        for card in state.rules.cards:
            moves = (move for move in legal_moves(state, card) if not move.saved)
            if move := next((each for each in moves if finishes(state, apply(state, each))), None):
                solution.append(move)
        if not solution:
            raise NoPuzzleError(f"no card would {DEEDS[goal]}")
        cards = tuple(move.card for move in solution)
        themes = themes_of((state, move) for move in solution)
        return Puzzle(
            kind="cards",
            state=state,
            cards=cards,
            solution=tuple(solution),
            themes=themes,
            difficulty=level(len({t for move in solution for t in _tricks(state, move, goal)})),
            goal=goal,
            chance=Fraction(copies(state.rules, cards), state.rules.deck.total()),
        )

    def flaw(self, puzzle: Puzzle) -> str:
        return "only one card does it" if len(puzzle.cards) == 1 else ""

    def limits(self, criteria: Criteria, puzzle: Puzzle) -> Iterator[Limit]:
        yield Limit(puzzle.goal, 1 if criteria.goal else 0.65)
        yield Limit((puzzle.goal, puzzle.cards), 1 / 12)

    def question(self, puzzle: Puzzle, scene: Scene) -> str:
        rules = puzzle.state.rules
        ones = (
            "five 1s and four of every other card"
            if rules.deck.get(Card.ONE) == 5
            else "four of each card"
        )
        asked = (
            f"You are {scene.solver}, and about to draw. Which cards would let you {_deed(puzzle)}"
            f" with that one move? How many of the {rules.deck.total()} cards is that?"
            f" The deck has {ones}."
        )
        return f"{asked} Saved cards do not count." if saved_cards(puzzle.state) else asked

    def blanks(self, puzzle: Puzzle, scene: Scene) -> list[str]:
        return ["The cards:", f"How many of the {puzzle.state.rules.deck.total()}?"]

    def explain(self, puzzle: Puzzle, scene: Scene) -> Explanation:
        def tricks(move: Move) -> list[str]:
            return _tricks(puzzle.state, move, puzzle.goal)

        target = "each opposing pawn" if puzzle.goal == "bump" else "Home"
        hardest = max(puzzle.solution, key=lambda move: len(tricks(move)))
        hints = (
            next(iter(tricks(hardest)), f"Count the squares from each of your pawns to {target}."),
            f"You are looking for {counted(len(puzzle.cards), 'different card')}.",
            f"One is the {face(hardest.card)}: {scene.tell(hardest)}.",
        )
        why = f"You can {_deed(puzzle)} with {card_list(puzzle.cards, 'or')}. {_arithmetic(puzzle)}"
        return Explanation(hints=hints, why=why)

    def mark(self, puzzle: Puzzle, answers: Sequence[object]) -> Mark:
        scene = Scene.of(puzzle.state)
        parts = [part for each in answers for part in _parts(puzzle.state, each)]
        cards = {part for part in parts if isinstance(part, Card)}
        shares = {part for part in parts if isinstance(part, Fraction)}
        if wrong := sorted(cards.difference(puzzle.cards), key=card_order):
            return Mark(correct=False, message=_why_not(puzzle, scene, wrong[0]))
        missed = [move for move in puzzle.solution if move.card not in cards]
        if missed and (cards or not shares):
            told = f"There is also the {face(missed[0].card)}: {scene.tell(missed[0])}."
            return Mark(correct=False, message=told)
        if shares - {puzzle.chance}:
            return Mark(
                correct=False, message=f"That is not the share. {self.explain(puzzle, scene).why}"
            )
        return Mark(correct=True, message=f"Right. {_arithmetic(puzzle)}")

    def quiz(self, puzzle: Puzzle, scene: Scene) -> QuizTurn:
        moves = dict(zip(puzzle.cards, puzzle.solution, strict=True))
        share = _share_turn(puzzle, scene)
        choices = [
            Choice(
                label=printed_face(card),
                texts=(str(card),),
                correct=card in moves,
                message=sentence(scene.tell(moves[card]))
                if card in moves
                else _why_not(puzzle, scene, card),
                line=[(scene, moves[card])] if card in moves else [],
                then=share if card in moves else None,
            )
            for card in puzzle.state.rules.cards
        ]
        prompt = f"Choose every card that would let you {_deed(puzzle)}."
        return QuizTurn(
            scene=scene,
            prompt=prompt,
            choices=choices,
            find_all=True,
            otherwise="That is not a card.",
        )


def _deed(puzzle: Puzzle) -> str:
    return DEEDS[puzzle.goal or ""]


def _tricks(state: State, move: Move, goal: Goal | None) -> list[str]:
    """Returns a hint for each of the `_TRICKS` that `move` uses to reach the goal."""
    themes = set(themes_of([(state, move)])) - ({"start"} if move.card is SORRY else set())
    told = events(state, move)
    slid_over = {square for event in told if isinstance(event, Slid) for square in event.path}
    if not any(isinstance(event, Bumped) and event.square in slid_over for event in told):
        themes.discard("slide")
    if goal == "home":
        themes &= {"split"}
    card = a_card(move.card).capitalize()
    return [hint.format(card=card) for theme, hint in _TRICKS.items() if theme in themes]


def _arithmetic(puzzle: Puzzle) -> str:
    rules = puzzle.state.rules
    total, size = copies(rules, puzzle.cards), rules.deck.total()
    terms = " + ".join(str(rules.deck[card]) for card in puzzle.cards)
    count = f"{terms} = {total}" if len(puzzle.cards) > 1 else total
    return (
        f"That is {count} of the {size} cards: {total}/{size}, or {percent(Fraction(total, size))}."
    )


def _why_not(puzzle: Puzzle, scene: Scene, card: Card) -> str:
    cause = (cannot_bump if puzzle.goal == "bump" else cannot_get_home)(scene, card)
    return sentence(f"{a_card(card)} does not do it{f': {cause}' if cause else ''}")


def _share_turn(puzzle: Puzzle, scene: Scene) -> QuizTurn:
    """Returns the quiz's turn on the share of the deck. Its wrong choices are common mistakes."""
    size, right = puzzle.state.rules.deck.total(), copies(puzzle.state.rules, puzzle.cards)
    kinds = len(puzzle.cards)
    counts = sorted({right, kinds, 4 * kinds, 4 * kinds + 1, right + 4})
    advice = "Add up how many of each of those cards the deck has."
    choices = [
        Choice(
            label=f"{count} of {size}",
            texts=tuple(dict.fromkeys([f"{count}/{size}", str(Fraction(count, size))])),
            correct=count == right,
            message=_arithmetic(puzzle) if count == right else advice,
        )
        for count in counts
        if count <= size
    ]
    prompt = f"How many of the {size} cards is that?"
    return QuizTurn(scene=scene, prompt=prompt, choices=choices, hints=(advice,), otherwise=advice)


def _parts(state: State, answer: object) -> Iterator[Card | Fraction]:
    """Yields the cards and shares in an answer such as `"3, 7 and sorry: 12/45"`.

    A move counts as its card.
    """
    if isinstance(answer, Move | Fraction):
        yield card_in(state, answer.card) if isinstance(answer, Move) else answer
        return
    # Drop each move's action, which follows a colon. A share may follow one too, and is kept.
    moves_as_cards = re.sub(r":(?!\d+/)\S+", "", str(answer)[:1000])
    for word in re.findall(r"[\w!/]+", moves_as_cards):
        try:
            if word.lower() not in ("and", "or"):
                yield read_chance(word) if "/" in word else card_in(state, word)
        except NotationError:
            message = f"{quote(word)} is neither a card nor a share, such as '13/45'."
            raise UnreadableAnswerError(message) from None
