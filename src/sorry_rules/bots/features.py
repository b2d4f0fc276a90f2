"""Encodes a position as the evaluator's inputs, which are binary and mostly off.

Seats are numbered clockwise from the player to move. Empty seats are counted too, since they affect
the distances on the board. If the rules have fewer than four pawns, the missing ones count as Home.
"""

from sorry_rules.core.board import HOME, PROGRESS, START
from sorry_rules.core.colors import COLORS
from sorry_rules.core.state import State

PAWNS = 4

# Offsets within one seat's inputs. First comes one input for each progress that a pawn can have,
# then one for each number of pawns in Start, the same for Home, and two for saved cards (one card,
# or more).
IN_START, IN_HOME, SAVED, PER_SEAT = 65, 70, 75, 77
# After the seats come two inputs for rule options, and one that is always on. `INPUTS` is the
# total.
CAN_KEEP, ANY_START, BIAS, INPUTS = range(len(COLORS) * PER_SEAT, len(COLORS) * PER_SEAT + 4)


def inputs(state: State) -> list[int]:
    """Returns the indexes of the inputs that are on."""
    rules, first = state.rules, COLORS.index(state.turn)
    on = [BIAS, *[CAN_KEEP] * rules.can_keep, *[ANY_START] * rules.any_start]
    for color in state.players:
        base, squares = (COLORS.index(color) - first) % len(COLORS) * PER_SEAT, state.pawns(color)
        on += (base + PROGRESS[color][s] for s in squares if s is not START and s is not HOME)
        on.append(base + IN_START + squares.count(START))
        on.append(base + IN_HOME + squares.count(HOME) + PAWNS - rules.pawns)
        if saved := state.saved(color):
            on.append(base + SAVED + (saved > 1))
    return on
