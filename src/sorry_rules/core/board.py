"""The board's squares and the routes across them. Nothing here knows where the pawns are.

The track is the ring of 60 squares that all colours share, numbered from 0. Each colour has a start
circle, the track square where its pawns come out of Start, and an entry, the track square from
which they turn into Safety.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

import attrs

from sorry_rules.core.arguments import Word, read_word
from sorry_rules.core.colors import COLORS, Color, ColorLike, read_color
from sorry_rules.core.value import Value


class Zone(Word):
    """A square off the track: Start, one of the five Safety squares, or Home.

    Each colour has its own set of these. `SAFE1` is next to the track, and `SAFE5` is next to Home.
    """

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
    """A slide on the track.

    `color` is the colour it is painted, and `squares` lists its squares from first to last.
    """

    color: Color
    squares: tuple[int, ...]


@cache  # there are only 60 entries
def _route(entry: int) -> tuple[Square, ...]:
    """Returns a pawn's forward route: round the track to `entry`, then to Home (safety-entry)."""
    return (*TRACK[entry + 1 :], *TRACK[: entry + 1], *SAFETY, HOME)


class Detour(NamedTuple):
    """A non-standard slide that carries only the pawns of one colour, `rider`.

    A pawn that lands on the first of `squares` slides over the rest. The validator uses this to
    model a slide in another engine that cannot be described as a `Slide` of some colour. A detour
    that leads into Safety is taken only by a pawn that is moving forward.
    """

    rider: Color
    squares: tuple[Square, ...]


@attrs.frozen(cache_hash=True)
class Geometry:
    """The locations of a board's start circles, Safety entries and slides.

    Users always play on `STANDARD`. The validator (`sorry_rules.conformance`) builds other
    geometries, so that it can test an engine against the board that the engine actually has.
    `circles` and `entries` have one item per colour, in turn order.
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
        """Returns the squares in front of a pawn, from the nearest up to and including Home."""
        if square is START:
            return (self.circle(color), *self.ahead(color, self.circle(color)))
        route = _route(self.entry(color))
        return route[route.index(square) + 1 :]

    def behind(self, color: Color, square: Square, count: int) -> tuple[Square, ...]:
        """Returns the squares that a pawn steps on when it moves back by `count`.

        The pawn must be on the track or in Safety. It leaves Safety by the entry, and once on the
        track it stays there (backward).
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

# These are for the standard board. A colour's progress on a square is the square's index in that
# colour's route.
ROUTE = {color: _route(entry) for color, entry in ENTRY.items()}
PROGRESS: dict[Color, dict[Square, int]] = {
    color: {START: 0} | {square: place for place, square in enumerate(route)}
    for color, route in ROUTE.items()
}

_WORDS = {str(square): square for square in SQUARES}


def read_square(value: object, parameter: str = "square") -> Square:
    """Converts a square, or its text, to a `Square`."""
    return read_word(value, parameter, "square", _WORDS, "0 to 59, start, safe1 to safe5 and home")


def square_name(square: Square) -> str:
    """Returns the square's name for use in a sentence, with Start and Home capitalised."""
    return str(square).title() if square in (START, HOME) else str(square)


def progress(color: ColorLike, square: SquareLike) -> int:
    """Returns how far a pawn of `color` on `square` has travelled, from 0 to 65.

    The result is 0 in Start, and otherwise 65 minus the number of steps left to Home.

    >>> progress("red", 4), progress("red", "home"), progress("red", 3)
    (1, 65, 0)
    """
    return PROGRESS[read_color(color)][read_square(square)]


def shifted(square: Square, steps: int) -> Square:
    """Returns the track square `steps` further on, or a `Zone` unchanged."""
    return square if isinstance(square, Zone) else (square + steps) % len(TRACK)


def is_backward(source: Square, path: tuple[Square, ...]) -> bool:
    """Returns whether `path` leads backward from `source`, a track or Safety square."""
    if isinstance(source, int):
        return path[0] == shifted(source, -1)
    return SQUARES.index(path[0]) < SQUARES.index(source)
