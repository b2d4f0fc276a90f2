"""Describes a wrong answer in words, for a finding's message.

We see boards and not moves. So a message says that the engine allows a move only if it was asked
about that move, or if no other plausible move gives the board. Otherwise it says what came back.
"""

from sorry_rules.conformance.boards import Outcome, Pawn, changes, pawns_of
from sorry_rules.conformance.diagnosis.inferred.differences import IMPOSSIBLE, Symptom
from sorry_rules.conformance.diagnosis.inferred.readings import ON_PARTNER
from sorry_rules.core.board import HOME, START, square_name
from sorry_rules.core.cards import card_name
from sorry_rules.core.describe import describe
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import SPLIT, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, why_illegal


def in_words(symptom: Symptom) -> tuple[str, Move | None]:
    """Returns a description of the symptom, and its move if that is certain."""
    state, card = symptom.trial.case.state, symptom.trial.case.card
    move, board = symptom.move or _only_reading(symptom), symptom.board
    if board and symptom.kind in IMPOSSIBLE:
        square = board.shared_square()
        fault = "cannot be" if square is None else f"has two pawns on {square}"
        cause = f"After {move}, the" if move else f"With {card_name(card)}, the"
        return f"{cause} engine's board {fault}. It has {_changed(symptom, board)}.", move
    if state.is_over:
        does = f"still plays {card_name(card)}"
        if symptom.kind == "winners":
            given = symptom.trial.extra[0].winners if symptom.trial.extra else None
            does = f"gives {join_words(given or ['nobody'])} as the winners"
        return f"{join_words(state.winners).capitalize()} won, but the engine {does}.", move
    if move and (reason := why_illegal(state, move)):
        return f"The engine allows {move}. {reason.message}", move
    if move and board and move.kind is SPLIT and symptom.traits and not symptom.trial.case.move:
        lacking, surplus = changes(pawns_of(apply(state, move)), board.pawns)
        nearest = f"The nearest has {_places(surplus)} in the place of {_places(lacking)}."
        return f"The board of {move} is not among the engine's. {nearest}", move
    if move and board:
        return f"After {move}, {_contrast(Outcome.of(apply(state, move)), board)}", move
    if move:
        meaning = describe(state, move).removesuffix(".")
        lacks = "The engine refuses" if symptom.trial.case.move else "No board comes back for"
        return f"{lacks} {move} ({meaning}), which is legal.", move
    assert board
    if board.pawns == pawns_of(state):
        usable = legal_moves(state, card)[0]
        return f"The engine leaves the board as it is, although {usable} can be played.", None
    words = f"No legal move with {card_name(card)} gives the engine's board"
    return f"{words}, which has {_changed(symptom, board)}.", None


def _only_reading(symptom: Symptom) -> Move | None:
    """Returns the one illegal move that gives the board, unless something else could give it."""
    case, missing = symptom.trial.case, symptom.trial.missing
    # A lost move may have gone astray, and a split can be misplayed in too many ways to rule out.
    if case.powers.split or any(move.steps for each in missing for move in each.moves):
        return None
    if len(symptom.readings) != 1 or symptom.ruling or symptom.kind not in ("allowed", ON_PARTNER):
        return None
    rule, _, move, _ = symptom.readings[0]
    return move if move and case.rules_against([move]) == {rule} else None


def _changed(symptom: Symptom, board: Outcome) -> str:
    left, came = changes(pawns_of(symptom.trial.case.state), board.pawns)
    return f"{_places(came)} in the place of {_places(left)}"


def _place(pawn: Pawn) -> str:
    return f"{'in' if pawn[1] in (START, HOME) else 'on'} {square_name(pawn[1])}"


def _places(pawns: list[Pawn]) -> str:
    return join_words([f"{pawn[0]} {_place(pawn)}" for pawn in pawns[:8]] or ["nothing"])


def _contrast(right: Outcome, board: Outcome) -> str:
    if board.pawns != right.pawns:
        lacking, surplus = changes(right.pawns, board.pawns)
        if len(lacking) == len(surplus) == 1:
            return (
                f"{surplus[0][0]} ends {_place(surplus[0])}, and should end {_place(lacking[0])}."
            )
        return f"the engine ends with {_places(surplus)}, and should end with {_places(lacking)}."
    if not board.winners_fit(right):
        theirs, ours = (join_words(each.winners or ["nobody"]) for each in (board, right))
        return f"the engine says that {theirs} has won, and should say that {ours} has."
    if not board.saved_fits(right):
        theirs, ours = (",".join((each.saved or ())[:8]) or "nobody" for each in (board, right))
        return f"the engine leaves saved cards with {theirs}, and should leave them with {ours}."
    return f"the engine gives the next turn to {board.turn}, and should give it to {right.turn}."
