"""Reads and writes records, the JSON form of a saved game. Reading one replays the game."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import attrs

from sorry_rules.core.board import read_square
from sorry_rules.core.cards import Card, read_card
from sorry_rules.core.colors import Color, read_color
from sorry_rules.core.errors import NotationError, located, wrong_type
from sorry_rules.core.messages import quote
from sorry_rules.core.state import State, card_in
from sorry_rules.game.dealing import Choose, read_setup
from sorry_rules.game.entries import DealCard, Edit, Entry, MovePawn, Play, PlayOn, Resign, Skip
from sorry_rules.game.history import Moment
from sorry_rules.game.house_rules import House
from sorry_rules.game.meta import meta_text
from sorry_rules.game.shuffler import MAX_SEED_DIGITS
from sorry_rules.notation.fields import (
    as_bool,
    as_int,
    as_list,
    as_object,
    as_string,
    as_word,
    check_format,
    load_json,
)
from sorry_rules.notation.files import check_size
from sorry_rules.notation.text import parse_move, parse_state

KIND = "sorry-rules game"
KIND_FIELD = re.compile(rf'"kind"\s*:\s*"{KIND}"')  # marks a record, even a damaged one
FORMAT = 3
MAX_RECORD = 4 * 2**20

# The format that each later field of a record or an entry came in.
_FIRST_FORMAT = {
    **dict.fromkeys(["deck", "discards", "dealing", "meta", "version"], 2),
    **dict.fromkeys(["skip", "resign", "play_on", "deal", "move_pawn"], 2),
    **dict.fromkeys(["house_rules", "result", "first_version", "restored"], 3),
}
_FIELDS = ["kind", "format", "seed", "stack", "start", "dealt", "plies", "end", "history"]


@attrs.frozen
class Line:
    """One entry of the history in its JSON form, and the cards drawn after it."""

    kind: str
    value: Any
    drew: tuple[Card, ...]
    result: str | None  # the position that house rules made of a move's
    restored: int | None = attrs.field(eq=False)  # the version at which an undo came back here


@attrs.frozen(repr=False, kw_only=True)
class Record:
    """The contents of a saved game.

    `extras` holds whichever optional fields the game uses: deck, discards, dealing, house_rules and
    meta. Records that differ only in their versions are equal.
    """

    seed: int
    stack: tuple[Card, ...]
    start: str
    dealt: tuple[Card, ...]
    history: tuple[Line, ...]
    end: str
    extras: Mapping[str, Any]
    version: int = attrs.field(eq=False)
    first_version: int = attrs.field(eq=False)  # above 0 in a rematch, or if `is_restored`
    is_restored: bool = attrs.field(eq=False)  # whether an undo came back to the start

    @property
    def plies(self) -> int:
        return sum(line.kind == "move" for line in self.history)


def record_of(moment: Moment, meta: Mapping[str, Any]) -> Record:
    """Returns the record of the game up to `moment`."""
    setup, moments = moment.setup, moment.since()
    is_manual = setup.dealer.is_manual
    dealt, *drew = (tuple(d.card for d in m.table.deal.draws if not is_manual) for m in moments)
    extras = _given(
        deck=setup.deck,
        discards=setup.discards,
        dealing=is_manual and setup.dealing,
        house_rules=list(moment.house.names),
        meta=meta,
    )
    return Record(
        seed=setup.shuffler.seed,
        stack=setup.shuffler.stack,
        start=str(moments[0].table.state),
        dealt=dealt,
        history=tuple(map(_line, moments[1:], drew)),
        end=str(moment.table.state),
        extras=extras,
        version=moment.version,
        first_version=moments[0].version,
        is_restored=moments[0].is_restored,
    )


def _line(moment: Moment, drew: tuple[Card, ...]) -> Line:
    entry = moment.entry
    assert entry
    result = str(entry.result) if isinstance(entry, Play) and entry.result else None
    return Line(*write_entry(entry), drew, result, moment.version if moment.is_restored else None)


def replay(record: Record, house: House) -> tuple[Moment, str]:
    """Checks every entry and card of a record, and returns its last moment and its meta."""
    with located("in the record, before ply 1: "):
        start, extra = parse_state(record.start), record.extras.get
        given = extra("deck"), extra("discards", ()), extra("dealing", "shuffled")
        setup = read_setup(start, record.seed, record.stack, *given)
        meta = meta_text(extra("meta", {}))
        with _recorded(start, record.dealt, record.stack) as choose:
            moment = Moment.opening(start, setup, house, setup.dealer.replaying(choose).choose)
    moment.version, moment.is_restored = record.first_version, record.is_restored
    for line in record.history:
        with _at(moment.ply, line.kind), _recorded(start, line.drew, record.stack) as choose:
            entry = _READERS[line.kind](line.value, moment.table.state)
            if isinstance(entry, Play) and line.result:
                entry = Play(entry.move, parse_state(line.result))
            moment = moment.after(entry, setup.dealer.replaying(choose))
        if line.restored is not None:
            moment = moment.restored(line.restored)
    with located(f"in the record, after ply {moment.ply}: "):
        if parse_state(record.end) != (end := moment.table.state):
            raise NotationError(f"its end is not the position that its moves lead to, {end}")
    return moment, meta


def write_record(record: Record) -> str:
    """Returns the record as JSON, one entry per line."""
    head = {
        "kind": KIND,
        "format": FORMAT,
        "seed": str(record.seed),
        "stack": record.stack,
        **record.extras,
        "start": record.start,
        "dealt": record.dealt,
        "plies": record.plies,
        **_given(first_version=record.first_version, restored=record.is_restored),
        "version": record.version,
        "end": record.end,
    }
    lines = [f'  "{name}": {json.dumps(value)},' for name, value in head.items()]
    entries = ",\n".join(f"    {json.dumps(_line_json(line))}" for line in record.history)
    text = "\n".join(["{", *lines, '  "history": [', entries, "  ]", "}", ""])
    check_size(len(text), MAX_RECORD, "the record")
    return text


def _line_json(line: Line) -> dict[str, object]:
    optional = _given(result=line.result, restored=line.restored)
    return {line.kind: line.value, "drew": line.drew, **optional}


def _given(**fields: object) -> dict[str, object]:
    """Returns the optional fields that have a value."""
    return {name: value for name, value in fields.items() if value}


def read_record(text: str | bytes) -> Record:
    if not isinstance(text, str | bytes):
        raise wrong_type("text", "a string or bytes", text)
    check_size(len(text), MAX_RECORD, "the record")
    data = as_object(_load(text), "a record")
    if data.get("kind") != KIND:
        raise NotationError(f'this is not a saved game: it lacks "kind": "{KIND}"')
    check_format(data.get("format"), FORMAT, "the record")
    data = _known(as_object(data, "the record", _FIELDS), data["format"])
    history = _lines(as_list(data["history"], "history"), data["format"])
    first = version = as_int(data.get("first_version", 0), "first_version")
    for line in history:
        if line.restored is not None and line.restored <= version:
            raise NotationError(f"the record's versions must rise, but {line.restored} does not")
        version = line.restored or version + 1
    record = Record(
        seed=_seed(data["seed"]),
        stack=_cards(data["stack"], "stack"),
        start=as_string(data["start"], "start"),
        dealt=_cards(data["dealt"], "dealt"),
        history=history,
        end=as_string(data["end"], "end"),
        extras=_extras(data),
        version=version,
        first_version=first,
        is_restored=as_bool(data.get("restored", False), "restored"),
    )
    _check_length("ply", record.plies, as_int(data["plies"], "plies"))
    if data["format"] > 1:
        stated = as_object(data, "the record", ["version"])["version"]
        _check_length("version", version, as_int(stated, "version"))
    return record


def _known(data: Mapping[str, Any], format: int) -> dict[str, Any]:
    """Leaves out the fields of later formats. In this format they can only be a host's own."""
    return {name: value for name, value in data.items() if _FIRST_FORMAT.get(name, 1) <= format}


