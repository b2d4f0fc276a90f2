"""Boards as an engine reports them (`Outcome`), and their comparison with positions.

Unlike a `State`, an engine's board may be impossible, or may have another geometry.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from sorry_rules.core.bitboard import squares_of
from sorry_rules.core.board import HOME, SQUARES, START, TRACK, Geometry, Square, read_square
from sorry_rules.core.colors import COLORS, Color, read_color
from sorry_rules.core.errors import InvalidStateError, NotationError
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State, make_state, saved_cards, turn_on, write_position
from sorry_rules.core.tables import turns
from sorry_rules.notation.fields import as_list, as_object, as_string
from sorry_rules.notation.json_forms import pawns_from_json

Pawn: TypeAlias = tuple[Color, Square]
Pawns: TypeAlias = tuple[tuple[Square, ...], ...]  # the sorted squares of each of the four colours

_ORDER = {square: place for place, square in enumerate(SQUARES)}
_MOST_PAWNS = 16


class Outcome(NamedTuple):
    """The pawns after a move, and optionally the next turn, the saved cards and the winners.

    An optional field is None if the engine did not report it, and is then not compared.
    """

    pawns: Pawns
    turn: Color | None = None
    saved: tuple[Color, ...] | None = None
    winners: tuple[Color, ...] | None = None

    @staticmethod
    def of(state: State) -> "Outcome":
        turn = None if state.is_over else state.turn
        return Outcome(pawns_of(state), turn, saved_cards(state), state.winners)

    def fits(self, other: "Outcome") -> bool:
        """Returns whether the two agree in every field that both report."""
        return (
            self.pawns == other.pawns
            and self.turn_fits(other)
            and self.saved_fits(other)
            and self.winners_fit(other)
        )

    def winners_fit(self, other: "Outcome") -> bool:
        return self.winners == other.winners or self.winners is None or other.winners is None

    def turn_fits(self, other: "Outcome") -> bool:
        return self.turn is other.turn or not (self.turn and other.turn)

    def saved_fits(self, other: "Outcome") -> bool:
        return self.saved == other.saved or self.saved is None or other.saved is None

    def lifted(self, before: State) -> list[Pawn]:
        """Returns the pawns of `before` that are no longer in their place on this board."""
        return changes(pawns_of(before), self.pawns)[0]

    def distance(self, right: Pawns) -> int:
        """Returns how many of the `right` pawns this board lacks."""
        return len(changes(right, self.pawns)[0])

    def by_color(self) -> dict[Color, tuple[Square, ...]]:
        return {
            color: squares for color, squares in zip(COLORS, self.pawns, strict=True) if squares
        }

    def is_possible(self, before: State) -> bool:
        """Returns whether this is a valid board for the players and rules of `before`."""
        try:
            return State.from_pawns(self.by_color(), rules=before.rules).players == before.players
        except InvalidStateError:
            return False

    def shared_square(self) -> Square | None:
        """Returns a square that illegally holds more than one pawn, or None."""
        taken = Counter(
            (square, None if square in TRACK else color)
            for color, squares in self.by_color().items()
            for square in squares
            if square not in (START, HOME)
        )
        return next((square for (square, _), count in taken.items() if count > 1), None)

    def text(self, before: State, turn: Color) -> str:
        """Returns the board in position notation, even if it is impossible.

        If the engine did not report them, the turn is `turn` and the saved cards are as in
        `before`.
        """
        saved = saved_cards(before) if self.saved is None else self.saved
        return write_position(self.by_color(), self.turn or turn, saved, before.rules)


def on_board(state: State, geometry: Geometry, rules: Rules | None = None) -> State:
    """Returns the same position on a board with another geometry, which later positions inherit.

    Other `rules` must allow the position. Text, JSON, pickles and `replace` support only the
    standard board.
    """
    ring = turns(rules or state.rules, geometry, state.players)
    return make_state(state._board, turn_on(state._board, ring, state.turn), state._saved)


def geometry_of(state: State) -> Geometry:
    return state._turn.geometry


def pawns_of(state: State) -> Pawns:
    """Returns the pawns' squares for each of the four colours, in turn order."""
    return _all_squares(state._board)


@lru_cache(maxsize=2**14)  # the same boards are judged under many rule sets
def _all_squares(board: int) -> Pawns:
    return tuple([squares_of(board, color) for color in COLORS])


def offset(square: int, other: int) -> int:
    """Returns the signed distance from `other` to `square`, the shorter way round the track."""
    half = len(TRACK) // 2
    return (square - other + half) % len(TRACK) - half


def changes(before: Pawns, after: Pawns) -> tuple[list[Pawn], list[Pawn]]:
    """Returns the (colour, square) pairs that lost a pawn, and those that gained one."""
    left: list[Pawn] = []
    came: list[Pawn] = []
    for color, old, new in zip(COLORS, before, after, strict=True):
        if old != new:
            left += ((color, square) for square in _less(old, new))
            came += ((color, square) for square in _less(new, old))
    return left, came


def _less(squares: tuple[Square, ...], others: tuple[Square, ...]) -> list[Square]:
    rest = list(squares)
    for square in others:
        if square in rest:
            rest.remove(square)
    return rest


def arranged(placed: Mapping[Color, list[Square]]) -> Pawns:
    return tuple([tuple(sorted(placed.get(c, ()), key=_ORDER.__getitem__)) for c in COLORS])


def read_outcome(data: object, before: State) -> Outcome:
    """Reads one board of a reply. Omitted pawns are in Start, and unknown fields are ignored."""
    fields = as_object(data, "a board", ["pawns"])
    placed: dict[Color, list[Square]] = {color: [] for color in before.players}
    for name, given in pawns_from_json(fields["pawns"]).items():
        color = read_color(name)
        if len(given) > _MOST_PAWNS:
            raise NotationError(f"{color} has {len(given)} pawns")
        squares = list(map(read_square, given))
        if color in placed or any(square is not START for square in squares):
            placed[color] = squares
    for color in before.players:
        placed[color] += [START] * (before.rules.pawns - len(placed[color]))
    turn, saved = fields.get("turn"), fields.get("saved")
    return Outcome(
        arranged(placed),
        None if turn is None else read_color(as_string(turn, "turn")),
        None if saved is None else _colors(saved, "saved"),
        _winners(fields.get("winners")),
    )


def _winners(given: object) -> tuple[Color, ...] | None:
    """Reads `winners`, or returns None if it is malformed.

    The protocol lets an engine add fields of its own, and one of them may have this name.
    """
    try:
        return None if given is None else _colors(given, "winners")
    except NotationError:
        return None


def _colors(given: Any, field: str) -> tuple[Color, ...]:
    colors = (read_color(as_string(name, f"each of {field}")) for name in as_list(given, field))
    return tuple(sorted(colors, key=COLORS.index))
