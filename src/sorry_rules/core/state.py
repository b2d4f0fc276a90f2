"""The `State` class, which represents a position, and the functions that build one.

Every public way to build a position validates it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, NoReturn, TypeAlias, TypeVar

import attrs

from sorry_rules.core.arguments import read_list
from sorry_rules.core.bitboard import SPOTS, spot_on, squares_of
from sorry_rules.core.board import CIRCLE, HOME, STANDARD, START, Square, SquareLike, read_square
from sorry_rules.core.cards import Card, Powers, read_card
from sorry_rules.core.colors import COLORS, Color, ColorLike, read_color, read_players
from sorry_rules.core.errors import InvalidStateError, wrong_type
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import plain
from sorry_rules.core.rules import Rules, RulesLike, card_powers, read_rules
from sorry_rules.core.tables import Turn, turns
from sorry_rules.core.value import Value, draft_of

# A mapping's key type is invariant, so this lets dict[Color, ...] and dict[str, ...] both pass.
ColorKey = TypeVar("ColorKey", bound=str)

Saved: TypeAlias = tuple[int, ...]  # the number of saved cards of each colour, in turn order
_NONE_SAVED: Saved = (0,) * len(COLORS)


@attrs.frozen(
    init=False, repr=False, eq=False, match_args=False, getstate_setstate=False, weakref_slot=False
)
class State(Value):
    """An immutable position: the pawns, the player to move, the saved cards and the rules.

    A state has no deck, history or randomness; `Game` adds those. Create one with `initial_state`,
    `parse_state` or `State.from_pawns`. States are hashable, and `str(state)` returns the notation
    that `parse_state` reads.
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
        """Returns the position with the given pawns.

        `pawns` maps each seated colour (each colour in the game) to its pawns' squares. Pawns that
        are left out are in Start. `turn` defaults to the first seated colour. `saved` lists a
        colour once for each Sorry! card that it has saved.

        Raises `InvalidStateError` if the position is impossible.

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
            turn_on(board, turns(rules, STANDARD, players), player),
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
        """Returns a copy of this position with some parts changed, validated as in `from_pawns`.

        `pawns` changes only the colours that it names. Mapping a colour to `None` removes it from
        the game, along with its saved cards. If it was that colour's turn, the turn passes to the
        next colour.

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
        """The colour of the player to move."""
        return self._turn.player

    @property
    def next_player(self) -> Color:
        """The seated colour that follows the player to move in turn order."""
        players = self._turn.players
        return players[(players.index(self.turn) + 1) % len(players)]

    @property
    def rules(self) -> Rules:
        """The rule set that this position is played under."""
        return self._turn.rules

    @property
    def players(self) -> tuple[Color, ...]:
        """The seated colours (the colours in the game), in turn order."""
        return self._turn.players

    @property
    def winners(self) -> tuple[Color, ...]:
        """The colours of the winning side, or an empty tuple if the game is not over."""
        return self._turn.winners

    @property
    def is_over(self) -> bool:
        """Whether a side has all its pawns in Home."""
        return self._turn.winners != ()

    def pawns(self, color: ColorLike) -> tuple[Square, ...]:
        """Returns the square of each of a colour's pawns, or `()` if the colour is not seated.

        The order is Start, the track in ascending order, Safety, and Home.
        """
        return squares_of(self._board, read_color(color))

    def saved(self, color: ColorLike) -> int:
        """Returns the number of Sorry! cards that a colour has saved."""
        return self._saved[COLORS.index(read_color(color))]

    def occupant(self, square: SquareLike) -> Color | None:
        """Returns the colour of the pawn on a track square.

        Returns `None` if the square is empty or is not on the track.
        """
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
    """Builds a state without validation, from parts that are known to be valid."""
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
    """Returns the opening position, before the first card is drawn.

    `players` is a number from 2 to 4, or a list of colours. Two players are red and yellow, and
    three are red, blue and yellow. `first` is the colour that moves first, by default the first
    seated one. Raises `InvalidStateError` for impossible players, such as fewer than four with
    `teams`.

    >>> print(initial_state(2, rules="modern+quick-start", first="yellow"))
    red=start,start,4 yellow=start,start,34 turn=yellow rules=modern+quick-start
    """
    rules = read_rules(rules)
    seated = read_players(players, "players")
    pawns = {color: [CIRCLE[color]] if rules.quick_start else [] for color in seated}
    turn = None if first is None else _seated(first, seated, "first")
    return State.from_pawns(pawns, turn=turn, rules=rules)


def read_state(value: object, parameter: str = "state") -> State:
    """Returns `value`, or raises `TypeError` if it is not a `State`."""
    if not isinstance(value, State):
        raise wrong_type(parameter, "a State (parse_state reads one from text)", value)
    return value


def with_board(state: State, board: int) -> State:
    """Returns `state` with its pawns replaced by the bitboard `board`, which may end the game."""
    ring = turns(state.rules, state._turn.geometry, state.players)
    return make_state(board, turn_on(board, ring, state.turn), state._saved)


def saved_cards(state: State) -> tuple[Color, ...]:
    """Returns the holders of saved cards, listing a colour once for each card."""
    if state._saved == _NONE_SAVED:
        return ()
    return tuple(c for c, count in zip(COLORS, state._saved, strict=True) for _ in range(count))


def card_in(state: State, card: object, parameter: str = "card") -> Card:
    """Converts a card, its text or its number to one of the cards of the position's rules."""
    return read_card(card, parameter, state.rules.cards)


def powers_in(state: State, card: Card) -> Powers:
    """Returns what `card` does under the position's rules."""
    return card_powers(state.rules)[card]


def side_to_move(state: State) -> tuple[Color, ...]:
    """Returns the colour of the player to move and that of any partner."""
    return state._turn.team


def write_position(
    pawns: Mapping[Color, Iterable[Square]], turn: Color, saved: Iterable[Color], rules: Rules
) -> str:
    """Returns the notation for the parts of a position, without validating them."""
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
    """Returns `board` with all the pawns of `color` added."""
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


def turn_on(board: int, ring: Mapping[Color, Turn], player: Color) -> Turn:
    """Returns the turn of `player` in `ring`, with the winners if a side has finished."""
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
