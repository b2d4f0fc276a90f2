"""Reads CSV files that have a header, possibly below some title lines."""

from collections.abc import Iterator
from itertools import dropwhile, tee

from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import Rules
from sorry_rules.notation.files import Line
from sorry_rules.notation.position_files.cells import is_position
from sorry_rules.notation.position_files.columns import columns_of
from sorry_rules.notation.position_files.delimited import (
    DELIMITERS,
    cells_if_any,
    records,
    split_cells,
)
from sorry_rules.notation.position_files.rows import Rows, each_row
from sorry_rules.notation.position_files.tables import (
    NO_POSITION_COLUMN,
    find_header,
    header_names,
    names_a_card_column,
    table_fields,
)
from sorry_rules.notation.position_files.text_files import text_rows


def csv_rows(lines: Iterator[Line], rules: Rules, *, is_named_csv: bool) -> Rows:
    """Returns the rows below the header. A file without a header is passed to `text_rows`."""
    lines, ahead = tee(lines)
    head = _Head()
    header = find_header(head.cells(ahead), rules)
    if not header:
        if head.names_a_card_column:
            raise NotationError(NO_POSITION_COLUMN)
        return text_rows(lines, rules, is_named_csv=is_named_csv)
    below = dropwhile(lambda line: line[0] < header.number, lines)
    delimiter = head.delimiters[header.number]
    body = records(below, delimiter)
    if len(header.names) == 1:  # with one column, commas in a position need no quotes
        next(below)
        return text_rows(below, rules, has_cards=False)
    next(body)
    rows = each_row(
        body, lambda text: table_fields(split_cells(text, delimiter), header.names), rules
    )
    return Rows(columns_of(*header.names).data, rows)


class _Head:
    """Splits a file's first lines into cells while detecting the delimiter."""

    def __init__(self) -> None:
        self.delimiters: dict[int, str] = {}  # by line number, for each possible header
        self.names_a_card_column = False

    def cells(self, lines: Iterator[Line]) -> Iterator[tuple[int, list[str]]]:
        current = ","
        while True:
            lines, *copies = tee(lines, 1 + len(DELIMITERS))
            if not (line := next(lines, None)):
                return
            number, text = line[0], line[1] or ""
            splits = {
                delimiter: cells_if_any(next(records(copy, delimiter))[1], delimiter)
                for delimiter, copy in zip(DELIMITERS, copies, strict=True)
            }
            if fitting := [each for each, cells in splits.items() if header_names(cells)]:
                current = max(fitting, key=lambda each: len(splits[each]))
                self.delimiters[number] = current
            elif not self.delimiters:
                if is_position(text) or any(c and is_position(c[0]) for c in splits.values()):
                    return
                if not text.startswith("#"):
                    self.names_a_card_column |= any(map(names_a_card_column, splits.values()))
            yield number, splits[current]
