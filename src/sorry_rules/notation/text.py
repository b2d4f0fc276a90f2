"""Parses the text notation for positions and moves. This is the inverse of their `str()`."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager

from sorry_rules.core.arguments import read_text
from sorry_rules.core.board import read_square
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.errors import NotationError, located
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.move import KEEP, MOST_PARTS, PASS, SPLIT, STEP, SWITCH, Move, Step
from sorry_rules.core.rules import RulesLike, read_rules
from sorry_rules.core.state import State, card_in, read_state

FIELDS = (*COLORS, "turn", "saved", "rules")
_LONGEST_QUOTE = 160  # room for a whole position of four players
_STEP = re.compile(r"(?:([^/]*)/)?([^-x/]+)([-x])([^-x/]+)")


def parse_state(text: str, *, rules: RulesLike = "family") -> State:
    """Parses the text of a position and returns its `State`.

    The text has a field such as `red=12,safe3` for each seated colour, and optionally the fields
    `turn`, `saved` and `rules`. Case, order and extra white space do not matter, and pawns that are
    left out are in Start. The argument `rules` applies if the text has no rules.

    Raises `NotationError` if the text cannot be parsed, and `InvalidStateError` if the position is
    impossible.

    >>> print(parse_state("Yellow = 40   red = safe3, 12"))
    red=start,start,12,safe3 yellow=start,start,start,40 turn=red rules=family
    """
    line, rules = read_text(text, "text"), read_rules(rules)
    with in_position(text):
        return state_from_fields(split_fields(line), rules)


def in_position(text: str) -> AbstractContextManager[None]:
    """Adds the position's text to the message of any `SorryError` raised in the block."""
    return located(after=f" (in the position {quote(text, _LONGEST_QUOTE)})")


def state_from_fields(fields: Mapping[str, str], rules: RulesLike) -> State:
    # Squares are parsed first, so that a typo is reported instead of an error that it causes.
    return State.from_pawns(
        {c: list(map(read_square, _items(fields[c]))) for c in COLORS if c in fields},
        turn=fields.get("turn"),
        rules=fields.get("rules", rules),
        saved=_items(fields.get("saved", "")),
    )


def split_fields(line: str) -> dict[str, str]:
    """Splits a position into its fields' texts. `line` must be normalised by `read_text`."""
    name, *pieces = (piece.strip() for piece in line.split("="))
    if not pieces:
        raise NotationError("a position is written like 'red=12,safe3 yellow=40 turn=red'")
    fields: dict[str, str] = {}
    for number, piece in enumerate(pieces, 1):
        if name not in FIELDS:
            raise NotationError(f"no field {quote(name)}: the fields are {join_words(FIELDS)}")
        if name in fields:
            raise NotationError(f"the field {name} is given twice")
        # The text between two equals signs is a value followed by the next field's name.
        value, _, following = piece.rpartition(" ") if number < len(pieces) else (piece, "", "")
        fields[name], name = value, following
    return fields


def _items(value: str) -> list[str]:
    return [item.strip() for item in value.split(",")] if value else []


def parse_move(state: State, text: str) -> Move:
    """Parses the text of a move by the player to move in `state`, and returns the `Move`.

    A move is a card, a colon and an action, such as `5:12-17`, `7:12-15,30-34`, `11:12x40` or
    `3:pass`. Raises `NotationError` if the text cannot be parsed. Only the syntax and the card
    are checked, so the move may be illegal.

    >>> parse_move(parse_state("red=12 yellow=40"), "11:12x40")
    Move('red', '11', 'switch', [Step('red', 12, 40)])
    """
    player = read_state(state).turn
    card, *rest = (part.strip() for part in read_text(text, "text").split(":"))
    with located(after=f" (in the move {quote(text)})"):
        saved = len(rest) == 2 and rest[0] == "saved"
        if len(rest) != 1 + saved:
            raise NotationError("a move is a card, a colon and what is done, like '5:12-17'")
        action, card = rest[-1], card_in(state, card)
        if action in (PASS, KEEP):
            return Move(player, card, action, saved=saved)
        parts = [_step(player, part) for part in action.split(",", MOST_PARTS)]
        steps, switches = zip(*parts, strict=True)
        if len(steps) == 1:
            return Move(player, card, SWITCH if switches[0] else STEP, steps, saved=saved)
        if any(switches):
            raise NotationError("a switch cannot be a part of a split")
        return Move(player, card, SPLIT, steps, saved=saved)


def _step(player: Color, text: str) -> tuple[Step, bool]:
    """Parses one step. Returns it, and whether it is written as a switch."""
    match = _STEP.fullmatch(text)
    if not match:
        raise NotationError(
            f"cannot read {quote(text)}: write '12-17', '12x40', '12-15,30-34', 'pass' or 'keep'"
        )
    color, source, joint, target = match.groups()
    return Step(player if color is None else color, source, target), joint == "x"
