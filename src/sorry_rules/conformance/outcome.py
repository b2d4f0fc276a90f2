"""A board as an engine reports it. Unlike a `State`, it may be impossible."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from sorry_rules.core.board import SQUARES, START, Square, read_square
from sorry_rules.core.colors import COLORS, Color, read_color
from sorry_rules.core.errors import InvalidStateError, NotationError
from sorry_rules.core.state import State, saved_cards, write_position
from sorry_rules.notation.fields import as_list, as_object, as_string
from sorry_rules.notation.json_forms import pawns_from_json

Pawn: TypeAlias = tuple[Color, Square]
Pawns: TypeAlias = tuple[tuple[Square, ...], ...]  # the sorted squares of each of the four colours

_ORDER = {square: place for place, square in enumerate(SQUARES)}
_MOST_PAWNS = 16


@attrs.frozen
class Outcome:
    """`turn` and `saved` are None when they are not given, and so are not compared."""

    pawns: Pawns
    turn: Color | None = None
    saved: tuple[Color, ...] | None = None

    @staticmethod
    def of(state: State) -> "Outcome":
        return Outcome(pawns_of(state), None if state.is_over else state.turn, saved_cards(state))

    def fits(self, other: "Outcome") -> bool:
        """Whether the two agree in all that both give."""
        return self.pawns == other.pawns and self.turn_fits(other) and self.saved_fits(other)

    def turn_fits(self, other: "Outcome") -> bool:
        return self.turn is other.turn or not (self.turn and other.turn)

    def saved_fits(self, other: "Outcome") -> bool:
        return self.saved == other.saved or self.saved is None or other.saved is None

    def by_color(self) -> dict[Color, tuple[Square, ...]]:
        return {
            color: squares for color, squares in zip(COLORS, self.pawns, strict=True) if squares
        }

    def is_possible(self, before: State) -> bool:
        """Whether the same players could have this board."""
        try:
            return State.from_pawns(self.by_color(), rules=before.rules).players == before.players
        except InvalidStateError:
            return False

    def text(self, before: State, turn: Color) -> str:
        """Written like a position. What was not given is as in `before`, and the turn `turn`."""
        saved = saved_cards(before) if self.saved is None else self.saved
        return write_position(self.by_color(), self.turn or turn, saved, before.rules)


def pawns_of(state: State) -> Pawns:
    return tuple([state.pawns(color) for color in COLORS])


def changes(before: Pawns, after: Pawns) -> tuple[list[Pawn], list[Pawn]]:
    """The places that lost a pawn, and those that gained one."""
    left: list[Pawn] = []
    came: list[Pawn] = []
    for color, old, new in zip(COLORS, before, after, strict=True):
        if old != new:
            left += ((color, square) for square in (Counter(old) - Counter(new)).elements())
            came += ((color, square) for square in (Counter(new) - Counter(old)).elements())
    return left, came


def arranged(placed: Mapping[Color, list[Square]]) -> Pawns:
    return tuple([tuple(sorted(placed.get(c, ()), key=_ORDER.__getitem__)) for c in COLORS])


def read_outcome(data: object, before: State) -> Outcome:
    """A board of a reply. Pawns that are left out are in Start, and other fields are ignored."""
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
        None if saved is None else _holders(saved),
    )


def _holders(saved: Any) -> tuple[Color, ...]:
    colors = (read_color(as_string(name, "each of saved")) for name in as_list(saved, "saved"))
    return tuple(sorted(colors, key=COLORS.index))
