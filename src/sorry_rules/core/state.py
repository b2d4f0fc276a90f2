"""Positions. Every way to make one is here, and each validates."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, NoReturn, TypeAlias, TypeVar

import attrs

from sorry_rules.core.arguments import read_list
from sorry_rules.core.board import (
    CIRCLE,
    HOME,
    STANDARD,
    START,
    Geometry,
    Square,
    SquareLike,
    read_square,
)
from sorry_rules.core.colors import COLORS, Color, ColorLike, read_color, read_players
from sorry_rules.core.errors import InvalidStateError, wrong_type
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import plain
from sorry_rules.core.parse_rules import read_rules
from sorry_rules.core.rules import Rules, RulesLike
from sorry_rules.core.tables.bitboard import SPOTS, all_squares, spot_on, squares_of
from sorry_rules.core.tables.rulebook import Rulebook, rulebook
from sorry_rules.core.tables.turns import Turn, turns
from sorry_rules.core.value import Value, draft_of

# A mapping's key type is invariant, so this lets dict[Color, ...] and dict[str, ...] both pass.
ColorKey = TypeVar("ColorKey", bound=str)

Saved: TypeAlias = tuple[int, ...]  # the number of saved cards of each colour, in turn order
_NONE_SAVED: Saved = (0,) * len(COLORS)


@attrs.frozen(
    init=False, repr=False, eq=False, match_args=False, getstate_setstate=False, weakref_slot=False
)
class State(Value):
    """A position: the pawns, the turn, the saved cards and the rules.

    It holds no deck, no history and no randomness. Make one with `initial_state`,
    `parse_state` or `State.from_pawns`.
    """

    _board: int
    _turn: Turn
    _saved: Saved

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("make a State with initial_state, parse_state or State.from_pawns")

    @staticmethod
    def from_pawns(
        pawns: Mapping[ColorKey, Iterable[SquareLike]],
        *,
        turn: ColorLike | None = None,
        rules: RulesLike = "family",
        saved: Iterable[ColorLike] = (),
    ) -> "State":
        """The position with these colours seated. Pawns that are left out are in Start.

        `turn` defaults to the first seated colour. `saved` names a colour once for each Sorry!
        that it has saved. Raises `InvalidStateError` for an impossible position.

        >>> print(State.from_pawns({"red": [12, "safe3"], "yellow": []}, rules="modern"))
        red=start,12,safe3 yellow=start,start,start turn=red rules=modern
        """
        if not isinstance(pawns, Mapping):
            raise wrong_type("pawns", "a mapping from colours to lists of squares", pawns)
        rules = read_rules(rules)
        players = read_players(list(pawns), "pawns")
        if rules.teams and len(players) < len(COLORS):
            raise InvalidStateError(f"teams needs four players, not only {join_words(players)}")
        player = players[0] if turn is None else _seated(turn, players, "turn")
        board = 0
        for color, squares in pawns.items():
            board = _place(board, read_color(color), squares, rules)
        return make_state(
            board,
            _turn_on(board, rulebook(rules, STANDARD), players, player),
            _count_saved(saved, rules, players),
        )

    def replace(
        self,
        *,
        pawns: Mapping[ColorKey, Iterable[SquareLike] | None] | None = None,
        turn: ColorLike | None = None,
        rules: RulesLike | None = None,
        saved: Iterable[ColorLike] | None = None,
    ) -> "State":
        """A position like this one, validated as by `from_pawns`.

        `pawns` changes only the colours that it names. `None` for a colour unseats it, with its
        saved cards; if it was to move, the next colour is.

        >>> print(initial_state(3, rules="modern").replace(pawns={"red": None, "blue": [20]}))
        blue=start,start,20 yellow=start,start,start turn=blue rules=modern
        """
        if not isinstance(pawns, Mapping | None):
            raise wrong_type("pawns", "a mapping from colours to lists of squares", pawns)
        # Pawns in Start are left out, so that a rule set with fewer pawns can take them away.
        placed: dict[Color, Iterable[SquareLike] | None] = {
            color: [square for square in self.pawns(color) if square is not START]
            for color in self.players
        }
        placed |= {read_color(name, "pawns"): squares for name, squares in (pawns or {}).items()}
        seated = {color: squares for color, squares in placed.items() if squares is not None}
        if turn is None:
            seat = self._turn.seat
            turn = next((c for c in COLORS[seat:] + COLORS[:seat] if c in seated), None)
        return State.from_pawns(
            seated,
            turn=turn,
            rules=self.rules if rules is None else rules,
            saved=[c for c in saved_cards(self) if c in seated] if saved is None else saved,
        )

    @property
    def turn(self) -> Color:
        """The player to move."""
        return self._turn.player

    @property
    def next_player(self) -> Color:
        """The player who sits after the one to move."""
        players = self._turn.players
        return players[(players.index(self.turn) + 1) % len(players)]

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._turn.rules

    @property
    def players(self) -> tuple[Color, ...]:
        """The seated colours, in turn order."""
        return self._turn.players

    @property
    def winners(self) -> tuple[Color, ...]:
        """The colours of the side that has won. Empty until the end."""
        return self._turn.winners

    @property
    def is_over(self) -> bool:
        """Whether a side has all its pawns Home."""
        return self._turn.winners != ()

    def pawns(self, color: ColorLike) -> tuple[Square, ...]:
        """A colour's squares: Start, track ascending, Safety, Home. Empty if it is not seated."""
        return squares_of(self._board, read_color(color))

    def saved(self, color: ColorLike) -> int:
        """How many Sorry! cards a colour has saved."""
        return self._saved[COLORS.index(read_color(color))]

    def occupant(self, square: SquareLike) -> Color | None:
        """The colour on a track square. None if the square is empty, or is not on the track."""
        spot = spot_on(self._board, read_square(square))
        return spot.color if spot else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return (
            self._board == other._board
            and self._turn.key == other._turn.key
            and self._saved == other._saved
        )

    def __hash__(self) -> int:
        # An int's own hash folds bits that are 61 apart, which would make many boards collide.
        return hash((self._board % _HASH_PRIME, self._turn.key, self._saved))

    def __str__(self) -> str:
        pawns = {color: self.pawns(color) for color in self.players}
        return write_position(pawns, self.turn, saved_cards(self), self.rules)

    def __repr__(self) -> str:
        pawns, turn, rules, saved = self._literals()
        held = f", saved={saved}" if saved else ""
        return f"State.from_pawns({pawns}, turn={turn!r}, rules={rules!r}{held})"

    def __reduce__(self) -> tuple[Callable[..., "State"], tuple[Any, ...]]:
        return _unpickle, self._literals()

    def _literals(self) -> tuple[dict[str, list[int | str]], str, str, list[str]]:
        pawns = {color.value: list(map(plain, self.pawns(color))) for color in self.players}
        return pawns, self.turn.value, str(self.rules), list(map(str, saved_cards(self)))


