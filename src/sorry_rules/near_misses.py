"""The moves that the validator and the puzzles ask about.

A near miss is an illegal move that a player or an engine might mistake for a legal one.
"""

from collections.abc import Iterable, Iterator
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
from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.colors import Color
from sorry_rules.core.move import PASS, SPLIT, STEP, SWITCH, Move, MoveKind, Step
from sorry_rules.core.play import apply, is_legal
from sorry_rules.core.rules import card_powers, team
from sorry_rules.core.state import State
from sorry_rules.core.why_illegal import against_move


def by_outcome(state: State, moves: Iterable[Move]) -> dict[State, list[Move]]:
    """Groups legal `moves` by the position that they lead to."""
    ways: dict[State, list[Move]] = {}
    for move in moves:
        ways.setdefault(apply(state, move), []).append(move)
    return ways


def rule_against(state: State, move: Move) -> str:
    """Returns the id of the rule that an illegal move breaks."""
    return against_move(state, move).rule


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

    side, powers = team(state.rules, state.turn), card_powers(state.rules)[card]
    pawns = [(c, square) for c in state.players for square in dict.fromkeys(state.pawns(c))]
    own = [pawn for pawn in pawns if pawn[0] in side]
    out = [pawn for pawn in pawns if pawn[1] not in (START, HOME)]
    if not (card is SORRY and state.rules.can_keep):  # a pass and a keep look alike on the board
        yield move(PASS)
    for count in powers.counts:
        for pawn in [*own, *(pawn for pawn in out if pawn not in own)][: len(own) + 1]:
            yield from (move(STEP, step) for step in _steps(*pawn, count))
        for wrong in {count - 1, count + 1, -count} - {0} if thorough else ():
            yield from (move(STEP, step) for pawn in own for step in _steps(*pawn, wrong)[:1])
    if powers.split and thorough:
        (whole,) = powers.forward
        right = [(n, whole - n) for n in range(1, whole)]
        short, long = (whole - 1) // 2 or 1, whole // 2 + 1
        for one, other in permutations(own, 2):
            for a, b in [*right, (short, short), (long, long), (-1, whole - 1), (-1, whole + 1)]:
                yield from (move(SPLIT, x, y) for x in _steps(*one, a) for y in _steps(*other, b))
    for color, source in own:
        targets = [square for other, square in out if (other, square) != (color, source)]
        if powers.switch and source is not HOME:
            yield from (move(SWITCH, Step(color, source, target)) for target in targets)
        if powers.sorry and source is not HOME:
            yield from (move(STEP, Step(color, source, target)) for target in targets)
        elif source is START and thorough and state.rules.can_keep:
            yield from (move(STEP, Step(color, source, to), saved=True) for to in targets[:1])
