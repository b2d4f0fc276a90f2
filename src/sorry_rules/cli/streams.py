"""The files that commands read positions from and write results to."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from sorry_rules.core.errors import join_words, printable
from sorry_rules.notation.files import replacing
from sorry_rules.notation.rows import BadRow, Row

_FOREIGN = ("pdf", "xlsx", "xls", "ods", "docx", "png")

output_option = click.option("-o", "--output", metavar="FILE", help="Write to this file.")


def chosen_format(given: str | None, output: str | None, formats: tuple[str, ...]) -> str:
    """`--format`, or else what the output file's name says, or else the first."""
    suffix = Path(output or "").suffix[1:].lower()
    if suffix in _FOREIGN:
        raise click.UsageError(f"cannot write .{suffix}: the formats are {join_words(formats)}")
    suffix = {"json": "jsonl", "htm": "html"}.get(suffix, suffix)
    return given or (suffix if suffix in formats else formats[0])


def refuse_to_overwrite(source: str | None, output: str | None) -> None:
    files = [Path(name) for name in (source, output) if name and Path(name).is_file()]
    if len(files) == 2 and files[0].samefile(files[1]):
        raise click.UsageError("the output would take the place of the input: name another file")


@contextmanager
def output_file(path: str | None, format: str) -> Iterator[IO[str]]:
    """The named file, which is replaced only once it is whole, or standard output."""
    if path and path != "-":
        with replacing(path) as file:
            file.write("\ufeff" if format == "csv" else "")  # which tells Excel that it is UTF-8
            yield file
        return
    if format == "csv" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    yield sys.stdout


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
