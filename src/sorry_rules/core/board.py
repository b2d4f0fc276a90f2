"""The squares, and the ways across them. Nothing here knows where the pawns are."""

from functools import cache
from typing import NamedTuple, TypeAlias

import attrs

from sorry_rules.core.arguments import Word, read_word
from sorry_rules.core.colors import COLORS, Color, ColorLike, read_color
from sorry_rules.core.value import Value


class Zone(Word):
    """A square off the track. Each colour has its own of each."""

    START = "start"
    SAFE1 = "safe1"
    SAFE2 = "safe2"
    SAFE3 = "safe3"
    SAFE4 = "safe4"
    SAFE5 = "safe5"
    HOME = "home"


Square: TypeAlias = int | Zone

SquareLike: TypeAlias = int | Zone | str

START, HOME = Zone.START, Zone.HOME
TRACK = range(60)
SAFETY = (Zone.SAFE1, Zone.SAFE2, Zone.SAFE3, Zone.SAFE4, Zone.SAFE5)
SQUARES: tuple[Square, ...] = (START, *TRACK, *SAFETY, HOME)  # in the notation's order

CORNER = {color: 15 * side for side, color in enumerate(COLORS)}
ENTRY = {color: corner + 2 for color, corner in CORNER.items()}
CIRCLE = {color: corner + 4 for color, corner in CORNER.items()}
SLIDES = {
    color: (range(corner + 1, corner + 5), range(corner + 9, corner + 14))
    for color, corner in CORNER.items()
}


@attrs.frozen
class Slide(Value):
    """A slide: the colour that it is painted, and its squares from first to last."""

    color: Color
    squares: tuple[int, ...]


@cache  # there are only 60 entries
def _route(entry: int) -> tuple[Square, ...]:
    """A pawn's whole way forward: once round the track to its entry, and then in (safety-entry)."""
    return (*TRACK[entry + 1 :], *TRACK[: entry + 1], *SAFETY, HOME)


class Detour(NamedTuple):
    """What happens to `rider` alone on landing on the first of `squares`: it slides over the rest.

    It describes an engine's slide that fits no owner. One that leads into Safety is taken only
    going forward.
    """

    rider: Color
    squares: tuple[Square, ...]


@attrs.frozen(cache_hash=True)
class Geometry:
    """Where a board has its start circles, Safety entries and slides.

    Users always play on `STANDARD`. The validator makes others, so that it can judge an engine on
    the board that the engine really has. `circles` and `entries` are in turn order.
    """

    circles: tuple[int, ...]
    entries: tuple[int, ...]
    slides: tuple[Slide, ...]
    detours: tuple[Detour, ...] = ()

    def circle(self, color: Color) -> int:
        return self.circles[COLORS.index(color)]

    def entry(self, color: Color) -> int:
        return self.entries[COLORS.index(color)]

    def ahead(self, color: Color, square: Square) -> tuple[Square, ...]:
        """The squares between a pawn and Home, the nearest first and Home the last."""
        if square is START:
            return (self.circle(color), *self.ahead(color, self.circle(color)))
        route = _route(self.entry(color))
        return route[route.index(square) + 1 :]

    def behind(self, color: Color, square: Square, count: int) -> tuple[Square, ...]:
        """The squares that a pawn on the track or in Safety backs over.

        backward: it leaves Safety by the entry, and once on the track it stays there.
        """
        route = _route(self.entry(color))
        place = route.index(square)
        places = range(place - 1, place - count - 1, -1)
        return tuple(route[at if at >= 0 else at + len(TRACK)] for at in places)


STANDARD = Geometry(
    circles=tuple(CIRCLE.values()),
    entries=tuple(ENTRY.values()),
    slides=tuple(Slide(color, tuple(slide)) for color in COLORS for slide in SLIDES[color]),
)

# On the standard board. A square's place in a colour's route is that colour's progress there.
ROUTE = {color: _route(entry) for color, entry in ENTRY.items()}
PROGRESS: dict[Color, dict[Square, int]] = {
    color: {START: 0} | {square: place for place, square in enumerate(route)}
    for color, route in ROUTE.items()
}

_WORDS = {str(square): square for square in SQUARES}


def read_square(value: object, parameter: str = "square") -> Square:
    """The square that `value` is or names."""
    return read_word(value, parameter, "square", _WORDS, "0 to 59, start, safe1 to safe5 and home")


def square_name(square: Square) -> str:
    """The square as a sentence names it."""
    return str(square).title() if square in (START, HOME) else str(square)


def progress(color: ColorLike, square: SquareLike) -> int:
    """How far a pawn has come: 0 in Start, and otherwise 65 less its steps to Home.

    >>> progress("red", 4), progress("red", "home"), progress("red", 3)
    (1, 65, 0)
    """
    return PROGRESS[read_color(color)][read_square(square)]


def shifted(square: Square, steps: int) -> Square:
    """The square so many further round the track, as when the board is turned. A zone stays."""
    return square if isinstance(square, Zone) else (square + steps) % len(TRACK)


def offset(square: int, other: int) -> int:
    """How many squares after `other` a track square is, the shorter way round. May be negative."""
    half = len(TRACK) // 2
    return (square - other + half) % len(TRACK) - half


def is_backward(source: Square, path: tuple[Square, ...]) -> bool:
    """Whether the first step of a pawn on the track or in Safety goes back."""
    if isinstance(source, int):
        return path[0] == shifted(source, -1)
    return SQUARES.index(path[0]) < SQUARES.index(source)
