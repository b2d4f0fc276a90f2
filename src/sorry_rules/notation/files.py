"""Reads users' files, detecting their encoding and enforcing size limits."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeAlias

from sorry_rules.core.errors import NotationError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_LINE = 2**20

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class _StandardInput(str):
    """Marks the command line's `-` as standard input. A plain "-" is just a file name."""


STANDARD_INPUT = _StandardInput("-")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("sorry_rules.cp1252", _as_windows_1252)


def _encoding(head: bytes) -> tuple[str, str]:
    """Returns the codec and the error handler for a file that begins with `head`."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32", "replace"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16", "replace"
    if b"\0" in head[:2]:
        return ("utf-16-be" if head[0] == 0 else "utf-16-le"), "replace"
    # Invalid UTF-8 bytes are decoded one by one as Windows-1252, so a stream needs no lookahead.
    return "utf-8-sig", "sorry_rules.cp1252"


def decode(data: bytes) -> str:
    """Decodes a whole file from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return data.decode(*_encoding(data[:4]))


def as_text_stream(binary: io.BufferedReader, encoding: str | None) -> TextIO:
    """Returns the file as a text stream in `encoding`, unless a byte-order mark overrides it.

    Without `encoding`, invalid UTF-8 bytes are kept as surrogates for `guess_undecoded` to handle.
    """
    head = binary.peek(4)[:4]
    if encoding and not head.startswith(_BYTE_ORDER_MARKS):
        return io.TextIOWrapper(binary, encoding)
    found, errors = _encoding(head)
    return io.TextIOWrapper(binary, found, "surrogateescape" if found == "utf-8-sig" else errors)


def guess_undecoded(text: str) -> str:
    """Decodes as Windows-1252 any invalid UTF-8 bytes that `as_text_stream` left in `text`."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "sorry_rules.cp1252")


def open_bytes(path: PathLike) -> io.BufferedReader:
    return open(0, "rb", closefd=False) if path is STANDARD_INPUT else Path(path).open("rb")


@contextmanager
def open_text(path: PathLike) -> Iterator[TextIO]:
    """Opens a file as a text stream, detecting its encoding as `decode` does."""
    with open_bytes(path) as binary:
        encoding, errors = _encoding(binary.peek(4)[:4])
        with io.TextIOWrapper(binary, encoding, errors) as text:
            yield text


def numbered_lines(file: TextIO, limit: int = MAX_LINE) -> Iterator[tuple[int, str | None]]:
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
