"""Turning the board by a quarter, so that each colour takes the place of the next."""

import attrs

from sorry_rules import Color, Move, State, Step

COLORS = list(Color)


def quarter(value):
    """`value` on a board that is turned by a quarter."""
    match value:
        case Color():
            return COLORS[(COLORS.index(value) + 1) % 4]
        case int():
            return (value + 15) % 60
        case Step(color, source, target):
            return Step(quarter(color), quarter(source), quarter(target))
        case Move():
            return attrs.evolve(
                value, player=quarter(value.player), steps=map(quarter, value.steps)
            )
        case State():
            return State.from_pawns(
                {quarter(color): map(quarter, value.pawns(color)) for color in value.players},
                turn=quarter(value.turn),
                rules=value.rules,
                saved=[quarter(c) for c in value.players for _ in range(value.saved(c))],
            )
    return value
