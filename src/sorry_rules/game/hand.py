"""The rules that depend on the cards held: drawn-card, and the limit on discards of `hand`."""

from sorry_rules.core.cards import Card, card_name
from sorry_rules.core.move import PASS, Move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import is_legal
from sorry_rules.core.moves.refusals.reason import Reason
from sorry_rules.core.state import State


def may_discard(state: State, cards: tuple[Card, ...]) -> bool:
    """Whether no card of a hand has a move that must-move would force. Without `hand`, True."""
    passes = (Move(state.turn, card, PASS) for card in cards)
    return not state.rules.hand or all(is_legal(state, each) for each in passes)


def moves_with(state: State, cards: tuple[Card, ...]) -> tuple[Move, ...]:
    """The legal moves of the player who holds `cards`."""
    if len(cards) == 1:
        return legal_moves(state, cards[0])
    moves = [move for card in dict.fromkeys(cards) for move in legal_moves(state, card)]
    may_pass = may_discard(state, cards)
    return tuple(move for move in moves if may_pass or move.kind is not PASS)


def against_cards(state: State, cards: tuple[Card, ...], move: Move) -> Reason | None:
    """What the cards held have against `move`. The board may have more."""
    if move.card in cards and move.kind is not PASS:
        return None
    if move.player is not state.turn or state.is_over:
        return None  # whoever is not to move must learn nothing of the cards from a refusal
    if move.card not in cards:
        lacks = "does not hold" if state.rules.hand else "did not draw"
        return Reason("drawn-card", f"{state.turn.title()} {lacks} {card_name(move.card)}.")
    if not may_discard(state, cards):
        if not may_discard(state, (move.card,)):
            return None  # must-move, which the board will say
        return Reason("hand", "No card may be discarded while another in the hand can be used.")
    return None
