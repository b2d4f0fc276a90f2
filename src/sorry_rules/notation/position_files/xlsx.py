"""Reads the cells of an .xlsx workbook as text. This is the only module that uses openpyxl."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

from sorry_rules.core.colors import COLORS
from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import CLASSIC
from sorry_rules.extras import MissingExtraError, needs_extra
from sorry_rules.notation.files import check_size
from sorry_rules.notation.position_files.cells import SpoiltCell, meaning

MAX_WORKBOOK = 16 * 2**20
MAX_UNPACKED = 32 * 2**20
MAX_CELLS = 5_000_000

_FORMULA = re.compile(rb"<(\w+:)?f[\s>/]")
_MERGE = re.compile(rb"mergeCell\s+ref=.([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})")


class Sheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: list[tuple[int, list[str]]]  # the non-empty rows, each with its number


def read_sheets(file: io.BufferedReader) -> list[Sheet]:
    """Reads every sheet in full, so that a damaged file is detected before any output."""
    data = file.read(MAX_WORKBOOK + 1)
    check_size(len(data), MAX_WORKBOOK, "the workbook")
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns about styles that it drops
            return list(_sheets(data, has_formulas=_inspect(data)))
    except (NotationError, MissingExtraError):
        raise
    except Exception:  # openpyxl lets the errors of zipfile, zlib, XML and its own code through
        raise NotationError("the workbook is damaged: save it again, or save it as CSV") from None


def _inspect(data: bytes) -> bool:
    """Rejects data that is not a workbook or is too large. Returns whether it has formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(re.fullmatch(r"xl/workbook\w*\.xml", part.filename) for part in parts):
            raise NotationError("this is not an .xlsx workbook: save the sheet as .xlsx, or as CSV")
        check_size(sum(part.file_size for part in parts), MAX_UNPACKED, "the unpacked workbook")
        has_formulas = False
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(part) as packed:
                content = packed.read(part.file_size + 1).replace(b"\0", b"")  # it may be UTF-16
            if b"<!ENTITY" in content and not part.filename.startswith("xl/media/"):
                raise zipfile.BadZipFile  # entities could expand far past the limit
            has_formulas |= bool(_FORMULA.search(content))
        return has_formulas


def _sheets(data: bytes, *, has_formulas: bool) -> Iterator[Sheet]:
    # openpyxl loads either the formulas or their stored results, so the file is read twice.
    results = _worksheets(data, results=True)
    formulas = _worksheets(data, results=False) if has_formulas else repeat(None)
    count = 0
    for sheet, twin in zip(results, formulas, strict=False):
        rows, merged = [], _MergedCells(data, sheet)
        pairs = zip(sheet.rows, twin.rows if twin else repeat(None), strict=False)
        for number, (row, written) in enumerate(pairs, 1):
            if any(cells := list(map(_text, row, written or row))):
                while not cells[-1]:
                    cells.pop()
                merged.fill(number, cells)
                rows.append((number, cells))
            count += max(len(row), len(cells), 1)
            if count > MAX_CELLS:
                raise NotationError(f"the workbook is too large: the limit is {MAX_CELLS:,} cells")
        yield Sheet(sheet.title, sheet.sheet_state != "visible", rows)


class _MergedCells:
    """Repeats the text of a cell that is merged downward in each of the rows that it covers.

    Sideways, only a colour's name is repeated, because that heads a column for each pawn.
    """

    def __init__(self, data: bytes, sheet: Any) -> None:
        from openpyxl.utils import column_index_from_string

        # In read-only mode, openpyxl does not report merged cells, so find them in the XML.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            ranges = _MERGE.findall(archive.read(sheet._worksheet_path))  # noqa: SLF001
        self._ends: dict[tuple[int, int], tuple[int, int]] = {}  # from first cell to last cell
        for left, top, right, bottom in ranges:
            first, last = (column_index_from_string(each.decode()) - 1 for each in (left, right))
            self._ends[int(top), first] = int(bottom), last
        self._carried: dict[int, tuple[str, int]] = {}  # by column: a text, and its last row

    def fill(self, number: int, cells: list[str]) -> None:
        """Completes the `cells` of row `number`. Call this for each row in turn."""
        for column, (text, last_row) in list(self._carried.items()):
            if number > last_row:
                del self._carried[column]
            else:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
        for column, text in enumerate(cells.copy()):
            if text and (number, column) in self._ends:
                last_row, last_column = self._ends[number, column]
                self._carried[column] = text, last_row
                width = last_column + 1 - column
                if 1 < width <= CLASSIC.pawns and meaning(text) in COLORS:
                    cells[column : column + width] = [text] * width


def _worksheets(data: bytes, *, results: bool) -> list[Any]:
    with needs_extra("xlsx"):
        from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    sheets: list[Any] = book.worksheets
    if len(sheets) + len(book.chartsheets) < _listed(data):
        raise zipfile.BadZipFile  # openpyxl silently skips a sheet whose XML is missing
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs store a size that leaves rows out
    return sheets


def _listed(data: bytes) -> int:
    """Returns the number of sheets that the workbook declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return 0
        return len(
            re.findall(rb"<(?:\w+:)?sheet\s[^>]*:id=.[^\"']", archive.read("xl/workbook.xml"))
        )


def _text(cell: Any, written: Any) -> str:
    """Returns roughly what a spreadsheet displays. `written` is the same cell with its formula."""
    value = cell.value
    if value is None:
        if written.data_type != "f" or cell.data_type == "str":  # a formula's result can be ""
            return ""
        formula = str(getattr(written.value, "text", written.value))
        return SpoiltCell(formula, "is a formula with no result: open the workbook, and save it")
    if cell.data_type == "e":
        return SpoiltCell(value, f"holds the error {value}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        text = str(value).removesuffix(" 00:00:00")
        return SpoiltCell(text, f"is the date or time {text}: format it as text, and type it again")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    return str(value)


def _number(value: float, pattern: str) -> str:
    if pattern.endswith("%"):
        return f"{value * 100:.15g}%"
    text = str(value) if isinstance(value, int) else f"{value:.15g}"
    return text.zfill(len(pattern)) if set(pattern) == {"0"} else text
