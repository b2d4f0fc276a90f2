"""Decides where a command's result is written, so that it never costs the user a file."""

import hashlib
import io
import itertools
import os
import re
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from sorry_rules.cli.streams import print_last_words
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import join_words, printable, shorten
from sorry_rules.game.record import KIND_FIELD, MAX_RECORD
from sorry_rules.notation.files import STANDARD_INPUT, PathLike
from sorry_rules.notation.saving import check_writable, is_plain_file, replacing

_NEUTRAL = (".txt", ".out", ".log", ".dat", ".tmp", ".bak")  # these suit any kind of text
_JSON_LINES = (".jsonl", ".json", ".ndjson", *_NEUTRAL)

# What each format is called, and the extensions that it accepts, with the usual one first.
_FORMATS = {
    "text": ("text", (*_NEUTRAL, ".text", ".md")),
    "jsonl": ("JSON Lines", _JSON_LINES),
    "pack": ("a pack of puzzles", _JSON_LINES),
    "app": ("puzzles for an app", _JSON_LINES),
    "game": ("a saved game", (".json", ".sorry", ".game", ".sav", ".save", *_NEUTRAL)),
    "csv": ("CSV", (".csv", *_NEUTRAL)),
    "html": ("HTML", (".html", ".htm", *_NEUTRAL)),
    "xml": ("XML", (".xml", *_NEUTRAL)),
    "xlsx": ("a workbook", (".xlsx",)),
    "png": ("a PNG picture", (".png",)),
}

output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=lambda name: "" if name == "-" else name,
    help="Write to this file instead of standard output.",
)


class Output:
    """The file that a result goes to, or standard output if there is no `name`.

    Create it before the work starts, because that refuses a file which cannot or must not be
    written. If the result turns out to be incomplete, set `is_partial` before the writing ends.
    An incomplete result goes beside an existing file, and so does any result if the file has
    changed in the meantime. `name` then becomes the new file's, and `tell` is given a message.
    """

    def __init__(
        self, name: str | None, format: str, tell: Callable[[str], None] = print_last_words
    ) -> None:
        self.name = name or ""
        self.format = format
        self.is_partial = False
        self._tell = tell
        if name:
            check_writable(name)
            _refuse_another_format(name, format)
        self._expected = _digest(self.name)

    def has_changed(self) -> bool:
        """Returns whether the file holds something that we have neither seen nor written."""
        return _digest(self.name) not in (None, self._expected)

    def write(self, text: str) -> None:
        with self.opened() as file:
            file.write(text)
            file.flush()

    @contextmanager
    def opened(self) -> Iterator[IO[str]]:
        """Yields a stream to write to. If the block raises, no file is created or changed."""
        with self._file() if self.name else self._standard_output() as file:
            if self.format in ("xlsx", "png") and file.isatty():
                raise SorryError(f"a terminal cannot show {_FORMATS[self.format][0]}: name a file")
            yield file

    @contextmanager
    def _standard_output(self) -> Iterator[IO[str]]:
        if self.format == "csv" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
        yield sys.stdout

    @contextmanager
    def _file(self) -> Iterator[IO[str]]:
        name, written = self.name, None

        def place(draft: Path) -> str:
            nonlocal name, written
            written, found = _digest(draft), _digest(name)
            if found not in (None, written) and (self.is_partial or found != self._expected):
                path = Path(name).resolve() if Path(name).is_symlink() else Path(name)
                stem = f"{path.stem}-partial" if self.is_partial else path.stem
                name = str(unused_name(path.parent, stem, path.suffix))
            return name

        with replacing(name, place) as file:
            file.write("\ufeff" if self.format == "csv" else "")  # it tells Excel that it is UTF-8
            yield file
        asked, self.name, self._expected = self.name, name, written
        if name != asked:
            why = "this result is incomplete" if self.is_partial else "something else changed it"
            self._tell(printable(f"{asked} was not replaced, because {why}: wrote {name} instead"))


