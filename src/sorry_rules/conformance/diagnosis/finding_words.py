"""Describes a wrong answer in words, for a finding's message."""

from sorry_rules.conformance.boards import Outcome, Pawn, changes, pawns_of
from sorry_rules.conformance.diagnosis.inferred.differences import IMPOSSIBLE, Symptom
from sorry_rules.conformance.diagnosis.inferred.wrong_endings import wrong_effect
from sorry_rules.core.board import HOME, START, square_name
from sorry_rules.core.cards import card_name
from sorry_rules.core.describe import describe
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import PASS, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, why_illegal
from sorry_rules.core.state import State

_PASSING = ("must-move", "eleven-optional")  # the rules that a pass can break


def in_words(symptom: Symptom, rule: str) -> tuple[str, Move | None]:
    """Returns a description of the symptom as a breach of `rule`, and its move if one is known."""
    state, card = symptom.trial.case.state, symptom.trial.case.card
    move, board = symptom.move or symptom.readings.get(rule), symptom.board
    if board and symptom.kind in IMPOSSIBLE:
        square = board.shared_square()
        fault = "cannot be" if square is None else f"has two pawns on {square}"
        cause = f"After {move}, the" if move else f"With {card_name(card)}, the"
        return f"{cause} engine's board {fault}. It has {_changed(state, board)}.", move
    if state.is_over:
        does = f"still plays {card_name(card)}"
        if symptom.kind == "winners":
            given = symptom.trial.extra[0].winners if symptom.trial.extra else None
            does = f"gives {join_words(given or ['nobody'])} as the winners"
        return f"{join_words(state.winners).capitalize()} won, but the engine {does}.", move
    if board and not move and symptom.trial.played:  # a legal move that ended wrongly?
        near = (m for m in legal_moves(state, card) if m.steps and wrong_effect(state, m, board))
        move = min(near, key=lambda m: board.distance(pawns_of(apply(state, m))), default=None)
    if board and not move and board.pawns == pawns_of(state):
        usable = legal_moves(state, card)[0]
        words = f"The engine leaves the board as it is, although {usable} can be played."
        return words, Move(state.turn, card, PASS) if rule in _PASSING else None
    if move:
        return _about_a_move(state, move, board), move
    assert board
    words = f"No legal move with {card_name(card)} gives the engine's board"
    return f"{words}, which has {_changed(state, board)}.", None


def _about_a_move(state: State, move: Move, board: Outcome | None) -> str:
    if reason := why_illegal(state, move):
        return f"The engine allows {move}. {reason.message}"
    if board:
        return f"In {move}, {_contrast(Outcome.of(apply(state, move)), board)}"
    meaning = describe(state, move).removesuffix(".")
    return f"The engine does not allow {move} ({meaning}), which is legal."


def _changed(state: State, board: Outcome) -> str:
    left, came = changes(pawns_of(state), board.pawns)
    return f"{_places(came)} in the place of {_places(left)}"


def _places(pawns: list[Pawn]) -> str:
    words = [f"{c} {'in' if s in (START, HOME) else 'on'} {square_name(s)}" for c, s in pawns[:8]]
    return join_words(words) if words else "nothing"


def _contrast(right: Outcome, board: Outcome) -> str:
    if board.pawns != right.pawns:
        lacking, surplus = changes(right.pawns, board.pawns)
        return f"the engine ends with {_places(surplus)}, and should end with {_places(lacking)}."
    if not board.winners_fit(right):
        theirs, ours = (join_words(each.winners or ["nobody"]) for each in (board, right))
        return f"the engine says that {theirs} has won, and should say that {ours} has."
    if not board.saved_fits(right):
        theirs, ours = (",".join((each.saved or ())[:8]) or "nobody" for each in (board, right))
        return f"the engine leaves saved cards with {theirs}, and should leave them with {ours}."
    return f"the engine gives the next turn to {board.turn}, and should give it to {right.turn}."
