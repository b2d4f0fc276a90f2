"""The files that puzzles are made from: a list of positions, a pack or a saved game."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise

from sorry_rules.core.errors import NotationError
from sorry_rules.core.messages import quote
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.rules import Rules
from sorry_rules.game.game import Game
from sorry_rules.game.record import KIND
from sorry_rules.notation.fields import as_word
from sorry_rules.notation.files import PathLike, read_whole
from sorry_rules.notation.position_files import BadRow, Row, read_rows, sheet_word
from sorry_rules.puzzles.generating.candidates import Given
from sorry_rules.puzzles.search import read_cards, read_horizon, refuse_unsearchable

MAX_SOURCE = 16 * 2**20

_RECORD = re.compile(rf'"kind"\s*:\s*"{KIND}"')


def source_rows(path: PathLike, rules: Rules) -> Iterator[Row | BadRow]:
    """The rows of a list of positions, or by their plies the turns of a game that left a choice."""
    text = read_whole(path, MAX_SOURCE, "the file")
    if not (text.lstrip().startswith("{") and _RECORD.search(text)):
        yield from read_rows(io.StringIO(text, newline=None), rules).rows
        return
    for before, after in pairwise(Game.from_record(text).timeline()):
        if (move := after.last_move) and len(legal_moves(before.state, move.card)) > 1:
            yield Row(after.ply, before.state, move.card, {})


def _card_words(cell: object) -> list[str | int]:
    if isinstance(cell, list):
        return [as_word(word, "each of cards") for word in cell]
    return re.findall(r"[\w!]+", str(sheet_word(cell, "cards") or ""))


def given_in(row: Row, kind: str) -> Given:
    """A row's position, with the `cards` and the `horizon` that a pack has, or else its card."""
    if kind != "moves":
        refuse_unsearchable(row.state.rules)
    columns = {name.lower(): value for name, value in row.others.items()}
    cards = read_cards(_card_words(columns.get("cards")), "cards") or (
        (row.card,) if row.card else ()
    )
    horizon = sheet_word(columns.get("horizon"), "horizon") if kind == "best" else None
    if horizon is None:
        return Given(row.state, cards)
    if not re.fullmatch("[0-9]{1,9}", str(horizon)):
        raise NotationError(f"the horizon {quote(horizon)} is not a number of cards")
    return Given(row.state, cards, read_horizon(int(horizon)))
