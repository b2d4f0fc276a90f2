"""Encodes moves as action numbers and positions as vectors, from one player's point of view.

The board is rotated until that player sits in red's seat, so one policy can play any seat. A pawn's
rank is its order within its colour, from 0 for the one furthest from Home. The pawns that can be
moved are numbered by rank: the player's four, and then the partner's. The pawns that can be the
target of a switch or a Sorry! card are numbered likewise, four for each seat, clockwise.

`docs/learning.md` lists the ranges of the actions and the layout of an observation.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from struct import Struct
from typing import SupportsIndex

from sorry_rules.core.arguments import read_between, read_number
from sorry_rules.core.bitboard import ANYWHERE, spot_on, squares_of
from sorry_rules.core.board import HOME, PROGRESS, ROUTE, STANDARD, START, Square
from sorry_rules.core.cards import SORRY, Card
from sorry_rules.core.colors import COLORS, Color, ColorLike
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import quote
from sorry_rules.core.move import SPLIT, SWITCH, Move, Step, played_card
from sorry_rules.core.rules import RulesLike, refuse_options
from sorry_rules.core.splits import find_split, shares
from sorry_rules.core.state import State, initial_state

MAX_MOVES = 5000

CARDS = tuple(Card)
_TEN = Card.TEN
_PAWNS = 4
_OURS, _ALL = 2 * _PAWNS, len(COLORS) * _PAWNS
_SIZES = (
    len(CARDS) * _OURS,
    _OURS,
    _OURS * _OURS * 6,
    _OURS * _ALL,
    2 * _ALL,
    2 * _ALL + _OURS,
    len(CARDS),
)
_BACK_ONE, _SPLIT, _SWITCH, _SORRY, _SAVED, _NO_MOVE, ACTIONS = accumulate(_SIZES)

_SEAT = {color: seat for seat, color in enumerate(COLORS)}
_CARD = {card: index for index, card in enumerate(CARDS)}
_ORDER = {c: {START: 0} | {square: at for at, square in enumerate(ROUTE[c], 1)} for c in COLORS}

# One seat's part of an observation has an entry for each square of its route, from the square
# before its start circle to safe5. Then come the shares of its pawns in Start and in Home, its
# saved cards, whether the seat is occupied, and whether it is to move.
_IN_START = len(ROUTE[Color.RED]) - 1
_PAWN_ENTRIES = _IN_START + 2
_pack_seat = Struct("3f").pack
_MOST_OF_A_CARD = 5
OBSERVATION_SIZE = len(COLORS) * (_PAWN_ENTRIES + 3) + 2 * len(CARDS)


@lru_cache(maxsize=1024)
def _ranked(color: Color, bits: int) -> list[Square]:
    return sorted(squares_of(bits, color), key=_ORDER[color].__getitem__)


def _ours(state: State, step: Step) -> int:
    """Returns the number, from 0 to 7, of the pawn that a step moves."""
    color = step.color
    rank = _ranked(color, state._board & ANYWHERE[color]).index(step.source)
    return rank if color is state._turn.player else _PAWNS + rank


def _met(state: State, step: Step) -> int | None:
    """Returns the number, from 0 to 15, of the pawn on a step's target, or None if it is empty."""
    if not (spot := spot_on(state._board, step.target)):
        return None
    rank = _ranked(spot.color, state._board & ANYWHERE[spot.color]).index(step.target)
    return (_SEAT[spot.color] - state._turn.seat) % len(COLORS) * _PAWNS + rank


def _split(state: State, first: Step, second: Step, moves: Sequence[Move]) -> int:
    a, b = _ours(state, first), _ours(state, second)
    # If the core lists a split in only one order, it picks the order by square numbers, which
    # depend on the seat. Put the pawns in rank order instead, so that every seat gets the same
    # action.
    turned = (m for m in moves if m.kind is SPLIT and m.steps[0].source == second.source)
    if a > b and not any(m.steps == (second, first) for m in turned):
        a, b, first, second = b, a, second, first
    table = state._turn.cards[Card.SEVEN]
    hops = find_split(table, (first, second))
    assert hops
    ways = shares(table, hops[0].source, hops[1].source)
    return _SPLIT + (a * _OURS + b) * 6 + list(ways).index((hops[0], hops[1]))


def _is_back_one(step: Step) -> bool:
    return STANDARD.behind(step.color, step.source, 1) == (step.target,)


