"""Reads users' files, detecting their encoding and enforcing size limits."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import BinaryIO, TextIO, TypeAlias

from sorry_rules.core.errors import NotationError

PathLike: TypeAlias = str | os.PathLike[str]
Line: TypeAlias = tuple[int, str | None]  # the line number, and the text or None if too long

MAX_LINE = 2**20
STRAY = " \t\r\n\xa0\ufeff\u200b\x1a"  # white space and invisible characters around a line or cell

_BUFFER = 2**16  # the most that can be seen of a pipe before its encoding is chosen
_ENCODINGS = ("utf-8", "utf-16", "utf-16le", "utf-16be", "utf-32", "utf-32le", "utf-32be", "cp1252")
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class _StandardInput(str):
    """Marks the command line's `-` as standard input. A plain "-" is just a file name."""


STANDARD_INPUT = _StandardInput("-")


def open_bytes(path: PathLike) -> io.BufferedReader:
    raw = io.FileIO(0, closefd=False) if path is STANDARD_INPUT else io.FileIO(os.fspath(path))
    return io.BufferedReader(raw, _BUFFER)


@contextmanager
def open_text(path: PathLike, errors: str = "strict") -> Iterator[TextIO]:
    """Opens a file as a text stream. Reading bytes that do not decode raises `NotationError`."""
    with open_bytes(path) as binary, _decoding(binary, errors) as text:
        yield text


def decode(data: bytes, errors: str = "strict") -> str:
    """Returns the text of a whole file, as `open_text` would read it."""
    with _decoding(io.BufferedReader(io.BytesIO(data)), errors) as text:
        return text.read()


@contextmanager
def _decoding(binary: io.BufferedReader, errors: str) -> Iterator[TextIO]:
    with io.TextIOWrapper(binary, encoding_of(binary), errors) as text:
        try:
            yield text
        except UnicodeDecodeError:
            raise NotationError(f"{not_in_its_encoding(text)}: save it as UTF-8") from None


def not_in_its_encoding(file: TextIO) -> str:
    return f"the file is not in the encoding {file.encoding.removesuffix('-sig')}"


def encoding_of(file: io.BufferedReader, named: str | None = None) -> str:
    """Returns the codec to read a file with, and consumes none of the file.

    A byte-order mark overrides the encoding that the user `named`. Without either, the first line
    that is not ASCII decides. So UTF-8 with a stray byte further on fails to decode, where a guess
    from the whole file would garble its letters.
    """
    sample = file.peek()
    if sample.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    has_mark = sample.startswith(_WIDE_MARKS)
    if named and not has_mark:
        return named
    if not has_mark and b"\0" not in sample[:2]:  # UTF-16 and UTF-32 cannot be cut into lines yet
        sample = _first_line_beyond_ascii(file if file.seekable() else io.BytesIO(sample))
        is_whole = file.seekable() and len(sample) < MAX_LINE
        with suppress(UnicodeDecodeError):
            codecs.getincrementaldecoder("utf-8")().decode(sample, final=is_whole)
            return "utf-8-sig"
    import chardet

    found = chardet.detect(
        sample, max_bytes=MAX_LINE, include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"] or "utf-8-sig"


def _first_line_beyond_ascii(file: BinaryIO) -> bytes:
    start = file.tell()
    lines = iter(partial(file.readline, MAX_LINE), b"")
    found = next((line for line in lines if not line.isascii()), b"")
    file.seek(start)
    return found


def numbered_lines(file: TextIO, limit: int = MAX_LINE) -> Iterator[Line]:
    """Yields each line with its number, counting from 1.

    A line longer than `limit` is yielded as None, and is never held in memory in full.
    """
    number = 0
    while line := file.readline(limit + 1):
        number += 1
        too_long = len(line) > limit and not line.endswith("\n")
        # Concatenated files can have a byte-order mark at the start of any line.
        yield number, None if too_long else line.removeprefix("\ufeff")
        while too_long and line and not line.endswith("\n"):
            line = file.readline(MAX_LINE)


def read_whole(path: PathLike, limit: int, what: str) -> str:
    """Returns the text of a file. Raises `NotationError` if it is larger than `limit` bytes."""
    return decode(read_bytes(path, limit, what))


def read_bytes(path: PathLike, limit: int, what: str) -> bytes:
    with open_bytes(path) as file:
        data = file.read(limit + 1)
    check_size(len(data), limit, what)
    return data


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise NotationError(f"{what} is too large: the limit is {limit // 2**20} MB")
