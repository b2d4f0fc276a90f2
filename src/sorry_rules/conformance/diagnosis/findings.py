"""Putting a cause into words."""

from sorry_rules.conformance.diagnosis.inferred.differences import Symptom
from sorry_rules.conformance.diagnosis.inferred.wrong_endings import wrong_effect
from sorry_rules.conformance.outcome import Outcome, Pawn, changes, pawns_of
from sorry_rules.conformance.report.report import Finding
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.board import HOME, START, square_name
from sorry_rules.core.cards import card_name
from sorry_rules.core.messages import join_words
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply, why_illegal
from sorry_rules.core.narration.describe import describe
from sorry_rules.core.state import State

_MOST_BOARDS = 50


def finding(id: str, count: int, trial: Trial, symptom: Symptom | None, ruling: bool) -> Finding:
    """The finding that `trial` shows."""
    state, card = trial.case.state, trial.case.card
    moves = legal_moves(state, card)
    turn = apply(state, moves[0]).turn if moves else state.turn  # for boards that give none
    words = _words(symptom) if symptom else f"With {card_name(card)}, {trial.error}"
    missing = (str(apply(state, each.moves[0]) if each.moves else state) for each in trial.missing)
    return Finding(
        id=id,
        rule=id.partition("/")[0],
        ruling=ruling,
        count=count,
        message=f"{trial.place}: {words}" if trial.place else words,
        state=state,
        card=card,
        move=trial.case.move,
        missing=tuple(missing),
        extra=tuple(board.text(state, turn) for board in trial.extra[:_MOST_BOARDS]),
    )


def _places(pawns: list[Pawn]) -> str:
    words = [f"{c} {'in' if s in (START, HOME) else 'on'} {square_name(s)}" for c, s in pawns[:8]]
    return join_words(words) if words else "nothing"


def _distance(state: State, board: Outcome) -> int:
    return len(changes(pawns_of(state), board.pawns)[0])


def _words(symptom: Symptom) -> str:
    state, card = symptom.trial.case.state, symptom.trial.case.card
    move, board = symptom.move, symptom.board
    if state.is_over:
        return f"The game is over, but the engine still plays {card_name(card)}."
    if board and not move and symptom.trial.played:  # a legal move that ended wrongly?
        near = (m for m in legal_moves(state, card) if m.steps and wrong_effect(state, m, board))
        move = min(near, key=lambda m: _distance(apply(state, m), board), default=None)
    if move and (reason := why_illegal(state, move)):
        return f"The engine accepts {move}. {reason.message}"
    if move and board:
        return f"In {move}, {_contrast(Outcome.of(apply(state, move)), board)}"
    if move:
        return f"The engine does not allow {move}, which is legal. {describe(state, move)}"
    assert board
    left, came = changes(pawns_of(state), board.pawns)
    if not (left or came):
        usable = legal_moves(state, card)[0]
        return f"The engine lets {state.turn} pass, although {usable} can be played."
    return (
        f"No legal move with {card_name(card)} gives the engine's board, which has"
        f" {_places(came)} in the place of {_places(left)}."
    )


def _contrast(right: Outcome, board: Outcome) -> str:
    if board.pawns != right.pawns:
        lacking, surplus = changes(right.pawns, board.pawns)
        return f"the engine ends with {_places(surplus)}, and should end with {_places(lacking)}."
    if not board.saved_fits(right):
        theirs, ours = (",".join((each.saved or ())[:8]) or "nobody" for each in (board, right))
        return f"the engine leaves saved cards with {theirs}, and should leave them with {ours}."
    return f"the engine gives the next turn to {board.turn}, and should give it to {right.turn}."
