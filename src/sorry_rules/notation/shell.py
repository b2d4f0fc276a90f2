"""Formats a command so that it can be pasted into this system's shell."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w+./:\\-]+")


def command_line(words: Iterable[str]) -> str:
    """Joins words into a command, quoted for cmd.exe on Windows and for POSIX elsewhere.

    >>> command_line(["sorry-rules", "rules", "classic"])
    'sorry-rules rules classic'
    """
    if sys.platform == "win32":
        return " ".join(map(_quoted_for_cmd, words))
    return shlex.join(words)


def _quoted_for_cmd(word: str) -> str:
    """Quotes a word for cmd.exe. `subprocess.list2cmdline` leaves `&`, `|` and `%` active."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if word.count("%") < 2:
        return _in_quotes(word)
    # Quotes do not stop %NAME% from being replaced, so each percent sign is escaped outside them.
    return "^%".join(part and _in_quotes(part) for part in word.split("%"))


def _in_quotes(text: str) -> str:
    """Puts `text` in quotes, escaped for the way Windows programs parse their arguments.

    They read `""` as one quote, and halve the backslashes that come before a quote.
    """
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", text)
    return '"' + doubled.replace('"', '""') + '"'
