"""Scoring for the points version of the game."""

from sorry_rules.core.board import HOME
from sorry_rules.core.colors import ByColor
from sorry_rules.core.rules import team
from sorry_rules.core.state import State, read_state

_POINTS_A_PAWN = 5
_BONUS = {0: 100, 1: 50, 2: 25}  # keyed by the most pawns that any opponent has in Home


def scores(state: State) -> ByColor[int]:
    """Returns each seated colour's score in the points game. Partners have the same score.

    A side scores 5 points for each of its pawns in Home. The winners also score 5 for each opposing
    pawn that is not in Home, and a bonus of 100, 50 or 25 if the best opponent has 0, 1 or 2 pawns
    in Home.

    >>> from sorry_rules import parse_state
    >>> scores(parse_state("red=home,home,home,home yellow=home"))
    {Color.RED: 85, Color.YELLOW: 5}
    """
    rules = read_state(state).rules
    home = {color: state.pawns(color).count(HOME) for color in state.players}
    points = {c: _POINTS_A_PAWN * sum(home[mate] for mate in team(rules, c)) for c in home}
    opposing = [count for color, count in home.items() if color not in state.winners]
    for winner in state.winners:
        points[winner] += _POINTS_A_PAWN * sum(rules.pawns - count for count in opposing)
        points[winner] += _BONUS.get(max(opposing), 0)
    return ByColor(points)
