"""Makes standard input, output and error behave the same however the command was started."""

import errno
import io
import os
import stat
import sys
from contextlib import suppress


def prepare_streams() -> None:
    """Ensures that all three streams exist, and that none raises on an encoding error."""
    # Windows would give a file or a pipe the local code page, which lacks most letters.
    wants_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            point_at_null(descriptor)  # so that no file can take a closed stream's descriptor
            mode = "r" if name == "stdin" else "w"
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8", closefd=False))
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            errors = "replace" if name == "stdin" else "backslashreplace"
            stream.reconfigure(encoding="utf-8" if wants_utf8 else None, errors=errors)


def is_closed_pipe(error: OSError) -> bool:
    """Returns whether a write failed because the program reading our output closed the pipe."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return any(stat.S_ISFIFO(os.fstat(descriptor).st_mode) for descriptor in (1, 2))
    return isinstance(error, BrokenPipeError)


def drop_unwritable_output() -> None:
    """Flushes standard output and error, and discards whatever cannot be written.

    Otherwise Python would try to write it again on exit, fail, and change the exit status.
    """
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            point_at_null(stream.fileno())


def print_last_words(text: str) -> None:
    """Prints a final message to standard error, ignoring failure so as to keep the exit status."""
    with suppress(OSError):
        print(text, file=sys.stderr)
    drop_unwritable_output()


def point_at_null(descriptor: int) -> None:
    """Redirects a file descriptor to the null device."""
    null = os.open(os.devnull, os.O_RDWR)
    if null == descriptor:
        os.set_inheritable(null, True)
    else:
        os.dup2(null, descriptor)
        os.close(null)
