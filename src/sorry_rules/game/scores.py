"""Scoring for the points version of the game."""

from sorry_rules.core.board import HOME
from sorry_rules.core.colors import ByColor, Color
from sorry_rules.core.rules import team
from sorry_rules.core.state import State, read_state
from sorry_rules.game.game import Game, moment_of

_POINTS_A_PAWN = 5
_BONUS = {0: 100, 1: 50, 2: 25}  # keyed by the most pawns that any opponent has in Home


def scores(state: State | Game) -> ByColor[int]:
    """Returns each colour's score in the points game. Partners have the same score.

    A side scores 5 points for each of its pawns in Home. The winners also score 5 for each opposing
    pawn that is not in Home, and a bonus of 100, 50 or 25 if the best opponent has 0, 1 or 2 pawns
    in Home.

    For a `Game`, these are the points when first place was decided, and a side that had resigned by
    then scores 0. Its pawns count for the winners as they stood when it resigned.

    >>> from sorry_rules import parse_state
    >>> scores(parse_state("red=home,home,home,home yellow=home"))
    {Color.RED: 85, Color.YELLOW: 5}
    """
    if not isinstance(state, Game):
        return ByColor(_points([read_state(state)], state.winners))
    tables = [each.table for each in moment_of(state).since() if not each.table.finished]
    resigned = dict.fromkeys((color for side in tables[-1].resigned for color in side), 0)
    return ByColor(_points([table.state for table in tables], state.winners) | resigned)


def _points(states: list[State], winners: tuple[Color, ...]) -> dict[Color, int]:
    """Scores each colour by the last of these positions that it is in."""
    rules = states[0].rules
    home = {color: state.pawns(color).count(HOME) for state in states for color in state.players}
    points = {c: _POINTS_A_PAWN * sum(home[mate] for mate in team(rules, c)) for c in home}
    opposing = [count for color, count in home.items() if color not in winners]
    for winner in winners:
        points[winner] += _POINTS_A_PAWN * sum(rules.pawns - count for count in opposing)
        points[winner] += _BONUS.get(max(opposing), 0)
    return points
