"""The evaluator: a small neural network, in pure Python, that estimates the chances to win.

The inputs are binary and mostly off. Seats are numbered clockwise from the player to move. Empty
seats are counted too, since they affect the distances on the board. If the rules have fewer than
four pawns, the missing ones count as Home.

One hidden layer of rectified linear units produces a score for each seat, and a softmax turns the
scores into probabilities. There is one network for each number of players, and one for teams.

`sorry_rules.sim.training` creates the weights files. Each holds little-endian 16-bit floats: a row
of `HIDDEN` weights for each input, and then a row for each seat's score.
"""

import math
import struct
from functools import lru_cache
from importlib.resources import files
from operator import mul

from sorry_rules.core.board import HOME, PROGRESS, START
from sorry_rules.core.colors import COLORS, ByColor
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State, read_state

PAWNS = 4

# Offsets within one seat's inputs. First comes one input for each progress that a pawn can have,
# then one for each number of pawns in Start, the same for Home, and two for saved cards (one card,
# or more).
IN_START, IN_HOME, SAVED, PER_SEAT = 65, 70, 75, 77
# After the seats come two inputs for rule options, and one that is always on. `INPUTS` is the
# total.
CAN_KEEP, ANY_START, BIAS, INPUTS = range(len(COLORS) * PER_SEAT, len(COLORS) * PER_SEAT + 4)

HIDDEN = 128
ROWS = INPUTS + len(COLORS)
NETWORKS = ("two", "three", "four", "teams")


def network_for(state: State) -> str:
    return NETWORKS[3 if state.rules.teams else len(state.players) - 2]


def caveats(rules: Rules) -> list[str]:
    """Returns what a user should be told about the estimates under `rules`, as sentences."""
    rough = "The evaluator was trained on the printed deck, so its chances are a rough guide here."
    return [rough] if rules.card_options else []


def weight_bytes(network: str) -> bytes:
    return (files(__package__) / "weights" / f"{network}.f16").read_bytes()


@lru_cache(maxsize=len(NETWORKS))
def _rows(network: str) -> tuple[tuple[float, ...], ...]:
    return tuple(struct.iter_unpack(f"<{HIDDEN}e", weight_bytes(network)))


def _inputs(state: State) -> list[int]:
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


def win_chances(state: State) -> ByColor[float]:
    """Returns each colour's estimated chance to win, from 0 to 1, before the next card is drawn.

    Partners both get their team's chance. In a finished game, the winners get 1 and the others 0.
    The evaluator was trained on the printed deck, and knows nothing of cards that the rules define.

    >>> from sorry_rules import parse_state
    >>> round(win_chances(parse_state("red=safe1,home,home,home yellow=start"))["red"], 1)
    0.9
    """
    if read_state(state).is_over:
        return ByColor({color: float(color in state.winners) for color in state.players})
    rows, first = _rows(network_for(state)), COLORS.index(state.turn)
    sums = map(sum, zip(*[rows[number] for number in _inputs(state)], strict=True))
    hidden = [each if each > 0 else 0.0 for each in sums]
    sides = 2 if state.rules.teams else len(COLORS)
    seats = {color: (COLORS.index(color) - first) % sides for color in state.players}
    scores = {seat: sum(map(mul, hidden, rows[INPUTS + seat])) for seat in set(seats.values())}
    top = max(scores.values())
    odds = {seat: math.exp(score - top) for seat, score in scores.items()}
    total = sum(odds.values())
    return ByColor({color: odds[seat] / total for color, seat in seats.items()})
