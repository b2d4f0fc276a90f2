"""Describes how an engine's process ended, and extracts the error from its stack trace."""

import re
import signal

from sorry_rules.core.messages import excerpt, printable

_MOST_SHOWN = 400  # characters in all
_LEAST_ROOM = 80  # characters for each part that follows the message
_LONGEST_LINE = 1000
_MESSAGE_LINES = 4

# The first line of an error, as each language's runtime prints it.
_ERROR = re.compile(
    r"""
    Exception\ in\ thread\ | Unhandled\ exception          # Java, .NET
    | [\w.$]*(Error|Exception)(:|$|\ \[)                   # Python, node, Java
    | thread\ '.*(panicked\ at|overflowed\ its\ stack)     # Rust
    | terminate\ called | libc\+\+abi                      # C++
    | panic:\ | fatal\ error:                              # Go
    """,
    re.VERBOSE,
)
# In Python and node, the error is the first unindented line after one of these, whatever its name.
_BEFORE_ERROR = re.compile(r"Traceback \(most recent call last\):| *\^+$")
_PYTHON_FRAME = re.compile(r' +File ".*", line \d')
_FRAME = re.compile(r"\s+at \S|\t\S+\.go:\d")
_STACK_HEADING = re.compile(r"stack backtrace:|goroutine \d|runtime stack:")
_CAUSE = re.compile(r"Caused by: |\s+\[cause\]: ")
_OF_NO_INTEREST = re.compile(
    r"note: .*RUST_BACKTRACE|Node\.js v|exit status \d|created by |[\w./*()]+\(.*\)$|[]}]$"
)


def ending(status: int) -> str:
    """Returns a phrase that says how a process with this `returncode` ended.

    >>> ending(3)
    'it exited with status 3'
    """
    if status >= 0:
        return f"it exited with status {status}"
    try:
        return f"it was killed by {signal.Signals(-status).name} ({signal.strsignal(-status)})"
    except ValueError:
        return f"it was killed by signal {-status}"


def last_words(output: bytes) -> str:
    """Returns the last error in a process's output (or else its tail) as one printable line.

    >>> last_words(b"Error: no pawn\\n    at move (engine.js:7:9)\\n    at main (engine.js:20:1)")
    'Error: no pawn [at move (engine.js:7:9)]'
    """
    lines = [line[:_LONGEST_LINE].rstrip() for line in output.decode(errors="replace").split("\n")]
    lines = list(filter(None, lines))
    start = _start_of_last_error(lines)
    if start is None:
        return tail(output)
    message, *details = map(_one_line, _parts(lines[:start], lines[start:]))
    # The message can be of any length, and must not crowd out its cause and its place.
    words = excerpt(message, _MOST_SHOWN - sum(min(len(d), _LEAST_ROOM) + 1 for d in details))
    for done, detail in enumerate(details):
        room = (_MOST_SHOWN - len(words)) // (len(details) - done) - 1
        words += " " + excerpt(detail, max(room, _LEAST_ROOM))
    return words


def tail(output: bytes) -> str:
    """Returns the end of a process's output, as one printable line."""
    return printable(_one_line(output[-_MOST_SHOWN:].decode(errors="replace")))[-_MOST_SHOWN:]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _start_of_last_error(lines: list[str]) -> int | None:
    start, announced = None, False
    for number, line in enumerate(lines):
        if _BEFORE_ERROR.match(line):
            announced = True
        elif not line[0].isspace() and (announced or _ERROR.match(line)):
            start, announced = number, False
    return start


def _parts(before: list[str], error: list[str]) -> list[str]:
    """Returns the error's message, then any root cause, source location and later output."""
    length = 1
    for line in error[1:_MESSAGE_LINES]:
        if any(kind.match(line) for kind in (_FRAME, _STACK_HEADING, _CAUSE, _OF_NO_INTEREST)):
            break
        length += 1
    parts, rest = [" ".join(error[:length])], error[length:]
    if causes := [number for number, line in enumerate(rest) if _CAUSE.match(line)]:
        parts.append(rest[causes[-1]])
        rest = rest[causes[-1] + 1 :]
    # Python prints the innermost call just before the message, and the others just after it.
    frames = [*filter(_PYTHON_FRAME.match, reversed(before[-4:])), *filter(_FRAME.match, rest)]
    if frames and "panicked at" not in error[0]:  # Rust's message includes the location
        parts.append(f"[{_without_folders(frames[0].strip())}]")
    # An engine may have logged this error, carried on, and then stopped for another reason.
    last = rest[-1] if rest else " "
    if not (last[0].isspace() or _STACK_HEADING.match(last) or _OF_NO_INTEREST.match(last)):
        parts.append(f"... {last}")
    return parts


def _without_folders(frame: str) -> str:
    return re.sub(r'(?<![^\s("])(file:|[A-Z]:)?[/\\][^"()]*[/\\]', "", frame)
