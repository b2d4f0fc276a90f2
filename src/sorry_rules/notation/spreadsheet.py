"""Writes CSV whose cells a spreadsheet will not run as formulas or reformat."""

import csv
import re
from collections.abc import Iterable
from typing import IO

from sorry_rules.core.messages import printable

# A spreadsheet drops leading and trailing zeros, and rounds a number of more than 11 digits.
_PLAIN_NUMBER = re.compile(r"0|-?(?=(\.?[0-9]){1,11}$)(0(?=\.)|[1-9][0-9]*)(\.[0-9]*[1-9])?")
_UNIT = r"[\s()%$\xa3\xa5\u20ac]*"
_OTHER_NUMBER = re.compile(rf"{_UNIT}-?[.,]?\d[\d.,]*(e[-+]?\d+)?{_UNIT}", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # terminal control codes
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE_OR_TIME = re.compile(rf"(?=.*[0-9])([0-9t:/.,\s-]|{_MONTH}|[ap]m\b)+", re.IGNORECASE)


def as_text(cell: str) -> str:
    """Prefixes an apostrophe if a spreadsheet would run the cell as a formula or reformat it."""
    bare = cell.lstrip("'").strip()  # so that `as_typed` keeps an apostrophe that was typed
    if _PLAIN_NUMBER.fullmatch(bare):
        return cell
    is_formula = bare.startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    is_date = len(bare) < 40 and _DATE_OR_TIME.fullmatch(bare)
    return f"'{cell}" if is_formula or is_date or _OTHER_NUMBER.fullmatch(bare) else cell


def as_typed(cell: str) -> str:
    """Removes the apostrophe that `as_text` added to a cell, if any."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


class SheetWriter:
    """A CSV writer that escapes control characters and protects each cell with `as_text`."""

    def __init__(self, file: IO[str]) -> None:
        self._plain, self._quoted = csv.writer(file), csv.writer(file, quoting=csv.QUOTE_ALL)

    def write(self, cells: Iterable[object]) -> None:
        row = ["" if cell is None else as_text(printable(str(cell), _CONTROL)) for cell in cells]
        # A spreadsheet may split at these too, and a part of a cell could be a formula.
        has_a_separator = any(";" in cell or "\t" in cell for cell in row)
        (self._quoted if has_a_separator else self._plain).writerow(row)
