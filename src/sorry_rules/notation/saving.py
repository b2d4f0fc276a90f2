"""Writes files safely, by way of a temporary file (the draft).

An existing file is untouched until the draft is complete, and keeps its owner and permissions.
"""

import errno
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from sorry_rules.notation.files import PathLike

_MOST_LINKS = 40  # the most symbolic links to follow, as in the operating system


class DraftKeptError(OSError):
    """Raised when a complete draft cannot be moved into place. The message gives its path."""


@contextmanager
def replacing(path: PathLike, place: Callable[[Path], PathLike] | None = None) -> Iterator[IO[str]]:
    """Opens a UTF-8 file for writing, which replaces `path` when the block ends without error.

    If `path` is a device, a pipe or a name such as `/dev/stdout`, it is appended to directly.
    Otherwise `place`, if given, is called with the complete draft and returns where it should go.
    """
    if (stream := _stream(path)) is not None:
        with _opened(stream, "a") as file:
            yield file
        return
    draft = _new_draft(path)
    try:
        with _opened(draft, "w") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    try:
        _put_in_place(draft, Path(os.path.realpath(place(draft) if place else path)))
    except OSError as error:
        if not draft.exists():
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        cause = f"{error.strerror}. What was to be written is in the draft {draft}"
        raise DraftKeptError(error.errno, cause, os.fspath(path)) from None


def check_writable(path: PathLike) -> None:
    """Raises the `OSError` that `replacing` would raise on opening. Leaves no file behind."""
    stream = _stream(path)
    if stream is None:
        _new_draft(path).unlink()
    elif isinstance(stream, Path) and not os.access(stream, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))


def is_plain_file(path: PathLike) -> bool:
    """Returns whether `path` is an existing file, which `replacing` would replace."""
    return Path(path).is_file() and _stream(path) is None


def _opened(file: Path | int, mode: str) -> IO[str]:
    if isinstance(file, int):  # a descriptor: write at its current offset, and leave it open
        return open(file, "w", encoding="utf-8", errors="replace", newline="", closefd=False)
    return file.open(mode, encoding="utf-8", errors="replace", newline="")


def _stream(path: PathLike) -> Path | int | None:
    """Returns the open descriptor, device or pipe that `path` names, or None for a plain file."""
    name = os.fspath(path)
    if re.split(rf"[/{re.escape(os.sep)}]", name)[-1] in ("", ".", "..") or Path(name).is_dir():
        raise OSError(errno.EISDIR, "That is a folder's name: give the name of a file", name)
    link = Path(name).absolute()
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(link.parent)
        if folder in ("/dev/fd", f"/proc/{os.getpid()}/fd") and link.exists():
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return Path(name) if Path(name).exists() and not Path(name).is_file() else None


def _new_draft(path: PathLike) -> Path:
    """Creates an empty draft with the target's permissions, in the same folder if possible."""
    target = Path(os.path.realpath(path))
    # The system lets the superuser write to anything, but a read-only file was made so on purpose.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise OSError(errno.EACCES, "The file is read-only", os.fspath(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.tmp")
    try:
        mode = stat.S_IMODE(target.stat().st_mode) | 0o600 if target.exists() else 0o666
        draft.touch(mode, exist_ok=False)
    except OSError as error:
        if not (target.exists() and isinstance(error, PermissionError)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        draft = Path(tempfile.gettempdir()) / draft.name  # only the folder is read-only
        draft.touch(0o600, exist_ok=False)
    return draft


def _put_in_place(draft: Path, target: Path) -> None:
    """Renames the draft to `target`, or copies it if renaming would lose the owner or links."""
    if not target.is_file():
        draft.replace(target)
        return
    old = target.stat()
    if old.st_nlink == 1 and draft.parent == target.parent:
        with suppress(OSError):
            shutil.copymode(target, draft)
            if sys.platform != "win32":
                os.chown(draft, old.st_uid, old.st_gid)
            draft.replace(target)
            return
    shutil.copyfile(draft, target)
    draft.unlink()
