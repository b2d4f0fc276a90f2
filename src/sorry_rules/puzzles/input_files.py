"""Makes puzzles from a user's file: a list of positions, a pack or a saved game."""

import io
import re
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import pairwise
from typing import Any

import attrs

from sorry_rules.core.arguments import read_between
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.rules import Rules
from sorry_rules.game.game import Game, house_rule_notes
from sorry_rules.game.record import KIND_FIELD
from sorry_rules.notation.fields import as_word
from sorry_rules.notation.files import PathLike, decode, read_bytes
from sorry_rules.notation.loose_positions import typed_move
from sorry_rules.notation.position_files import BadRow, Row, Rows, read_file
from sorry_rules.notation.position_files.cells import sheet_word, unspoilt
from sorry_rules.notation.position_files.columns import meaning, words_of
from sorry_rules.notation.spreadsheet import as_typed
from sorry_rules.notation.text import parse_move
from sorry_rules.puzzles.criteria import MAX_DEPTH, Criteria
from sorry_rules.puzzles.forcing import read_goal
from sorry_rules.puzzles.generating.own_positions import Given, kind_for, results_of
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.kinds.kind import Candidate
from sorry_rules.puzzles.puzzle import KINDS, LABELS, Kind, Puzzle, read_kind, read_labels
from sorry_rules.puzzles.search import read_cards, read_horizon

MAX_SOURCE = 16 * 2**20
_MOST_ROWS_NAMED = 20

# The columns that are read here, and the one that names a workbook's sheet.
_COLUMNS = ("kind", "cards", "goal", "depth", "horizon", "move", *LABELS, "sheet")


def source_rows(path: PathLike, rules: Rules, encoding: str | None = None) -> Rows:
    """Returns a row for each position in a file, with a note on each column that no puzzle keeps.

    For a saved game, there is a row for each turn with more than one legal move, numbered by ply.
    """
    data = read_bytes(path, MAX_SOURCE, "the file")
    text = decode(data, errors="replace")
    if text.lstrip().startswith("{") and KIND_FIELD.search(text):
        game = Game.from_record(text)
        return Rows((), _turns_of(game), tuple(house_rule_notes(game, "Each puzzle")))
    found = read_file(io.BufferedReader(io.BytesIO(data)), rules, encoding, name=str(path))
    rows = list(found.rows)
    # A stored puzzle has a solution, and its other fields are computed again.
    own = (row.data for row in rows if isinstance(row, Row) and "solution" not in row.data)
    filled = dict.fromkeys(name for data in own for name in data if data[name])
    unused = (name for name in filled if words_of(name) not in _COLUMNS and not meaning(name))
    notes = (f"the column {quote(name)} is not used" for name in unused)
    return Rows(found.columns, iter(rows), (*found.notes, *notes))


def _turns_of(game: Game) -> Iterator[Row]:
    for before, after in pairwise(game.timeline()):
        if (move := after.last_move) and len(legal_moves(before.state, move.card)) > 1:
            yield Row(after.ply, before.state, move.card, {"kind": "goal"})


class RowPuzzles:
    """Makes a puzzle from each row, and remembers which rows gave none or a poor one.

    A row that cannot be used is passed to `report`. With `overrides_depth`, the criteria's depth
    replaces a row's own.
    """

    def __init__(
        self, criteria: Criteria, report: Callable[[BadRow], None], *, overrides_depth: bool
    ) -> None:
        self._criteria, self._report, self._overrides_depth = criteria, report, overrides_depth
        self._pending: deque[str] = deque()  # the places of the rows that await their results
        self._warnings: dict[str, list[str]] = defaultdict(list)
        self._causes: dict[str, list[str]] = defaultdict(list)

    @property
    def skipped(self) -> int:
        """The number of positions that gave no puzzle."""
        return sum(map(len, self._causes.values()))

    def puzzles(
        self, rows: Iterable[Row], executor: Executor | None
    ) -> Generator[Puzzle, None, None]:
        with closing(results_of(self._criteria, self._positions(rows), executor)) as results:
            for result in results:
                place = self._pending.popleft()
                if not result.puzzle:
                    self._causes[result.remark].append(place)
                    continue
                if result.remark:
                    self._warnings[result.remark].append(place)
                yield result.puzzle

    def remarks(self) -> Iterator[str]:
        """Yields a line for each warning and for each cause of no puzzle, with its rows."""
        for warning, places in self._warnings.items():
            yield f"warning: {_rows_named(places)}: {warning}"
        for cause, places in self._causes.items():
            yield f"{_rows_named(places)}: no puzzle: {cause}"

    def _positions(self, rows: Iterable[Row]) -> Iterator[Given]:
        for row in rows:
            try:
                given = given_in(row, self._criteria.kind)
                kind_for(self._criteria, given)
            except SorryError as error:
                self._report(BadRow(row.number, str(error), row.sheet))
            else:
                self._pending.append(row.place)
                yield attrs.evolve(given, depth=None) if self._overrides_depth else given


