"""The files that commands read positions from."""

import sys
from collections.abc import Iterable, Iterator

import click

from sorry_rules.core.messages import printable
from sorry_rules.notation.files import STANDARD_INPUT
from sorry_rules.notation.position_files import BadRow, Row


def input_file(name: str) -> str:
    """The type of an argument that names a file to read, or standard input with `-`."""
    return STANDARD_INPUT if name == "-" else name


def _warn_of_unused_columns(row: Row) -> None:
    for name in map(str.lower, row.others):
        if name in ("turn", "rules", "saved"):
            advice = f"write {name}=... in the position itself"
            print(
                f"note: the column {name} does not change the position: {advice}", file=sys.stderr
            )


class GoodRows:
    """The good rows of a file. The bad ones are reported as they come, and counted."""

    def __init__(self, rows: Iterable[Row | BadRow]) -> None:
        self._rows = rows
        self.good = self.bad = 0

    def __iter__(self) -> Iterator[Row]:
        for row in self._rows:
            if isinstance(row, BadRow):
                self.report(row)
            else:
                if not self.good:
                    _warn_of_unused_columns(row)
                self.good += 1
                yield row
        if not (self.good or self.bad):
            raise click.UsageError("the file has no position")

    def report(self, row: BadRow) -> None:
        self.bad += 1
        print(f"error: {printable(str(row))}", file=sys.stderr)
