"""Short ways to ask the engine, so that a test shows little but its position."""

from sorry_rules import apply, legal_moves, parse_move, parse_state, why_illegal


def position(text):
    return parse_state(text, rules="classic")


def listed(text, card):
    return [str(move) for move in legal_moves(position(text), card)]


def after(text, move):
    state = position(text)
    return apply(state, parse_move(state, move))


def reason(text, move):
    state = position(text)
    return why_illegal(state, parse_move(state, move))


def broken(text, move):
    return reason(text, move).rule
