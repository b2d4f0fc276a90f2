"""A position a line, with no header. A card may follow it, as in a sheet that was saved as CSV."""

from collections.abc import Iterator
from itertools import islice, tee

from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import Rules
from sorry_rules.notation.position_files.cells import COMMENTS, STRAY, is_card, is_position, meaning
from sorry_rules.notation.position_files.delimited import DELIMITERS, cells_if_any, split_cells
from sorry_rules.notation.position_files.rows import Fields, Line, Rows, each_row, with_notes
from sorry_rules.notation.position_files.tables import headerless_fields

_MOST_LINES_AHEAD = 1000
_ADD_A_HEADER = "begin the file with the line 'state,card'"


def text_rows(
    lines: Iterator[Line],
    rules: Rules,
    *,
    is_named_csv: bool = False,
    has_cards: bool | None = None,
) -> Rows:
    """`has_cards` says whether a comma begins the next cell, if that is known."""
    reader = _Reader(lines, is_named_csv, has_cards)
    return Rows((), with_notes(each_row(reader.lines(), reader.fields, rules), reader.notes))


class _Reader:
    """In `red=13 yellow=18,3`, the 3 is a pawn or a card. The file's other lines show which."""

    def __init__(self, lines: Iterator[Line], is_named_csv: bool, has_cards: bool | None) -> None:
        self._lines, self._is_named_csv, self._has_cards = lines, is_named_csv, has_cards
        self._may_end_in_cards = is_named_csv and has_cards is None  # until a note has said so
        self.notes: list[str] = []

    def lines(self) -> Iterator[Line]:
        while line := next(self._lines, None):
            yield line

    def fields(self, line: str) -> Fields | None:
        text = line.strip(STRAY)
        bare = text.strip(DELIMITERS + '" ')
        if not bare or bare.startswith(COMMENTS) or meaning(bare) == "state":
            return None
        if text.startswith('"'):
            self._has_cards = True if self._has_cards is None else self._has_cards
            after = text[1:].partition('"')[2].lstrip(" ")[:1]
            return headerless_fields(
                split_cells(text, after if after and after in DELIMITERS else ",")
            )
        text = text.partition("#")[0].strip(STRAY)
        for delimiter in ";\t|":
            if _has_second_cell(cells := cells_if_any(text, delimiter)):
                return headerless_fields(cells)
        cells = cells_if_any(text, ",")
        if self._has_cards is None:
            self._has_cards = _shows_cards(text)
        if _has_second_cell(cells) and is_card(cells[1]):
            if self._has_cards is None:
                self._has_cards = self._look_ahead()
            if self._has_cards:
                return headerless_fields(cells)
        elif self._has_cards and len(cells) > 1 and is_card(cells[-1]):
            raise NotationError(
                "its last number may be a pawn or a card: put the position in quotes"
            )
        elif self._has_cards and _has_second_cell(cells):
            return headerless_fields(cells)
        if self._may_end_in_cards and len(cells) > 1 and is_card(cells[-1]):
            self._may_end_in_cards = False
            advice = f"if it is a card, put each position in quotes, and {_ADD_A_HEADER}"
            self.notes.append(f"the number at the end of a line was read as a pawn: {advice}")
        return {"state": text}

    def _look_ahead(self) -> bool:
        self._lines, ahead = tee(self._lines)
        for _, line in islice(ahead, _MOST_LINES_AHEAD):
            if (shown := _shows_cards((line or "").partition("#")[0].strip(STRAY))) is not None:
                return shown
        if self._is_named_csv:
            read, advice = "a card", "if it is a pawn, begin the file with the line 'state'"
        else:
            read, advice = "a pawn", f"if it is a card, {_ADD_A_HEADER}"
        self.notes.append(f"a number after the last colour's comma was read as {read}: {advice}")
        return self._is_named_csv


def _has_second_cell(cells: list[str]) -> bool:
    """Whether the first cell is a whole position, which the other cells do not continue."""
    return (
        len(cells) > 1
        and is_position(cells[0])
        and not any(
            "=" in cell or (meaning(cell.partition(":")[0]) and ":" in cell) for cell in cells[1:]
        )
    )


def _shows_cards(text: str) -> bool | None:
    """Whether this line shows that commas separate cells, or that they do not. None if neither."""
    if text.startswith('"'):
        return True
    cells = cells_if_any(text, ",")
    if _has_second_cell(cells):
        second = cells[1].strip().lower()
        if is_card(second) or not second:
            return True if second.startswith("sorry") else None
    return False if len(cells) > 1 and is_position(text) else None
