"""The rules that depend on a player's cards: drawn-card, and the limit on discards under `hand`."""

from sorry_rules.core.cards import Card, card_name
from sorry_rules.core.move import PASS, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import is_legal
from sorry_rules.core.reason import Reason
from sorry_rules.core.state import State, card_in


def may_discard(state: State, cards: tuple[Card, ...]) -> bool:
    """Returns whether every card in the hand may be passed. Always true without `hand`."""
    passes = (Move(state.turn, card, PASS) for card in cards)
    return not state.rules.hand or all(is_legal(state, each) for each in passes)


def moves_with(state: State, cards: tuple[Card, ...]) -> tuple[Move, ...]:
    """Returns the legal moves of the player to move, who holds `cards`."""
    if len(cards) == 1:
        return legal_moves(state, cards[0])
    moves = [move for card in dict.fromkeys(cards) for move in legal_moves(state, card)]
    may_pass = may_discard(state, cards)
    return tuple(move for move in moves if may_pass or move.kind is not PASS)


def against_cards(state: State, cards: tuple[Card, ...], move: Move) -> Reason | None:
    """Returns why a move by the player to move is illegal with the cards held, or None.

    The move may still be illegal on the board.
    """
    if move.card in cards and move.kind is not PASS:
        return None
    if move.card not in cards:
        card_in(state, move.card)  # raises the usual error if the rule set has no such card
        lacks = "does not hold" if state.rules.hand else "did not draw"
        return Reason("drawn-card", f"{state.turn.title()} {lacks} {card_name(move.card)}.")
    if not may_discard(state, cards):
        if not may_discard(state, (move.card,)):
            return None  # this breaks must-move, which the check of the board reports
        return Reason("hand", "No card may be discarded while another in the hand can be used.")
    return None
