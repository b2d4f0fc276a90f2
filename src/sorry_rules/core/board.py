"""The squares, and the ways across them. Nothing here knows where the pawns are."""

from typing import TypeAlias

from sorry_rules.core.arguments import Word, read_word
from sorry_rules.core.colors import COLORS, Color, ColorLike, read_color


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

# safety-entry: a colour's way forward goes once round the track, from the square after its
# entry to the entry itself, and then turns in. A square's place in it is its progress.
ROUTE: dict[Color, tuple[Square, ...]] = {
    color: (*TRACK[entry + 1 :], *TRACK[: entry + 1], *SAFETY, HOME)
    for color, entry in ENTRY.items()
}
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


def ahead(color: Color, square: Square) -> tuple[Square, ...]:
    """The squares between a pawn and Home, the nearest first and Home the last."""
    return ROUTE[color][PROGRESS[color][square] + 1 :]


def behind(color: Color, square: Square, count: int) -> tuple[Square, ...]:
    """The squares that a pawn on the track or in Safety backs over.

    backward: it leaves Safety by the entry, and once on the track it stays there.
    """
    place = PROGRESS[color][square]
    places = range(place - 1, place - count - 1, -1)
    return tuple(ROUTE[color][at if at >= 0 else at + len(TRACK)] for at in places)


def is_backward(color: Color, source: Square, path: tuple[Square, ...]) -> bool:
    """Whether the first step of a pawn on the track or in Safety goes back."""
    return PROGRESS[color][path[0]] != PROGRESS[color][source] + 1
