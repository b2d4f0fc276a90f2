"""Guesses which move an engine was attempting when it returned an illegal board."""

import attrs

from sorry_rules.conformance.boards import geometry_of, on_board, pawns_of
from sorry_rules.conformance.diagnosis.inferred.differences import Symptom
from sorry_rules.conformance.diagnosis.inferred.traits import traits_of
from sorry_rules.conformance.outcome import changes
from sorry_rules.core.board import HOME
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.state import side_to_move


def attempts(symptom: Symptom) -> dict[Move, frozenset[str]]:
    """Returns the moves that the engine may have meant, with their traits.

    These are the legal moves, plus those that the moved pawns would have if the player's other
    pawns were out of the way and Home needed no exact count.
    """
    state, card = symptom.trial.case.state, symptom.trial.case.card
    assert symptom.board
    side, lifted = side_to_move(state), changes(pawns_of(state), symptom.board.pawns)[0]
    alone = {c: [s for s in state.pawns(c) if s is HOME or (c, s) in lifted] for c in side}
    rules = attrs.evolve(state.rules, overshoot=True)
    unhindered = on_board(state.replace(pawns=alone), geometry_of(state), rules)
    meant = {
        move: traits_of(unhindered, move)
        for move in legal_moves(unhindered, card)
        if all((step.color, step.source) in lifted for step in move.steps)
    }
    return meant | {move: traits_of(state, move) for move in legal_moves(state, card)}