_HASH_PRIME = 1_000_000_000_000_000_003
_Draft = draft_of(State)


def make_state(board: int, turn: Turn, saved: Saved) -> State:
    """A state from parts that are known to be valid."""
    draft = _Draft()
    draft._board, draft._turn, draft._saved = board, turn, saved
    draft.__class__ = State
    state: State = draft
    return state


def _unpickle(pawns: dict[str, list[int | str]], turn: str, rules: str, saved: list[str]) -> State:
    return State.from_pawns(pawns, turn=turn, rules=rules, saved=saved)


def initial_state(
    players: int | Iterable[ColorLike] = 4,
    *,
    rules: RulesLike = "family",
    first: ColorLike | None = None,
) -> State:
    """The position before the first card, for a count of players or a list of colours.

    >>> print(initial_state(2, rules="modern+quick-start", first="yellow"))
    red=start,start,4 yellow=start,start,34 turn=yellow rules=modern+quick-start
    """
    rules = read_rules(rules)
    seated = read_players(players, "players")
    pawns = {color: [CIRCLE[color]] if rules.quick_start else [] for color in seated}
    turn = None if first is None else _seated(first, seated, "first")
    return State.from_pawns(pawns, turn=turn, rules=rules)


def read_state(value: object, parameter: str = "state") -> State:
    """`value`, which must be a `State`."""
    if not isinstance(value, State):
        raise wrong_type(parameter, "a State (parse_state reads one from text)", value)
    return value


