"""The files that commands write their results to."""

import io
import itertools
import os
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from sorry_rules.core.messages import join_words
from sorry_rules.notation.files import STANDARD_INPUT
from sorry_rules.notation.saving import check_writable, replacing

_FOREIGN = ("pdf", "xlsx", "xls", "ods", "docx", "png")


def output_name(name: str) -> str:
    """The type of an option that names a file to write. A bad one is refused before any work."""
    if name not in ("", "-"):
        check_writable(name)
    return name


output_option = click.option(
    "-o", "--output", metavar="FILE", type=output_name, help="Write to this file."
)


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


def rescued(stem: str, suffix: str, text: str) -> Path:
    """Write to a new file such as `sorry-game-1.json`: here, or else in a temporary folder."""
    try:
        return _written_anew(Path(), stem, suffix, text)
    except OSError:
        return _written_anew(Path(tempfile.mkdtemp(prefix="sorry-rules-")), stem, suffix, text)


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}-{number}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _written_anew(folder: Path, stem: str, suffix: str, text: str) -> Path:
    path = unused_name(folder, stem, suffix)
    with replacing(path) as file:
        file.write(text)
    return path
