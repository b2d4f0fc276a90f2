"""Options and helpers for the files that commands write."""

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
    """The click type for the name of a file to write. It rejects an unwritable file up front."""
    if name not in ("", "-"):
        check_writable(name)
    return name


output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=output_name,
    help="Write to this file instead of standard output.",
)


def chosen_format(
    given: str | None, output: str | None, formats: tuple[str, ...], as_json: bool
) -> str:
    """Returns the output format.

    This is `given` (the value of `--format`) if there is one, or else the format that `--json` or
    the output file's extension implies, or else the first of `formats`.
    """
    suffix = Path(output or "").suffix[1:].lower()
    if suffix in _FOREIGN:
        raise click.UsageError(f"cannot write .{suffix}: the formats are {join_words(formats)}")
    suffix = {"json": "jsonl", "htm": "html"}.get(suffix, suffix)
    chosen = given or (suffix if suffix in formats else None)
    if as_json and chosen not in (None, "jsonl"):
        raise click.UsageError(f"--json cannot go with the format {chosen}")
    return chosen or ("jsonl" if as_json else formats[0])


def refuse_to_overwrite(inputs: Iterable[str | None], outputs: Iterable[str | None]) -> None:
    """Raises a usage error if an output is the same file as an input or as another output."""
    read = {_identity(name) for name in inputs if name}
    written = [found for name in outputs if name and name != "-" and (found := _identity(name))]
    if read.intersection(written):
        raise click.UsageError("the output would take the place of the input: name another file")
    if len(set(written)) < len(written):
        raise click.UsageError("two outputs name one file")


def _identity(name: str) -> object:
    """Returns a value that is equal for all names of one file, or None for a device or a pipe."""
    try:
        found = os.fstat(0) if name is STANDARD_INPUT else Path(name).stat()
    except OSError:
        return os.path.realpath(name)
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


@contextmanager
def output_file(path: str | None, format: str) -> Iterator[IO[str]]:
    """Opens `path` for writing, or uses standard output if `path` is None or `-`.

    An existing file is replaced only after the new one has been written completely.
    """
    if path and path != "-":
        with replacing(path) as file:
            file.write("\ufeff" if format == "csv" else "")  # the BOM tells Excel that it is UTF-8
            yield file
        return
    if format == "csv" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    yield sys.stdout


def rescued(stem: str, suffix: str, text: str) -> Path:
    """Saves `text` in a new file such as `sorry-game-1.json`, and returns its path.

    The file goes in the current folder or, if that fails, in a temporary one.
    """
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
