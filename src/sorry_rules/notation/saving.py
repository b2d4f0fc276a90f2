"""Writing a file without risk to the old one, and without changing whose it is."""

import errno
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from sorry_rules.notation.files import PathLike

_MOST_LINKS = 40  # to follow, as the system does


class DraftKeptError(OSError):
    """A file was written whole, but could not take its place. The message says where it is."""


@contextmanager
def replacing(path: PathLike) -> Iterator[IO[str]]:
    """A UTF-8 file to write, which takes the place of `path` only once it is whole.

    A device, a pipe or a name such as `/dev/stdout` is added to instead.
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
        _put_in_place(draft, Path(os.path.realpath(path)))
    except OSError as error:
        if not draft.exists():
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        cause = f"{error.strerror}. What was to be written is in the draft {draft}"
        raise DraftKeptError(error.errno, cause, os.fspath(path)) from None


def check_writable(path: PathLike) -> None:
    """Raise the `OSError` that `replacing` would begin with, and leave nothing behind."""
    stream = _stream(path)
    if stream is None:
        _new_draft(path).unlink()
    elif isinstance(stream, Path) and not os.access(stream, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))


def _opened(file: Path | int, mode: str) -> IO[str]:
    if isinstance(file, int):  # written at its present place, and left open for its owner
        return open(file, "w", encoding="utf-8", errors="replace", newline="", closefd=False)
    return file.open(mode, encoding="utf-8", errors="replace", newline="")


def _stream(path: PathLike) -> Path | int | None:
    """The open descriptor, or the device or pipe, that `path` names. None for an ordinary file."""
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
    """An empty file, beside the target if that is possible, with the target's permissions."""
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
        draft = Path(tempfile.gettempdir()) / draft.name  # only the folder is closed to us
        draft.touch(0o600, exist_ok=False)
    return draft


def _put_in_place(draft: Path, target: Path) -> None:
    """Rename the draft, or copy it into a file that renaming would take from its owner or links."""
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
