"""Finds the rule that an illegal move breaks.

`legality` decides whether a move is legal. This module is called only for moves that are not, and
picks the explanation that is most useful to the player.
"""

from sorry_rules.core.board import (
    TRACK,
)
from sorry_rules.core.cards import ELEVEN, SORRY, Card, card_name
from sorry_rules.core.move import KEEP, PASS, SPLIT, STEP, SWITCH, Move, Step, played_card
from sorry_rules.core.moves.listing import forced_moves, forcing_move
from sorry_rules.core.moves.refusals.reason import (
    Reason,
    about_move,
    blocked,
    by_option,
    game_over,
    with_params,
)
from sorry_rules.core.moves.refusals.splits import against_split
from sorry_rules.core.moves.refusals.steps import against_pawn, against_step
from sorry_rules.core.moves.switches import switch_hops
from sorry_rules.core.state import State
from sorry_rules.core.tables.hops import play_hop


def explain(state: State, move: Move) -> Reason:
    """Returns the `Reason` for a move that is known to be illegal."""
    return about_move(_against(state, move), move)


def rule_against(state: State, move: Move) -> str:
    """Returns only the id of the rule that an illegal move breaks. Faster than `explain`."""
    return _against(state, move).rule


def _against(state: State, move: Move) -> Reason:
    if state.is_over:
        return game_over(state.winners)
    if move.player is not state.turn:
        message = f"It is {state.turn}'s turn, not {move.player}'s."
        return with_params(Reason("turn-order", message), turn=state.turn)
    if reason := _saved_card(state, move):
        return reason
    if move.kind is PASS:
        return _pass(state, move.card)
    if move.kind is SPLIT:
        return against_split(state, move.card, move.steps)
    step = move.steps[0]
    if reason := against_pawn(state, step):
        return reason
    if move.kind is SWITCH:
        return _switch(state, move.card, step)
    return against_step(state, played_card(move), step)


def _pass(state: State, card: Card) -> Reason:
    example = forcing_move(state._turn, state._board, card)
    if example and example.kind is SWITCH:
        reason = by_option(state, "must-switch", f"One switch is {example}.")
    else:
        reason = Reason("must-move", f"This card can be used, so it must be played. Try {example}.")
    return with_params(reason, example=example)


def _saved_card(state: State, move: Move) -> Reason | None:
    if move.kind is PASS and move.card is SORRY and state.rules.can_keep and not move.saved:
        return Reason("keep-sorry", "A Sorry! card that is not played is kept: play sorry:keep.")
    if not move.saved and move.kind is not KEEP:
        return None
    if not state.rules.can_keep:
        message = f"No card can be saved under {state.rules}."
    elif not move.saved:
        message = f"Only Sorry! can be kept, not {card_name(move.card)}."
    elif not state.saved(move.player):
        message = f"{move.player.title()} has no saved Sorry! card."
    elif move.card is SORRY:
        message = "A saved card cannot take the place of a drawn Sorry!: play the drawn one."
    elif move.kind is not STEP:
        message = "A saved Sorry! card moves one pawn, as a drawn one does."
    else:
        return None
    return Reason("keep-sorry", message)


def _switch(state: State, card: Card, step: Step) -> Reason:
    if card is not ELEVEN:
        return Reason("eleven-switch", f"Only an 11 switches pawns, not {card_name(card)}.")
    if step.source not in TRACK or step.target not in TRACK:
        return Reason("safety-protects", "A pawn in Start, Safety or Home cannot be switched.")
    turn, board = state._turn, state._board
    can_count = bool(forced_moves(turn, board, turn.tables.drawn[ELEVEN]))
    if hops := switch_hops(turn, board, step, can_count):
        return blocked(state, play_hop(board, hops[0]), hops[1])
    other = state.occupant(step.target)
    if state.rules.partner_switch and other in state._turn.team and other is not step.color:
        return Reason(
            "partner-switch",
            f"Partners switch only from {state.turn}'s own pawn, and only when the team has no"
            " forward 11 and no opponent is on the track.",
        )
    return Reason("eleven-switch", f"A switch needs an opponent's pawn: {step.target} has none.")
