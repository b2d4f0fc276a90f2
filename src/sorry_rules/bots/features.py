"""What the learned evaluator sees of a position: a few of many inputs, which are on or off.

Seats count round the table from the player to move, empty ones too, since they shape the board.
A rule set with fewer pawns is seen as one in which the others are already Home.
"""

from sorry_rules.core.board import HOME, PROGRESS, START
from sorry_rules.core.colors import COLORS
from sorry_rules.core.state import State

PAWNS = 4

# The inputs of one seat: a pawn at each progress; how many are in Start, and how many in Home;
# and one saved card, or more.
IN_START, IN_HOME, SAVED, PER_SEAT = 65, 70, 75, 77
# The inputs of the rule set, after those of the seats.
CAN_KEEP, ANY_START, BIAS, INPUTS = range(len(COLORS) * PER_SEAT, len(COLORS) * PER_SEAT + 4)


def inputs(state: State) -> list[int]:
    """The numbers of the inputs that are on."""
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
