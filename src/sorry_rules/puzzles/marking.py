"""Marking an answer by its outcome, and saying why a wrong one is wrong."""

from collections.abc import Iterable
from fractions import Fraction

import attrs

from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import Card, card_name
from sorry_rules.core.errors import NotationError
from sorry_rules.core.move import Move, read_move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply, why_illegal
from sorry_rules.core.state import State, side_to_move
from sorry_rules.notation.text import parse_move
from sorry_rules.puzzles.puzzle import Puzzle, placed_solution
from sorry_rules.puzzles.search import WinSearch


@attrs.frozen(kw_only=True)
class Mark:
    """Whether an answer is right, which is also its truth value, and a `message` for the solver."""

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct


class _Wrong(Exception):
    """Ends the marking, with the reason."""


def mark(puzzle: Puzzle, answer: Move | str | Iterable[Move | str]) -> Mark:
    """Mark a move, or a list of them. Any move that ends in the solution's position is right.

    For `moves`, give every legal move. For `win`, give the first move, or go on along the main
    line, with or without the opponents' replies.
    """
    answers = (
        [answer] if isinstance(answer, Move | str) else list(read_list(answer, "answer", "moves"))
    )
    if not answers:
        return Mark(
            correct=False,
            message="No move is given. If the card cannot be used, the move is a pass.",
        )
    try:
        if puzzle.kind == "moves":
            return _mark_list(puzzle, answers)
        return _mark_line(puzzle, answers)
    except _Wrong as wrong:
        return Mark(correct=False, message=str(wrong))


def _read(state: State, card: Card, answer: Move | str) -> Move:
    try:
        move = parse_move(state, answer) if isinstance(answer, str) else read_move(answer)
    except NotationError as error:
        raise _Wrong(f"That is not a move: {error}.") from None
    if move.card is not card:
        raise _Wrong(f"{move} plays the wrong card: the card is {card_name(card)}.")
    if reason := why_illegal(state, move):
        raise _Wrong(f"{move} is not legal. {reason.message}")
    return move


def _mark_list(puzzle: Puzzle, answers: list[Move | str]) -> Mark:
    state = puzzle.state
    reached = {apply(state, _read(state, puzzle.cards[0], answer)) for answer in answers}
    missed = [move for move in puzzle.solution if apply(state, move) not in reached]
    if missed:
        return Mark(
            correct=False, message=f"Those are legal, but there is more: {missed[0]}, for one."
        )
    return Mark(correct=True, message="Right: those are all the moves.")


def _mark_line(puzzle: Puzzle, answers: list[Move | str]) -> Mark:
    for played, (state, right) in enumerate(placed_solution(puzzle)):
        if not answers:
            break
        goal = apply(state, right)
        if right.player in side_to_move(puzzle.state):
            move = _read(state, right.card, answers.pop(0))
            if apply(state, move) != goal:
                return Mark(correct=False, message=why_wrong(puzzle, state, played, move))
        elif _reaches(state, right.card, answers[0], goal):
            answers.pop(0)
    return (
        Mark(correct=False, message="The answer has too many moves.")
        if answers
        else Mark(correct=True, message="Right.")
    )


def _reaches(state: State, card: Card, answer: Move | str, goal: State) -> bool:
    try:
        return apply(state, _read(state, card, answer)) == goal
    except _Wrong:
        return False


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}"


def why_wrong(puzzle: Puzzle, state: State, played: int, move: Move) -> str:
    """What is wrong with a legal move of a `win` or `best` puzzle, after so many cards."""
    after = apply(state, move)
    if puzzle.kind == "best":
        chance = next(c for each, c in puzzle.chances.items() if apply(state, each) == after)
        best = max(puzzle.chances.values())
        return f"{move} gives a chance of {percent(chance)}, and the best move {percent(best)}."
    search, replies = WinSearch(puzzle.state, puzzle.cards), []
    for index, card in enumerate(puzzle.cards[played + 1 :], played + 2):
        if after.is_over or after.turn in search.side:
            break
        defences = [m for m in legal_moves(after, card) if not search.wins(apply(after, m), index)]
        reply = max(defences or legal_moves(after, card), key=lambda m: apply(after, m).is_over)
        replies.append(f"{reply.player} plays {reply}")
        after = apply(after, reply)
    end = f"{after.turn} wins" if after.is_over else "the cards that are left cannot force a win"
    return f"After {move}, {', '.join([*replies, f'and {end}']) if replies else end}."