def _check_length(unit: str, found: int, stated: int) -> None:
    if found != stated:
        fault = "is cut short" if found < stated else "is too long"
        raise NotationError(f"the record {fault}: it ends at {unit} {found} of {quote(stated)}")


def _extras(data: Mapping[str, Any]) -> dict[str, Any]:
    readers: dict[str, Callable[[object, str], object]] = {
        "deck": lambda deck, name: {
            card: as_int(count, "a count") for card, count in as_object(deck, name).items()
        },
        "discards": _cards,
        "dealing": as_string,
        "house_rules": lambda names, name: [
            as_string(each, f"each of {name}") for each in as_list(names, name)
        ],
        "meta": as_object,
    }
    return {name: read(data[name], name) for name, read in readers.items() if name in data}


def _load(given: str | bytes) -> object:
    try:
        text = given.decode(json.detect_encoding(given)) if isinstance(given, bytes) else given
    except UnicodeDecodeError:
        raise NotationError("the record is not JSON text: save it as UTF-8") from None
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise NotationError("the record is empty")
    try:
        return load_json(text, "the record")
    except NotationError:
        if text.count("{") <= text.count("}"):
            raise
    whole_moves = text[: text.rfind("}") + 1].count('"move"')
    raise NotationError(f"the record is cut short after ply {whole_moves}")


