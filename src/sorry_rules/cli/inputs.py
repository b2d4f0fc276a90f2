"""Options and helpers for the files that commands read."""

import sys
from collections.abc import Iterator

import click

from sorry_rules.core.messages import printable, quote
from sorry_rules.notation.files import STANDARD_INPUT
from sorry_rules.notation.position_files import BadRow, Row, Rows


def input_file(name: str) -> str:
    """The click type for the name of a file to read, where `-` means standard input."""
    return STANDARD_INPUT if name == "-" else name


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise click.UsageError(
            f"no encoding {quote(name)}: name one such as utf-8, cp1251 or shift-jis"
        ) from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    type=_encoding,
    help="Read the input file in this encoding, such as cp1251. By default UTF-8, UTF-16,"
    " UTF-32 and Windows-1252 are detected.",
)


class GoodRows:
    """Iterates over the valid rows of a file, and reports and counts the invalid ones.

    Errors and notes go to standard error.
    """

    def __init__(self, found: Rows) -> None:
        self._found = found
        self.good = self.bad = 0

    def __iter__(self) -> Iterator[Row]:
        for note in self._found.notes:
            print(f"note: {printable(note)}", file=sys.stderr)
        for row in self._found.rows:
            if isinstance(row, BadRow):
                self.report(row)
            else:
                self.good += 1
                yield row
        if not (self.good or self.bad):
            raise click.UsageError("the file has no position")

    def report(self, row: BadRow) -> None:
        self.bad += 1
        print(f"error: {printable(str(row))}", file=sys.stderr)
