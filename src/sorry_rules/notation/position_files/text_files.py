"""Reads files with one position per line and no header.

A card may follow the position, as in a sheet that was saved as CSV.
"""

from collections.abc import Iterator
from itertools import islice, tee

from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import Rules
from sorry_rules.notation.files import STRAY, Line
from sorry_rules.notation.loose_positions import is_comment, without_comment
from sorry_rules.notation.position_files.cells import is_card, is_position
from sorry_rules.notation.position_files.columns import meaning
from sorry_rules.notation.position_files.delimited import DELIMITERS, cells_if_any, split_cells
from sorry_rules.notation.position_files.rows import Fields, Rows, each_row
from sorry_rules.notation.position_files.tables import headerless_fields

_MOST_LINES_AHEAD = 1000
_PAWN_OR_CARD = (
    "its last number may be a pawn or a card: put the position in quotes, or begin the file with"
    " the line 'state' for pawns or 'state,card' for cards"
)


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
    return Rows((), each_row(reader.lines(), reader.fields, rules))


class _Reader:
    """Splits lines into fields, using the other lines of the file to resolve ambiguous ones.

    For example, the 3 in `red=13 yellow=18,3` could be either a pawn or a card. If no line shows
    which, the row is bad.
    """

    def __init__(self, lines: Iterator[Line], is_named_csv: bool, has_cards: bool | None) -> None:
        self._lines, self._is_named_csv, self._has_cards = lines, is_named_csv, has_cards
        self._has_looked_ahead = False

    def lines(self) -> Iterator[Line]:
        while line := next(self._lines, None):
            yield line

    def fields(self, line: str) -> Fields | None:
        text = line.strip(STRAY)
        bare = text.strip(DELIMITERS + '" ')
        if not bare or is_comment(bare) or meaning(bare) == "state":
            return None
        if text.startswith('"'):
            self._has_cards = True if self._has_cards is None else self._has_cards
            after = text[1:].partition('"')[2].lstrip(" ")[:1]
            return headerless_fields(
                split_cells(text, after if after and after in DELIMITERS else ",")
            )
        text = without_comment(text).strip(STRAY)
        for delimiter in ";\t|":
            if _has_second_cell(cells := cells_if_any(text, delimiter)):
                return headerless_fields(cells)
        cells = cells_if_any(text, ",")
        if self._has_cards is None:
            self._has_cards = _shows_cards(text)
        has_a_card = _has_second_cell(cells) and is_card(cells[1])
        ends_in_a_card = len(cells) > 1 and is_card(cells[-1]) and is_position(text)
        if has_a_card and self._has_cards is None and not self._has_looked_ahead:
            self._look_ahead()
        if self._has_cards and (has_a_card or (_has_second_cell(cells) and not ends_in_a_card)):
            return headerless_fields(cells)
        if (has_a_card or ends_in_a_card) and (self._has_cards is not False or self._is_named_csv):
            raise NotationError(_PAWN_OR_CARD)
        return {"state": text}

    def _look_ahead(self) -> None:
        (self._lines, ahead), self._has_looked_ahead = tee(self._lines), True
        texts = (without_comment(line or "") for _, line in islice(ahead, _MOST_LINES_AHEAD))
        shown = (_shows_cards(text.strip(STRAY)) for text in texts)
        self._has_cards = next((each for each in shown if each is not None), None)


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
