"""Reads files with one position per line and no header.

A card may follow the position, as in a sheet that was saved as CSV.
"""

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
    """Returns the rows of a file without a header.

    `has_cards` is whether a comma separates the position from a card, or None to detect that.
    """
    reader = _Reader(lines, is_named_csv, has_cards)
    return Rows((), with_notes(each_row(reader.lines(), reader.fields, rules), reader.notes))


class _Reader:
    """Splits lines into fields, using the other lines of the file to resolve ambiguous ones.

    For example, the 3 in `red=13 yellow=18,3` could be either a pawn or a card.
    """

    def __init__(self, lines: Iterator[Line], is_named_csv: bool, has_cards: bool | None) -> None:
        self._lines, self._is_named_csv, self._has_cards = lines, is_named_csv, has_cards
        self._may_end_in_cards = is_named_csv and has_cards is None  # cleared after one warning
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
    """Returns whether the first cell is a whole position and other cells follow it."""
    return (
        len(cells) > 1
        and is_position(cells[0])
        and not any(
            "=" in cell or (meaning(cell.partition(":")[0]) and ":" in cell) for cell in cells[1:]
        )
    )


def _shows_cards(text: str) -> bool | None:
    """Returns whether commas in this line separate cells, or None if that is ambiguous."""
    if text.startswith('"'):
        return True
    cells = cells_if_any(text, ",")
    if _has_second_cell(cells):
        second = cells[1].strip().lower()
        if is_card(second) or not second:
            return True if second.startswith("sorry") else None
    return False if len(cells) > 1 and is_position(text) else None