def _rows_named(places: list[str]) -> str:
    named: list[object] = [*places[:_MOST_ROWS_NAMED]]
    if more := len(places) - len(named):
        named.append(f"{more:,} more")
    return f"{'rows' if len(places) > 1 else 'row'} {join_words(named)}"


def given_in(row: Row, kind: Kind | None) -> Given:
    """Returns a row's position, with the other columns that apply to a puzzle of this `kind`.

    If `kind` is None, it is read from the row. A column that does not apply to the kind is ignored,
    so it may hold anything.
    """
    columns = {words_of(name): value for name, value in row.data.items()}
    if "app" in columns and "turns" in columns:
        raise NotationError("it is in the format app, which cannot be read back: use the pack")
    named = str(columns.get("kind") or "").strip().lower()
    stored_kind = read_kind(named) if named in KINDS or (named and not kind) else None
    if not (kind := kind or stored_kind):
        return Given(Candidate(row.state))
    options = BY_NAME[kind].options
    cards = read_cards(row.state, _card_words(columns.get("cards")), "cards")
    if row.card and cards[:1] not in ((), (row.card,)) and not BY_NAME[kind].asks_for_cards:
        raise NotationError(f"its cards do not begin with its card, {row.card}: write only one")
    horizon = _number(columns, "horizon") if "horizon" in options else None
    goal = unspoilt(columns.get("goal"), "goal") if "goal" in options else None
    move = unspoilt(columns.get("move"), "move") if "move" in options else None
    move = as_typed(str(move)) if move else ""  # a workbook may have been saved from our CSV
    if move and row.card and ":" not in move:
        move = f"{row.card}:{move}"
    candidate = Candidate(
        row.state,
        cards or ((row.card,) if row.card else ()),
        None if horizon is None else read_horizon(horizon),
        read_goal(str(goal).strip()) if goal else None,
        parse_move(row.state, typed_move(move)) if move else None,
    )
    if candidate.move and candidate.cards[:1] not in ((), (candidate.move.card,)):
        raise NotationError(f"its move {candidate.move} does not play its card")
    is_stored = bool(columns.get("solution")) and stored_kind == kind
    depth = _number(columns, "depth") if "depth" in options else None
    if depth is not None:
        depth = read_between(depth, "depth", 1, MAX_DEPTH)
    elif is_stored and len(cards) == 1:
        depth = 1
    difficulty = _number(columns, "difficulty") if is_stored else None
    labels = read_labels({"chapter": row.sheet}) | read_labels(columns)
    return Given(candidate, stored_kind, depth, difficulty, labels)


def _card_words(cell: object) -> list[str | int]:
    if isinstance(cell, list):
        return [as_word(word, "each of cards") for word in cell]
    return re.findall(r"[\w!]+(?:\.\w+)?", str(sheet_word(cell, "cards") or ""))


def _number(columns: Mapping[str, Any], name: str) -> int | None:
    word = sheet_word(columns.get(name), name)
    if word is not None and not re.fullmatch("[0-9]{1,9}", str(word)):
        raise NotationError(f"the {name} {quote(word)} is not a whole number")
    return None if word is None else int(word)
