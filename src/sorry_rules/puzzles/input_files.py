"""Makes puzzles from a user's file: a list of positions, a pack or a saved game."""

import io
import re
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import lru_cache
from itertools import pairwise
from typing import Any

import attrs

from sorry_rules.core.arguments import read_between
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.rules import Rules
from sorry_rules.game.game import Game, house_rule_notes
from sorry_rules.game.record import KIND
from sorry_rules.notation.fields import as_word
from sorry_rules.notation.files import PathLike, decode, read_bytes
from sorry_rules.notation.position_files import BadRow, Row, read_file, sheet_word
from sorry_rules.notation.position_files.cells import meaning, unspoilt
from sorry_rules.notation.position_files.notes import closest_word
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
_RECORD = re.compile(rf'"kind"\s*:\s*"{KIND}"')


def source_rows(
    path: PathLike, rules: Rules, encoding: str | None = None
) -> Iterator[Row | BadRow]:
    """Yields a row for each position in a file.

    For a saved game, there is a row for each turn with more than one legal move, numbered by ply.
    """
    data = read_bytes(path, MAX_SOURCE, "the file")
    text = decode(data, errors="replace")
    if not (text.lstrip().startswith("{") and _RECORD.search(text)):
        file: io.BufferedReader = io.BufferedReader(io.BytesIO(data))
        for row in read_file(file, rules, encoding, name=str(path)).rows:
            yield _with_notes_on_unused_columns(row) if isinstance(row, Row) else row
        return
    game = Game.from_record(text)
    notes = tuple(house_rule_notes(game, "Each puzzle"))
    for before, after in pairwise(game.timeline()):
        if (move := after.last_move) and len(legal_moves(before.state, move.card)) > 1:
            yield Row(after.ply, before.state, move.card, {"kind": "goal"}, notes=notes)


def _with_notes_on_unused_columns(row: Row) -> Row:
    """Adds a note for each filled column that no puzzle keeps, since it may be misspelt."""
    names = {name.strip().lower(): name for name, value in row.data.items() if value}
    if "solution" in names:  # a stored puzzle, whose other fields are computed again
        return row
    unused = (name for key, name in names.items() if key not in _COLUMNS and not meaning(name))
    return attrs.evolve(row, notes=(*row.notes, *map(_note_on_unused, unused)))


@lru_cache(maxsize=256)
def _note_on_unused(name: str) -> str:
    meant = closest_word(name, ("card", *_COLUMNS))
    return f"the column {quote(name)} is not used" + (f": did you mean {meant!r}?" if meant else "")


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
    columns = {name.strip().lower(): _cell(value) for name, value in row.data.items()}
    if "app" in columns and "turns" in columns:
        raise NotationError("it is in the format app, which cannot be read back: use the pack")
    named = str(columns.get("kind") or "").strip().lower()
    stored_kind = read_kind(named) if named in KINDS or (named and not kind) else None
    if not (kind := kind or stored_kind):
        return Given(Candidate(row.state))
    options = BY_NAME[kind].options
    cards = read_cards(row.state, _card_words(unspoilt(columns.get("cards"), "cards")), "cards")
    horizon = _number(columns, "horizon") if "horizon" in options else None
    goal = columns.get("goal") if "goal" in options else None
    move = unspoilt(columns.get("move"), "move") if "move" in options else None
    if move and row.card and ":" not in str(move):
        move = f"{row.card}:{move}"
    candidate = Candidate(
        row.state,
        cards or ((row.card,) if row.card else ()),
        None if horizon is None else read_horizon(horizon),
        read_goal(str(goal).strip()) if goal else None,
        parse_move(row.state, str(move)) if move else None,
    )
    if candidate.move and candidate.cards[:1] not in ((), (candidate.move.card,)):
        raise NotationError(f"its move {candidate.move} does not play its card")
    is_stored = bool(columns.get("solution")) and stored_kind == kind
    depth = _number(columns, "depth") if "depth" in options and stored_kind == kind else None
    if depth is not None:
        depth = read_between(depth, "depth", 1, MAX_DEPTH)
    elif is_stored and len(cards) == 1:
        depth = 1
    difficulty = _number(columns, "difficulty") if is_stored else None
    labels = read_labels({"chapter": row.sheet}) | read_labels(columns)
    return Given(candidate, stored_kind, depth, difficulty, labels)


def _cell(value: object) -> object:
    return as_typed(value) if isinstance(value, str) else value


def _card_words(cell: object) -> list[str | int]:
    if isinstance(cell, list):
        return [as_word(word, "each of cards") for word in cell]
    return re.findall(r"[\w!]+", str(sheet_word(cell, "cards") or ""))


def _number(columns: Mapping[str, Any], name: str) -> int | None:
    word = sheet_word(unspoilt(columns.get(name), name), name)
    if word is not None and not re.fullmatch("[0-9]{1,9}", str(word)):
        raise NotationError(f"the {name} {quote(word)} is not a whole number")
    return None if word is None else int(word)
