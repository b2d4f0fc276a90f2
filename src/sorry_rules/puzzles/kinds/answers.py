"""Parses the moves in a solver's answer, and builds the phrases that several kinds share."""

from sorry_rules.core.cards import SORRY, Card, card_name
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.move import Move, read_move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import why_illegal
from sorry_rules.core.state import State, powers_in
from sorry_rules.near_misses import by_outcome
from sorry_rules.notation.text import parse_move
from sorry_rules.puzzles.explaining.scene import Scene, a_card, face, sentence


class UnreadableAnswerError(SorryError):
    """Raised for an answer that the question does not allow. The message is for the solver."""


def legal_answer(state: State, card: Card, answer: object) -> Move:
    """Returns the legal move with `card` that `answer` names, as a `Move` or as text.

    Raises `UnreadableAnswerError` if it is not a move, plays another card or is illegal.
    """
    try:
        move = parse_move(state, answer) if isinstance(answer, str) else read_move(answer)
    except NotationError as error:
        raise UnreadableAnswerError(f"That is not a move: {error}.") from None
    if move.card is not card:
        raise UnreadableAnswerError(f"{move} plays the wrong card: the card is {card_name(card)}.")
    if reason := why_illegal(state, move):
        raise UnreadableAnswerError(f"{move} is not legal. {reason.message}")
    return move


def alike_moves(state: State, card: Card) -> list[tuple[Move, ...]]:
    """Returns the legal moves, grouped by the position they end in. Each group is one answer."""
    return [tuple(moves) for moves in by_outcome(state, legal_moves(state, card)).values()]


def you_draw(scene: Scene, card: Card) -> str:
    return f"You are {scene.solver}, and you draw {a_card(card)}."


def play_it(scene: Scene, card: Card) -> str:
    player = scene.state.turn
    saved = ", or a saved Sorry! card" if scene.state.saved(player) and card is not SORRY else ""
    whose = "your" if player is scene.solver else f"{player}'s"
    return f"Play {whose} {face(card)}{saved}."


def which_pawn(scene: Scene, move: Move) -> str:
    """Returns a hint that names the pawns of a move, but not where they go."""
    names = [scene.name(step.color, step.source) for step in move.steps]
    if move.saved:
        return f"Move {names[0]} with a saved Sorry! card."
    if len(names) > 1:
        return sentence(f"split the {move.card} between {' and '.join(names)}")
    return sentence(f"move {names[0]}" if names else "you need not move a pawn")


def room_for(words: str, state: State, card: Card) -> list[str]:
    """Returns the labels of the blank lines for one move. A card that splits gets two."""
    return [words, ""] if powers_in(state, card).split else [words]
