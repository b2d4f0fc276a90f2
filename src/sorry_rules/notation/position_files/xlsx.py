"""Reads the cells of an .xlsx workbook as text, with openpyxl's streaming reader."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any, NamedTuple, TypeAlias

from sorry_rules.core.colors import COLORS
from sorry_rules.core.errors import NotationError
from sorry_rules.core.rules import CLASSIC
from sorry_rules.extras import needs_extra
from sorry_rules.notation.files import check_size
from sorry_rules.notation.position_files.cells import SpoiltCell
from sorry_rules.notation.position_files.columns import meaning

with needs_extra("xlsx"):
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils import coordinate_to_tuple
    from openpyxl.utils.escape import unescape
    from openpyxl.worksheet.cell_range import CellRange
    from openpyxl.xml.constants import SHEET_MAIN_NS
    from openpyxl.xml.functions import fromstring, iterparse

MAX_WORKBOOK = 16 * 2**20
MAX_UNPACKED = 32 * 2**20
MAX_CELLS = 5_000_000

_NO_RESULT = "is a formula with no result: open the workbook, recalculate it and save it"

Cells: TypeAlias = dict[int, dict[int, str]]  # the filled cells by row and column, counted from 1


class Sheet(NamedTuple):
    name: str
    is_hidden: bool
    cells: Cells


def read_sheets(file: io.BufferedReader) -> list[Sheet]:
    """Reads every sheet in full, so that a damaged file is detected before any output."""
    data = file.read(MAX_WORKBOOK + 1)
    check_size(len(data), MAX_WORKBOOK, "the workbook")
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns about styles that it drops
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return list(_sheets(reader))
    except NotationError:
        raise
    except Exception:  # openpyxl lets the errors of zipfile, zlib, XML and its own code through
        raise NotationError("the workbook is damaged: save it again, or save it as CSV") from None


def _sheets(reader: Any) -> Iterator[Sheet]:
    archive: zipfile.ZipFile = reader.archive
    size = sum(part.file_size for part in archive.infolist())
    check_size(size, MAX_UNPACKED, "the unpacked workbook")
    if not any(name.startswith("xl/") for name in archive.namelist()):
        raise NotationError("this is not an .xlsx workbook: save the sheet as .xlsx, or as CSV")
    reader.read()
    book = fromstring(archive.read(reader.parser.workbook_part_name))
    if SHEET_MAIN_NS not in book.tag:
        raise NotationError("this is a Strict Open XML workbook: save it as an ordinary .xlsx")
    # A program that does not calculate stores 0 for each formula, and sets this flag. openpyxl's
    # `calculation` will not do, because it reports the flag as set when it is absent.
    is_uncalculated = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book)
    count = 0
    for listed, part in reader.parser.find_sheets():
        if "chartsheet" in part.Type:
            continue
        sheet, cells = reader.wb[listed.name], Cells()
        sheet.reset_dimensions()  # some programs store a size that leaves rows out
        for number, row in enumerate(sheet.rows, 1):
            if filled := {cell.column: _text(cell) for cell in row if cell.value not in (None, "")}:
                cells[number] = filled
            if (count := count + max(len(row), 1)) > MAX_CELLS:
                raise NotationError(f"the workbook is too large: the limit is {MAX_CELLS:,} cells")
        _complete(cells, archive.open(part.target), is_uncalculated)
        yield Sheet(sheet.title, sheet.sheet_state != "visible", cells)


def _complete(cells: Cells, xml: IO[bytes], is_uncalculated: bool) -> None:
    """Adds what the streaming reader leaves out: formulas with no result, and merged cells."""
    for _, node in iterparse(xml):
        if node.tag.endswith("}c") and (formula := node.findtext("{*}f")) is not None:
            result, is_text = node.findtext("{*}v") or "", node.get("t") == "str"
            if (is_uncalculated and result in ("", "0")) or not (result or is_text):
                row, column = coordinate_to_tuple(node.get("r"))
                cells.setdefault(row, {})[column] = SpoiltCell(f"={formula}", _NO_RESULT)
        elif node.tag.endswith("}mergeCell"):
            _spread(cells, CellRange(node.get("ref")))
        elif node.tag.endswith("}row"):
            node.clear()


def _spread(cells: Cells, merged: CellRange) -> None:
    """Repeats a merged cell in the filled rows below it, and a colour's name in the columns beside.

    A colour is repeated because it then heads a column for each pawn.
    """
    left, top, right, bottom = merged.bounds
    if not (text := cells.get(top, {}).get(left)):
        return
    if right - left < CLASSIC.pawns and meaning(text) in COLORS:
        cells[top] |= dict.fromkeys(range(left, right + 1), text)
    for row in filter(cells.__contains__, range(top, bottom + 1)):
        cells[row][left] = text


def _text(cell: Any) -> str:
    """Returns roughly what a spreadsheet displays."""
    value = cell.value
    if cell.data_type == "e":
        return SpoiltCell(value, f"holds the error {value}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        text = str(value).removesuffix(" 00:00:00")
        return SpoiltCell(text, f"is the date or time {text}: format it as text, and type it again")
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n")
    return str(value).upper() if isinstance(value, bool) else _number(value, cell.number_format)


def _number(value: float, pattern: str) -> str:
    if pattern.endswith("%") and not pattern.endswith("\\%"):  # an escaped sign does not scale
        return f"{value * 100:.15g}%"
    text = str(value) if isinstance(value, int) else f"{value:.15g}"
    return text.zfill(len(pattern)) if set(pattern) == {"0"} else text
