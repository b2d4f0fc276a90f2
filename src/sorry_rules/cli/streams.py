"""The files that commands read positions from and write results to."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from sorry_rules.core.messages import join_words, printable
from sorry_rules.notation.files import STANDARD_INPUT, replacing
from sorry_rules.notation.position_files import BadRow, Row

_FOREIGN = ("pdf", "xlsx", "xls", "ods", "docx", "png")

output_option = click.option("-o", "--output", metavar="FILE", help="Write to this file.")


def input_file(name: str) -> str:
    """The type of an argument that names a file to read, or standard input with `-`."""
    return STANDARD_INPUT if name == "-" else name


def chosen_format(
    given: str | None, output: str | None, formats: tuple[str, ...], as_json: bool
) -> str:
    """`--format`, or else what `--json` or the output file's name says, or else the first."""
    suffix = Path(output or "").suffix[1:].lower()
    if suffix in _FOREIGN:
        raise click.UsageError(f"cannot write .{suffix}: the formats are {join_words(formats)}")
    suffix = {"json": "jsonl", "htm": "html"}.get(suffix, suffix)
    chosen = given or (suffix if suffix in formats else None)
    if as_json and chosen not in (None, "jsonl"):
        raise click.UsageError(f"--json cannot go with the format {chosen}")
    return chosen or ("jsonl" if as_json else formats[0])


def refuse_to_overwrite(inputs: Iterable[str | None], outputs: Iterable[str | None]) -> None:
    """Refuse an output that is one of the inputs, or another output, under whatever name."""
    read = {_identity(name) for name in inputs if name}
    written = [found for name in outputs if name and name != "-" and (found := _identity(name))]
    if read.intersection(written):
        raise click.UsageError("the output would take the place of the input: name another file")
    if len(set(written)) < len(written):
        raise click.UsageError("two outputs name one file")


def _identity(name: str) -> object:
    """What all the names of one file have in common. None for a device or a pipe."""
    try:
        found = os.fstat(0) if name is STANDARD_INPUT else Path(name).stat()
    except OSError:
        return os.path.realpath(name)
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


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