def _digest(name: PathLike) -> bytes | None:
    """Returns a hash of a file's content, or None if writing to `name` would replace nothing."""
    if not (is_plain_file(name) and Path(name).stat().st_size):
        return None
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _refuse_another_format(name: str, format: str) -> None:
    what, accepted = _FORMATS[format]
    held, shown = _game_or_pack(name), shorten(name, 200)
    if held and held != format:
        raise SorryError(f"{shown} holds {_FORMATS[held][0]}, which would be lost: name a new file")
    if not held and _extension(name) not in ("", *accepted):
        advice = f"give a name that ends in {accepted[0]}"
        if format == "html" and _extension(name) == ".pdf":
            advice += ", and print that to a PDF file from a browser"
        raise SorryError(f"cannot write {what} to {shown}: {advice}")


def _game_or_pack(name: str) -> str | None:
    """Returns `game` or `pack` if the file holds one, even if it is damaged or reformatted."""
    if not is_plain_file(name):
        return None
    with Path(name).open("rb") as file:
        data = file.read(MAX_RECORD)
    text = data.replace(b"\0", b"").decode("ascii", "ignore")  # the same in every encoding
    if not text.lstrip().startswith(("{", "[", "#", "//")):
        return None
    if KIND_FIELD.search(text):
        return "game"
    # A list of moves can carry a pack's fields too, but only after its own field `moves`.
    first = re.search(r'"(solution|moves)"\s*:', text)
    return "pack" if first and first[1] == "solution" else None


def _extension(name: str) -> str:
    """Returns the extension, unless it names no format, as in `run.2` or `tmp.k3Jx8PqW1z`."""
    suffix = Path(name).suffix.lower()
    return suffix if len(suffix) < 10 and re.search("[a-z]", suffix) else ""


def chosen_format(
    given: str | None, output: str | None, formats: tuple[str, ...], as_json: bool
) -> str:
    """Returns the output format.

    This is `given` (the value of `--format`) if there is one, or else the format that `--json` or
    the output file's extension implies, or else the first of `formats`.
    """
    extension = _extension(output or "")
    if not given and extension not in ("", *_NEUTRAL):
        given = next((each for each in formats if extension in _FORMATS[each][1]), None)
        if not given:
            usual = join_words(dict.fromkeys(_FORMATS[each][1][0] for each in formats), "or")
            raise click.UsageError(f"cannot write {extension}: give a name that ends in {usual}")
    if as_json and given not in (None, "jsonl"):
        raise click.UsageError(f"--json cannot go with the format {given}")
    return given or ("jsonl" if as_json else formats[0])


def refuse_to_overwrite(
    inputs: Iterable[str | None], outputs: Iterable[str | None] = (), engine: Iterable[str] = ()
) -> None:
    """Raises a usage error if an output is the same file as an input or as another output.

    Standard output and error must not be redirected to an input either. `engine` has the words of
    the commands under test, any of which may name a source file.
    """
    read, written = set(_identities(inputs)), _identities(outputs)
    if read.union(_identities(engine)).intersection(written):
        raise click.UsageError("the output would take the place of the input: name another file")
    if len(set(written)) < len(written):
        raise click.UsageError("two outputs name one file")
    if read.intersection(_identities([1, 2])):
        raise click.UsageError(
            "a run cannot write to the file that it reads: redirect it elsewhere"
        )


def _identities(files: Iterable[str | int | None]) -> list[object]:
    """Returns values that are equal for all names of one file. Devices and pipes are left out."""
    identities: list[object] = []
    for file in filter(None, files):
        try:
            found = os.stat(0 if file is STANDARD_INPUT else file)  # noqa: PTH116
        except ValueError:  # an engine's argument that cannot be a file's name
            continue
        except OSError:
            identities.append(os.path.realpath(str(file)))
        else:
            identities += [(found.st_dev, found.st_ino)] if stat.S_ISREG(found.st_mode) else []
    return identities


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
