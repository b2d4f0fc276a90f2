"""Generates near misses: illegal moves that a player or an engine might mistake for legal ones."""

from collections.abc import Iterator
from itertools import permutations

from sorry_rules.core.board import (
    CIRCLE,
    HOME,
    PROGRESS,
    ROUTE,
    SAFETY,
    STANDARD,
    START,
    TRACK,
    Square,
)
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY, Card
from sorry_rules.core.colors import Color
from sorry_rules.core.move import PASS, SPLIT, STEP, SWITCH, Move, MoveKind, Step
from sorry_rules.core.moves.play import is_legal
from sorry_rules.core.rules import team
from sorry_rules.core.state import State
from sorry_rules.core.tables.walks import counts


def near_misses_of(state: State, card: Card, *, thorough: bool = False) -> list[Move]:
    """Returns plausible illegal moves with `card`.

    `thorough` adds moves with wrong counts, splits and moves with saved cards.
    """
    moves = dict.fromkeys(_candidates(state, card, thorough))
    return [move for move in moves if not is_legal(state, move)]


def likely_targets(color: Color, source: Square, count: int) -> list[Square]:
    """Returns where a count leads if no rule forbids it, and where buggy engines take it."""
    route, place = ROUTE[color], PROGRESS[color][source]
    if count > 0:
        targets = [route[min(place + count, len(route) - 1)]] if source is not HOME else []
    else:
        targets = [STANDARD.behind(color, source, -count)[-1]] if source is not START else []
    if source is START and count > 0:
        targets.append(CIRCLE[color])
    elif source is not HOME and place + count >= len(route):  # bouncing back off Home
        targets.append(route[2 * (len(route) - 1) - place - count])
    if isinstance(source, int):
        targets.append((source + count) % len(TRACK))
        if 0 <= -count - place - 2 < len(SAFETY):  # back over the entry, and into Safety
            targets.append(SAFETY[-count - place - 2])
    return list(dict.fromkeys(targets))


def _steps(color: Color, source: Square, count: int) -> list[Step]:
    return [Step(color, source, target) for target in likely_targets(color, source, count)]


def _candidates(state: State, card: Card, thorough: bool) -> Iterator[Move]:
    def move(kind: MoveKind, *steps: Step, saved: bool = False) -> Move:
        return Move(state.turn, card, kind, steps, saved=saved)

    side = team(state.rules, state.turn)
    pawns = [(c, square) for c in state.players for square in dict.fromkeys(state.pawns(c))]
    own = [pawn for pawn in pawns if pawn[0] in side]
    out = [pawn for pawn in pawns if pawn[1] not in (START, HOME)]
    if not (card is SORRY and state.rules.can_keep):  # a pass and a keep look alike on the board
        yield move(PASS)
    for count in (each.steps for each in counts(state.rules, card)):
        for pawn in [*own, *(pawn for pawn in out if pawn not in own)][: len(own) + 1]:
            yield from (move(STEP, step) for step in _steps(*pawn, count))
        for wrong in {count - 1, count + 1, -count} - {0} if thorough else ():
            yield from (move(STEP, step) for pawn in own for step in _steps(*pawn, wrong)[:1])
    if card is SEVEN and thorough:
        for one, other in permutations(own, 2):
            for a, b in [*((n, 7 - n) for n in range(1, 7)), (3, 3), (4, 4), (-1, 6), (-1, 8)]:
                yield from (move(SPLIT, x, y) for x in _steps(*one, a) for y in _steps(*other, b))
    for color, source in own:
        targets = [square for other, square in out if (other, square) != (color, source)]
        if card is ELEVEN and source is not HOME:
            yield from (move(SWITCH, Step(color, source, target)) for target in targets)
        if card is SORRY and source is not HOME:
            yield from (move(STEP, Step(color, source, target)) for target in targets)
        elif source is START and thorough and state.rules.can_keep:
            yield from (move(STEP, Step(color, source, to), saved=True) for to in targets[:1])
