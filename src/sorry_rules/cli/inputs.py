"""The files that commands read positions from."""

import sys
from collections.abc import Iterable, Iterator

import click

from sorry_rules.core.messages import printable, quote
from sorry_rules.notation.files import STANDARD_INPUT
from sorry_rules.notation.position_files import BadRow, Row


def input_file(name: str) -> str:
    """The type of an argument that names a file to read, or standard input with `-`."""
    return STANDARD_INPUT if name == "-" else name


def _encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise click.UsageError(
            f"no encoding {quote(name)}: name one such as utf-8, cp1251 or shift-jis"
        ) from None
    return name


encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_encoding, help="The file's encoding, such as cp1251."
)


class GoodRows:
    """The good rows of a file. The bad ones are reported as they come, and counted.

    Each note about the file is printed once.
    """

    def __init__(self, rows: Iterable[Row | BadRow]) -> None:
        self._rows = rows
        self._noted: set[str] = set()
        self.good = self.bad = 0

    def __iter__(self) -> Iterator[Row]:
        for row in self._rows:
            for note in row.notes:
                if note not in self._noted:
                    self._noted.add(note)
                    print(f"note: {printable(note)}", file=sys.stderr)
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
