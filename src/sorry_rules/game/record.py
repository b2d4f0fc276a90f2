"""The text of a saved game. `Game` plays it back, which is what checks the moves and cards."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import attrs

from sorry_rules.core.cards import Card, read_card
from sorry_rules.core.errors import NotationError, located, wrong_type
from sorry_rules.core.messages import quote
from sorry_rules.game.dealing import Choose
from sorry_rules.game.shuffler import MAX_SEED_DIGITS
from sorry_rules.notation.fields import (
    as_int,
    as_list,
    as_object,
    as_string,
    as_word,
    check_format,
    load_json,
)
from sorry_rules.notation.files import check_size, decode

KIND = "sorry-rules game"
FORMAT = 1
MAX_RECORD = 4 * 2**20

_FIELDS = ["kind", "format", "seed", "stack", "start", "dealt", "plies", "end", "history"]


@attrs.frozen
class Entry:
    """A move, or the position of an edit, in notation; and the cards drawn after it."""

    is_edit: bool
    text: str
    drew: tuple[Card, ...]


@attrs.frozen(repr=False)
class Record:
    seed: int
    stack: tuple[Card, ...]
    start: str
    dealt: tuple[Card, ...]
    history: tuple[Entry, ...]
    end: str

    @property
    def plies(self) -> int:
        return sum(not entry.is_edit for entry in self.history)


def write_record(record: Record) -> str:
    """The record as JSON, with a line for each move."""
    head = {
        "kind": KIND,
        "format": FORMAT,
        "seed": str(record.seed),
        "stack": record.stack,
        "start": record.start,
        "dealt": record.dealt,
        "plies": record.plies,
        "end": record.end,
    }
    lines = [f'  "{name}": {json.dumps(value)},' for name, value in head.items()]
    entries = ",\n".join(
        "    " + json.dumps({"edit" if entry.is_edit else "move": entry.text, "drew": entry.drew})
        for entry in record.history
    )
    text = "\n".join(["{", *lines, '  "history": [', entries, "  ]", "}", ""])
    check_size(len(text), MAX_RECORD, "the record")
    return text


def read_record(text: str | bytes) -> Record:
    if not isinstance(text, str | bytes):
        raise wrong_type("text", "a string or bytes", text)
    check_size(len(text), MAX_RECORD, "the record")
    data = as_object(_load(decode(text) if isinstance(text, bytes) else text), "a record")
    if data.get("kind") != KIND:
        raise NotationError(f'this is not a saved game: it lacks "kind": "{KIND}"')
    check_format(data.get("format"), FORMAT, "the record")
    as_object(data, "the record", _FIELDS)
    record = Record(
        seed=_seed(data["seed"]),
        stack=_cards(data["stack"], "stack"),
        start=as_string(data["start"], "start"),
        dealt=_cards(data["dealt"], "dealt"),
        history=_entries(as_list(data["history"], "history")),
        end=as_string(data["end"], "end"),
    )
    plies = as_int(data["plies"], "plies")
    if record.plies != plies:
        fault = "is cut short" if record.plies < plies else "is too long"
        raise NotationError(f"the record {fault}: it ends at ply {record.plies} of {quote(plies)}")
    return record


def _load(text: str) -> object:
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


def _entries(values: Sequence[object]) -> tuple[Entry, ...]:
    entries, ply = [], 0
    for value in values:
        is_edit = isinstance(value, dict) and "edit" in value
        field = "edit" if is_edit else "move"
        with at(ply, is_edit):
            data = as_object(value, "an entry", [field, "drew"])
            entries.append(
                Entry(is_edit, as_string(data[field], field), _cards(data["drew"], "drew"))
            )
        ply += not is_edit
    return tuple(entries)


@contextmanager
def at(plies_before: int, is_edit: bool) -> Iterator[None]:
    """Name the ply in any error."""
    place = f"the edit after ply {plies_before}" if is_edit else f"ply {plies_before + 1}"
    with located(f"in the record, at {place}: "):
        yield


@contextmanager
def recorded(cards: tuple[Card, ...], stack: tuple[Card, ...]) -> Iterator[Choose]:
    """Draws that take the recorded `cards`, all of them and no more."""
    left = list(reversed(cards))

    def choose(pile: tuple[Card, ...], number: int) -> Card:
        if not left:
            raise NotationError("a card is due, and none is recorded")
        if number < len(stack) and stack[number] is not left[-1]:
            raise NotationError(f"the stack's next card is {stack[number]}, not {left[-1]}")
        return left.pop()

    yield choose
    if left:
        raise NotationError("more cards are recorded than are due")
