"""Asks a puzzle's question, marks an answer and explains the solution, for any kind of puzzle."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.colors import Color
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import Move
from sorry_rules.core.rulebook import card_words
from sorry_rules.core.rules import defined_cards
from sorry_rules.puzzles.explaining.quiz import Explanation, Mark
from sorry_rules.puzzles.explaining.scene import Scene, a_card, sentence
from sorry_rules.puzzles.forcing import owners
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.kinds.answers import UnreadableAnswerError
from sorry_rules.puzzles.puzzle import Puzzle, read_puzzle

Answer: TypeAlias = Move | str | int | Fraction | None

_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four"}


def question(puzzle: Puzzle) -> str:
    """Returns the puzzle's question as English text, which names pawns by their squares."""
    return question_in(Scene.of(read_puzzle(puzzle).state), puzzle)


def question_in(scene: Scene, puzzle: Puzzle) -> str:
    """Returns the question with the scene's pawn names, and notes on what is unusual in it."""
    kind = BY_NAME[puzzle.kind]
    told = [kind.question(puzzle, scene)]
    if partners := [color for color in scene.side if color is not scene.solver]:
        told.append(
            sentence(f"{join_words(partners)} is your partner, and you may move its pawns too")
        )
    if puzzle.state.rules.can_keep and SORRY in puzzle.cards and not kind.asks_for_cards:
        told.append("In these rules, a Sorry! card may be kept for a later turn.")
    rules = puzzle.state.rules
    for card in (c for c in defined_cards(rules) if c in puzzle.cards or kind.turns_on_any_card):
        if card in rules.cards:
            told.append(f"With {a_card(card)}, a player may {card_words(card, rules)}.")
        else:
            told.append(f"The deck has no {card}.")
    for color in puzzle.state.players:
        if count := puzzle.state.saved(color):
            holder = "You are" if color is scene.solver else f"{color.title()} is"
            cards = "card" if count == 1 else "cards"
            told.append(f"{holder} holding {_NUMBERS.get(count, count)} saved Sorry! {cards}.")
    return " ".join(told)


def shown_cards(puzzle: Puzzle) -> list[tuple[Card, Color]]:
    """Returns the cards to display beside the question, each with the player who draws it."""
    cards = () if BY_NAME[puzzle.kind].asks_for_cards else puzzle.cards
    return list(zip(cards, owners(puzzle.state, cards), strict=True))


def explain(puzzle: Puzzle) -> Explanation:
    """Returns an `Explanation`: three hints for the puzzle, and the reason for its answer.

    >>> from sorry_rules import parse_state
    >>> from sorry_rules.puzzles import from_positions
    >>> state = parse_state("red=57,home,home,home yellow=20")
    >>> (puzzle,) = from_positions("win", [(state, [10, 3, 12])])
    >>> explain(puzzle).hints[0]
    'Start from the end: how could your last card, a 12, win?'
    """
    return BY_NAME[read_puzzle(puzzle).kind].explain(puzzle, Scene.of(puzzle.state))


def mark(puzzle: Puzzle, answer: Answer | Iterable[Answer]) -> Mark:
    """Checks an answer to a puzzle, and returns a `Mark` whose message says why a wrong one fails.

    A move can be a `Move` or text in notation. Moves that end in the same position count as the
    same move. What `answer` should be depends on the puzzle's kind:

    - `moves`: every legal move.
    - `best`: one move.
    - `win` and `goal`: the first move, optionally followed by the later ones, with or without the
      opponents' replies.
    - `cards`: the cards, their share of the deck such as `"13/45"`, or both.
    - `legal`: `"legal"`, `"illegal"` or the id of the broken rule.

    An illegal move, or text that cannot be parsed, is marked as wrong instead of raising an error.
    """
    kind = BY_NAME[read_puzzle(puzzle).kind]
    answers = [answer] if isinstance(answer, Answer) else list(read_list(answer, "answer", "moves"))
    if not answers:
        return Mark(correct=False, message=kind.no_answer)
    try:
        return kind.mark(puzzle, answers)
    except UnreadableAnswerError as error:
        return Mark(correct=False, message=str(error))