def on_board(state: State, geometry: Geometry, rules: Rules | None = None) -> State:
    """The same pawns on a board with another geometry. The positions that follow stay on it.

    This is for the validator alone, which sees to it that any other `rules` allow the position.
    Text, JSON, pickles and `replace` know only the standard board.
    """
    book = rulebook(rules or state.rules, geometry)
    turn = _turn_on(state._board, book, state.players, state.turn)
    return make_state(state._board, turn, state._saved)


def with_board(state: State, board: int) -> State:
    """The same turn and saved cards with other pawns, which may have ended the game."""
    turn = _turn_on(board, state._turn.book, state.players, state.turn)
    return make_state(board, turn, state._saved)


def pawns_of(state: State) -> tuple[tuple[Square, ...], ...]:
    """The squares of each of the four colours, in turn order."""
    return all_squares(state._board)


def geometry_of(state: State) -> Geometry:
    return state._turn.book.geometry


def saved_cards(state: State) -> tuple[Color, ...]:
    """Each colour, once for every card that it has saved."""
    if state._saved == _NONE_SAVED:
        return ()
    return tuple(c for c, count in zip(COLORS, state._saved, strict=True) for _ in range(count))


def side_to_move(state: State) -> tuple[Color, ...]:
    """The colours that the player to move moves and wins with."""
    return state._turn.team


def write_position(
    pawns: Mapping[Color, Iterable[Square]], turn: Color, saved: Iterable[Color], rules: Rules
) -> str:
    """The notation of a position's parts, whether or not they make a valid one."""
    fields = [f"{color}={','.join(map(str, squares))}" for color, squares in pawns.items()]
    fields.append(f"turn={turn}")
    if holders := ",".join(saved):
        fields.append(f"saved={holders}")
    return " ".join([*fields, f"rules={rules}"])


def _seated(name: ColorLike, players: tuple[Color, ...], parameter: str) -> Color:
    color = read_color(name, parameter)
    if color not in players:
        raise InvalidStateError(
            f"{parameter} names {color}, but the players are {join_words(players)}"
        )
    return color


def _place(board: int, color: Color, squares: Iterable[SquareLike], rules: Rules) -> int:
    """`board` with all the pawns of one more colour."""
    parameter = f"pawns[{color.value!r}]"
    given = islice(read_list(squares, parameter, "squares"), rules.pawns + 1)
    placed = [read_square(square, parameter) for square in given]
    if len(placed) > rules.pawns:
        raise InvalidStateError(f"{color} has too many pawns: {rules} gives it {rules.pawns}")
    for square in placed + [START] * (rules.pawns - len(placed)):
        spot = SPOTS[color][square]
        if square not in (START, HOME) and board & spot.mask:  # one-per-square
            raise InvalidStateError(f"{color} has two pawns on {square}, which holds only one")
        if other := spot_on(board, square):
            raise InvalidStateError(
                f"{other.color} and {color} are both on {square}, which holds only one pawn"
            )
        board += spot.one
    return board


def _turn_on(board: int, book: Rulebook, players: tuple[Color, ...], player: Color) -> Turn:
    ring = turns(book, players)
    winners = tuple(color for color, turn in ring.items() if board & turn.homes == turn.all_home)
    if not winners:
        return ring[player]
    if winners != ring[winners[0]].team:
        raise InvalidStateError(f"{join_words(winners)} have finished, but only one side can")
    return ring[player].won_by(winners)


def _count_saved(saved: Iterable[ColorLike], rules: Rules, players: tuple[Color, ...]) -> Saved:
    held = Counter(_seated(name, players, "saved") for name in read_list(saved, "saved", "colours"))
    if not held:
        return _NONE_SAVED
    if not rules.can_keep:
        raise InvalidStateError(f"saved must be empty, because {rules} lets no card be kept")
    return tuple(held[color] for color in COLORS)
