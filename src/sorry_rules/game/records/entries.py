"""Converts history entries to and from JSON. Each is one field, named after the entry's kind."""

from collections.abc import Callable, Mapping
from typing import Any

from sorry_rules.core.board import read_square
from sorry_rules.core.cards import read_card
from sorry_rules.core.colors import Color, read_color
from sorry_rules.core.errors import NotationError
from sorry_rules.core.state import State
from sorry_rules.game.entries import DealCard, Edit, Entry, MovePawn, Play, PlayOn, Resign, Skip
from sorry_rules.notation.fields import as_int, as_object, as_string, as_word
from sorry_rules.notation.text import parse_move, parse_state


def write_entry(entry: Entry) -> tuple[str, Any]:
    match entry:
        case Play(move):
            return "move", str(move)
        case Edit(state):
            return "edit", str(state)
        case Skip(player):
            return "skip", str(player)
        case Resign(player):
            return "resign", str(player)
        case DealCard(card):
            return "deal", str(card)
        case MovePawn(color, source, by):
            return "move_pawn", {"color": str(color), "source": str(source), "by": by}
    return "play_on", True


def _color(value: object, name: str) -> Color:
    return read_color(as_string(value, name))


def _play_on(value: object) -> PlayOn:
    if value is not True:
        raise NotationError("play_on must be true")
    return PlayOn()


def _move_pawn(value: object) -> MovePawn:
    fields = as_object(value, "move_pawn", ["color", "source", "by"])
    source = read_square(as_word(fields["source"], "source"))
    return MovePawn(_color(fields["color"], "color"), source, as_int(fields["by"], "by"))


# For each kind, a function that builds the entry from its JSON value and the position before it.
# Format 1 has only the first two kinds.
READERS: Mapping[str, Callable[[object, State], Entry]] = {
    "edit": lambda value, _: Edit(parse_state(as_string(value, "edit"))),
    "move": lambda value, state: Play(parse_move(state, as_string(value, "move"))),
    "skip": lambda value, _: Skip(_color(value, "skip")),
    "resign": lambda value, _: Resign(_color(value, "resign")),
    "play_on": lambda value, _: _play_on(value),
    "deal": lambda value, _: DealCard(read_card(as_word(value, "deal"))),
    "move_pawn": lambda value, _: _move_pawn(value),
}
KINDS_OF_FORMAT_1 = ("edit", "move")
