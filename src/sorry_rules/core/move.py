"""The `Move` and `Step` values. Their legality depends on a position, and is checked in `play`."""

from collections.abc import Iterable
from itertools import islice

import attrs

from sorry_rules.core.arguments import Word, read_list, read_name
from sorry_rules.core.board import Square, SquareLike, Zone, read_square
from sorry_rules.core.cards import SORRY, Card, CardLike, read_card
from sorry_rules.core.colors import Color, ColorLike, read_color
from sorry_rules.core.errors import NotationError, wrong_type
from sorry_rules.core.value import Value, draft_of


class MoveKind(Word):
    """The kind of a move.

    - `STEP` moves one pawn, by a count or with a Sorry! card.
    - `SPLIT` divides a count, such as the 7, between pawns.
    - `SWITCH` swaps two pawns, as an 11 can.
    - `PASS` discards the card without moving.
    - `KEEP` saves a Sorry! card for later, under the option `keep-sorry`.
    """

    STEP = "step"
    SPLIT = "split"
    SWITCH = "switch"
    PASS = "pass"
    KEEP = "keep"


STEP, SPLIT, SWITCH, PASS, KEEP = MoveKind

MOST_PARTS = 7  # the most parts that a split can have, under any-split

# For each kind of move: the minimum and maximum number of steps, and their wording in an error.
_STEP_COUNTS = {
    STEP: (1, 1, "one step"),
    SPLIT: (2, MOST_PARTS, "two steps, or up to seven under any-split"),
    SWITCH: (1, 1, "one step"),
    PASS: (0, 0, "no steps"),
    KEEP: (0, 0, "no steps"),
}


def plain(square: Square) -> int | str:
    """Returns a square as a plain int or str, so that its `repr` needs no import."""
    return square.value if isinstance(square, Zone) else square


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Step(Value):
    """The movement of one pawn within a move.

    The pawn of `color` moves from `source` to `target`. `target` is the square that it lands on,
    before any slide.

    >>> print(Step("red", "start", 4))
    start-4
    """

    color: Color
    source: Square
    target: Square

    def __init__(self, color: ColorLike, source: SquareLike, target: SquareLike) -> None:
        self.__attrs_init__(
            read_color(color), read_square(source, "source"), read_square(target, "target")
        )

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    def __repr__(self) -> str:
        return f"Step({self.color.value!r}, {plain(self.source)!r}, {plain(self.target)!r})"


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Move(Value):
    """What `player` does with the drawn `card`.

    `kind` is a `MoveKind` or its text, and `steps` holds a `Step` for each pawn that the player
    moves. A `step` or a `switch` has one, and a `pass` or a `keep` has none. A `split` has two, in
    the order played, or up to seven under `any-split`. If `saved` is true, the player plays a saved
    Sorry! card instead of the drawn card.

    The constructor raises `NotationError` if the number of steps does not fit the kind. It does not
    check that the move is legal. `str(move)` returns the notation that `parse_move` reads.

    >>> print(Move("red", 7, "split", [Step("red", 12, 15), Step("yellow", 40, 44)]))
    7:12-15,yellow/40-44
    """

    player: Color
    card: Card
    kind: MoveKind
    steps: tuple[Step, ...]
    saved: bool

    def __init__(
        self,
        player: ColorLike,
        card: CardLike,
        kind: MoveKind | str,
        steps: Iterable[Step] = (),
        *,
        saved: bool = False,
    ) -> None:
        if not isinstance(kind, MoveKind):
            kind = read_name(kind, "kind", "move kind", list(MoveKind))
        steps = read_steps(steps, "steps")
        fewest, most, wanted = _STEP_COUNTS[kind]
        if not fewest <= len(steps) <= most:
            raise NotationError(f"a move of the kind {kind} has {wanted}")
        if not isinstance(saved, bool):
            raise wrong_type("saved", "True or False", saved)
        self.__attrs_init__(read_color(player, "player"), read_card(card), kind, steps, saved)

    def __str__(self) -> str:
        joint = "x" if self.kind is SWITCH else "-"
        action = ",".join(
            f"{'' if s.color is self.player else s.color + '/'}{s.source}{joint}{s.target}"
            for s in self.steps
        )
        return f"{self.card}:{'saved:' if self.saved else ''}{action or self.kind}"

    def __repr__(self) -> str:
        parts = [repr(word.value) for word in (self.player, self.card, self.kind)]
        if self.steps:
            parts.append(repr(list(self.steps)))
        if self.saved:
            parts.append("saved=True")
        return f"Move({', '.join(parts)})"


def played_card(move: Move) -> Card:
    """Returns the card actually played: Sorry! if a saved one replaces the drawn card."""
    return SORRY if move.saved else move.card


def read_move(value: object) -> Move:
    """Returns `value`, or raises `TypeError` if it is not a `Move`."""
    if not isinstance(value, Move):
        raise wrong_type("move", "a Move (parse_move or move_from_json makes one)", value)
    return value


def read_steps(steps: Iterable[Step], parameter: str) -> tuple[Step, ...]:
    """Returns `steps` as a checked tuple. Reads at most eight, enough to detect too many."""
    taken = tuple(islice(read_list(steps, parameter, "Step"), MOST_PARTS + 1))
    for step in taken:
        if not isinstance(step, Step):
            raise wrong_type(f"each of {parameter}", "a Step", step)
    return taken


_Draft = draft_of(Move)


def make_split(player: Color, card: Card, steps: tuple[Step, ...]) -> Move:
    """Builds a split quickly, skipping the constructor's checks.

    Other moves are prebuilt in tables, but there are too many splits for that.
    """
    draft = _Draft()
    draft.player, draft.card, draft.kind = player, card, SPLIT
    draft.steps, draft.saved = steps, False
    draft.__class__ = Move
    move: Move = draft
    return move