def _seed(value: object) -> int:
    text = as_string(value, "seed")
    if not re.fullmatch(rf"-?[0-9]{{1,{MAX_SEED_DIGITS}}}", text):
        raise NotationError(
            f"the seed {quote(text)} is not a number of 1 to {MAX_SEED_DIGITS} digits"
        )
    return int(text)


def _cards(value: object, name: str) -> tuple[Card, ...]:
    return tuple(read_card(as_word(card, f"each of {name}")) for card in as_list(value, name))


def _lines(values: Sequence[object], format: int) -> tuple[Line, ...]:
    lines, ply = [], 0
    for entry in values:
        data = _known(entry, format) if isinstance(entry, dict) else {}
        kind = next((kind for kind in _READERS if kind in data), "move")
        with _at(ply, kind):
            as_object(entry, "an entry", [kind, "drew"])
            value = as_string(data[kind], kind) if kind in ("move", "edit") else data[kind]
            result = as_string(data["result"], "result") if "result" in data else None
            restored = as_int(data["restored"], "restored") if "restored" in data else None
            lines.append(Line(kind, value, _cards(data["drew"], "drew"), result, restored))
        ply += kind == "move"
    return tuple(lines)


@contextmanager
def _at(plies_before: int, kind: str) -> Iterator[None]:
    """Adds the ply to the message of any `SorryError` raised in the block."""
    place = f"ply {plies_before + 1}" if kind == "move" else f"the {kind} after ply {plies_before}"
    with located(f"in the record, at {place}: "):
        yield


@contextmanager
def _recorded(start: State, cards: tuple[Card, ...], stack: tuple[Card, ...]) -> Iterator[Choose]:
    """Yields a `Choose` function that draws the recorded `cards`.

    Raises `NotationError` unless the block draws exactly those cards.
    """
    left = [card_in(start, card) for card in reversed(cards)]

    def choose(pile: tuple[Card, ...], number: int) -> Card:
        if not left:
            raise NotationError("a card is due, and none is recorded")
        if number < len(stack) and stack[number] is not left[-1]:
            raise NotationError(f"the stack's next card is {stack[number]}, not {left[-1]}")
        return left.pop()

    yield choose
    if left:
        raise NotationError("more cards are recorded than are due")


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
_READERS: Mapping[str, Callable[[object, State], Entry]] = {
    "edit": lambda value, _: Edit(parse_state(as_string(value, "edit"))),
    "move": lambda value, state: Play(parse_move(state, as_string(value, "move"))),
    "skip": lambda value, _: Skip(_color(value, "skip")),
    "resign": lambda value, _: Resign(_color(value, "resign")),
    "play_on": lambda value, _: _play_on(value),
    "deal": lambda value, state: DealCard(card_in(state, as_word(value, "deal"))),
    "move_pawn": lambda value, _: _move_pawn(value),
}
