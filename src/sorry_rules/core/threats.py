"""Finds the pawns that an opponent could send to Start with one card."""

from collections.abc import Iterator

import attrs

from sorry_rules.core.board import TRACK, Square
from sorry_rules.core.cards import Card
from sorry_rules.core.colors import Color, ColorLike, read_color
from sorry_rules.core.events import Bumped, Switched, events
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.rules import team
from sorry_rules.core.state import State, read_state
from sorry_rules.core.value import Value


@attrs.frozen(kw_only=True)
class Threat(Value):
    """The player `by` could send the pawn on `square` to Start, with any one of `cards`."""

    square: int
    by: Color
    cards: tuple[Card, ...]


def threats(state: State, color: ColorLike) -> tuple[Threat, ...]:
    """Returns the threats to the pawns of `color`, sorted by square and then in turn order.

    There is one for each pawn on the track and each opponent who could send it to Start if they
    moved next, whether by a count, a slide, a split or Sorry!. Saved cards play no part.

    >>> from sorry_rules import parse_state
    >>> (threat,) = threats(parse_state("red=40 yellow=35,home,home,home"), "red")
    >>> print(threat.square, threat.by, *threat.cards)
    40 yellow 5
    """
    state, color = read_state(state), read_color(color)
    found: dict[tuple[Square, Color], list[Card]] = {}
    opponents = [each for each in state.players if each not in team(state.rules, color)]
    for by in opponents:
        their_turn = state.replace(turn=by, saved=())
        for card in state.rules.cards:
            moves = legal_moves(their_turn, card)
            for square in {each for move in moves for each in _bumped(their_turn, move, color)}:
                found.setdefault((square, by), []).append(card)
    pairs = ((square, by) for square in TRACK for by in opponents if (square, by) in found)
    return tuple(Threat(square=s, by=by, cards=tuple(found[s, by])) for s, by in pairs)


def _bumped(state: State, move: Move, color: Color) -> Iterator[Square]:
    """Yields the squares on which the pawns of `color` that `move` bumps stood before it."""
    came_from: dict[Square, Square] = {}
    for event in events(state, move):
        if isinstance(event, Switched):
            came_from[event.source] = event.target
        elif isinstance(event, Bumped) and event.color is color:
            yield came_from.get(event.square, event.square)