def _action(state: State, move: Move, moves: Sequence[Move]) -> int:
    if not move.steps:
        return _NO_MOVE + _CARD[move.card]
    step = move.steps[0]
    if move.kind is SPLIT:
        return _split(state, step, move.steps[1], moves)
    pawn = _ours(state, step)
    if move.kind is SWITCH:
        return _SWITCH + pawn * _ALL + (_met(state, step) or 0)
    if played_card(move) is SORRY:
        victim = _met(state, step) if step.source is START else None
        if victim is not None:
            return (_SAVED if move.saved else _SORRY) + pawn // _PAWNS * _ALL + victim
        if move.saved:
            return _SAVED + 2 * _ALL + pawn
    if move.card is _TEN and step.source is not START and _is_back_one(step):
        return _BACK_ONE + pawn
    return _CARD[move.card] * _OURS + pawn


def legal_actions(state: State, moves: Sequence[Move]) -> dict[int, Move]:
    """Returns a dict from action number to move, given all the legal `moves` in `state`."""
    return {_action(state, move, moves): move for move in moves}


def chosen_move(actions: dict[int, Move], action: SupportsIndex) -> Move:
    """Returns the move for an action. Raises `SorryError` if it is not among `actions`."""
    number = read_number(action, "action")
    if number not in actions:
        legal = ", ".join(f"{each} ({move})" for each, move in sorted(actions.items())) or "none"
        raise SorryError(f"the action {quote(number)} is not legal: the legal ones are {legal}")
    return actions[number]


def action_of(actions: dict[int, Move], move: Move) -> int:
    """Returns the action for `move`. Raises `SorryError` if it is not among `actions`."""
    for action, each in actions.items():
        if each == move:
            return action
    raise SorryError(f"{move} is not one of the listed moves")


@lru_cache(maxsize=1024)
def _pawns_seen(color: Color, bits: int) -> bytes:
    """Encodes a seat's pawns as 32-bit floats. Cached, since a move leaves most seats unchanged."""
    squares, seen = squares_of(bits, color), array("f", bytes(4 * _PAWN_ENTRIES))
    for square in squares:
        if square is START or square is HOME:
            seen[_IN_START + (square is HOME)] += 1 / _PAWNS
        else:
            seen[PROGRESS[color][square]] = 1
    return seen.tobytes()


@lru_cache(maxsize=1024)
def _cards_seen(cards: tuple[Card, ...]) -> bytes:
    """Encodes the count of each card as 32-bit floats.

    The discards usually grow by one card per move, so the result for `cards[:-1]` is in the cache.
    """
    if not cards:
        return bytes(4 * len(CARDS))
    seen = array("f", _cards_seen(cards[:-1]))
    seen[_CARD[cards[-1]]] = cards.count(cards[-1]) / _MOST_OF_A_CARD
    return seen.tobytes()


def observation(
    state: State, viewer: Color, held: Iterable[Card], discards: Iterable[Card]
) -> bytearray:
    """Returns the observation of `viewer`, as 32-bit floats for `numpy.frombuffer`."""
    seen, first = bytearray(), _SEAT[viewer]
    for color in COLORS[first:] + COLORS[:first]:
        bits = state._board & ANYWHERE[color]
        seen += _pawns_seen(color, bits)
        seen += _pack_seat(min(state._saved[_SEAT[color]] / 4, 1), bits != 0, color is state.turn)
    return seen + _cards_seen(tuple(held)) + _cards_seen(tuple(discards))


def read_opening(players: int | Iterable[ColorLike], rules: RulesLike) -> State:
    """Returns the opening position. Raises `SorryError` for rules that have no encoding."""
    opening = initial_state(players, rules=rules)
    refuse_options(opening.rules, "the learning encoding", "any-split")
    if opening.rules.card_options:
        fixed = "the learning encoding is fixed for the printed cards"
        raise SorryError(f"{fixed}, so it cannot play {opening.rules.card_options[0]}")
    return opening


def read_max_moves(max_moves: int) -> int:
    """Validates `max_moves`, the number of moves after which an unfinished game is stopped."""
    return read_between(max_moves, "max_moves", 1, 10**9)


def rewards(state: State) -> dict[Color, float]:
    """Returns each colour's reward, which is 0 until the game is over.

    Each winner gets 1, and the losers get equal negative rewards that bring the sum to 0.
    """
    winners, losers = len(state.winners), len(state.players) - len(state.winners)
    return {
        color: 1.0 if color in state.winners else -winners / losers + 0.0 for color in state.players
    }
