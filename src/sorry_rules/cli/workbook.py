"""Writes an .xlsx workbook whose cells are all text, without holding its rows in memory."""

import re
import shutil
import tempfile
from collections.abc import Iterable
from typing import IO, Any

from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import printable, quote
from sorry_rules.extras import needs_extra

with needs_extra("xlsx"):
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

# These are Excel's limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767

_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9a-fA-F]{1,4}_)")  # in a workbook, _x0041_ means A


def write_workbook(file: IO[bytes], rows: Iterable[list[Any]], widths: Iterable[int]) -> None:
    """Writes `rows`, the first of which is the header. `widths` are those of the first columns.

    When a sheet is full, the rows continue on another under the same header. Raises `SorryError`
    if a row has too many cells, or a cell too many characters.
    """
    book, rows, widths = Workbook(write_only=True), iter(rows), list(widths)
    header = next(rows, [])
    try:
        for number, row in enumerate(rows):
            if number % (MAX_ROWS - 1) == 0:
                sheet = book.create_sheet(f"Moves {len(book.worksheets) + 1}")
                sheet.freeze_panes = "A2"
                for column, width in enumerate(widths, 1):
                    sheet.column_dimensions[get_column_letter(column)].width = width
                sheet.append(_cells(sheet, header))
            sheet.append(_cells(sheet, row))
    finally:
        for sheet in book.worksheets:  # an open sheet would print an error when Python exits
            sheet.close()
    with tempfile.TemporaryFile() as archive:  # zipfile seeks, which spoils a file opened to append
        book.save(archive)
        archive.seek(0)
        shutil.copyfileobj(archive, file)


def _cells(sheet: Any, row: list[Any]) -> list[Any]:
    if len(row) > MAX_COLUMNS:
        raise SorryError(f"a workbook holds only {MAX_COLUMNS:,} columns: write CSV instead")
    return [_cell(sheet, str(value)) if value not in (None, "") else None for value in row]


def _cell(sheet: Any, text: str) -> Any:
    stored = _LIKE_AN_ESCAPE.sub("_x005F_", printable(text, _UNWRITABLE))
    if len(stored.encode("utf-16-le")) > 2 * MAX_CELL:  # openpyxl would cut it without a word
        limit = f"a workbook's cell holds only {MAX_CELL:,} characters"
        raise SorryError(f"{quote(text)} is too long, since {limit}: write CSV instead")
    cell = WriteOnlyCell(sheet, stored)
    cell.data_type = "s"  # openpyxl takes =1+1 for a formula, and #N/A for an error
    cell.number_format = "@"  # so that it is still text after the user edits it
    return cell
