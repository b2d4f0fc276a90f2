"""The four colours, their partners, and which of them are seated (take part) in a game."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypeVar, cast

from sorry_rules.core.arguments import Word, read_list, read_number, read_word
from sorry_rules.core.errors import InvalidStateError, wrong_type
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.value import ReadOnlyDict


class Color(Word):
    """A player's colour.

    The members are in turn order. Each is also a string, equal to its name in lower case.
    """

    RED = "red"
    BLUE = "blue"
    YELLOW = "yellow"
    GREEN = "green"


ColorLike: TypeAlias = Color | str

V = TypeVar("V")


class ByColor(ReadOnlyDict[Color, V]):
    """A read-only dict keyed by colour. Type checkers also accept a colour's text as a key."""

    def __getitem__(self, color: ColorLike) -> V:
        return super().__getitem__(cast("Color", color))


COLORS = tuple(Color)
PARTNER = dict(zip(COLORS, COLORS[2:] + COLORS[:2], strict=True))
SEATINGS = {2: (Color.RED, Color.YELLOW), 3: COLORS[:3], 4: COLORS}

_WORDS = {color.value: color for color in COLORS}
_CHOICES = join_words(COLORS)


def read_color(value: object, parameter: str = "color") -> Color:
    """Converts a colour, or its text, to a `Color`."""
    if type(value) is Color:
        return value
    if not isinstance(value, str):
        raise wrong_type(parameter, "a colour or its text", value)
    return read_word(value, parameter, "colour", _WORDS, _CHOICES)


def read_players(players: int | Iterable[ColorLike], parameter: str) -> tuple[Color, ...]:
    """Returns the seated colours in turn order, from a player count or a list of colours."""
    if not isinstance(players, Iterable):
        count = read_number(players, parameter, "a count or a list of colours")
        if count not in SEATINGS:
            raise InvalidStateError(f"a game has 2 to 4 players, not {quote(count)}")
        return SEATINGS[count]
    seated: list[Color] = []
    names = list(players) if isinstance(players, Mapping) else players  # its keys
    for name in read_list(names, parameter, "colours"):
        color = read_color(name, parameter)
        if color in seated:
            raise InvalidStateError(f"{color} is seated twice")
        seated.append(color)
    if len(seated) < 2:
        who = f"only {seated[0]}" if seated else "no colour"
        raise InvalidStateError(f"{who} is seated, and a game has 2 to 4 players")
    return tuple(color for color in COLORS if color in seated)
