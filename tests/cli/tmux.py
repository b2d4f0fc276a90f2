"""A command in a real terminal, on a tmux server of its own."""

import re
import shlex
import subprocess
import time
from contextlib import contextmanager

from tests.commands import COMMAND


class Terminal:
    def __init__(self, socket):
        self._socket = socket

    def tmux(self, *args, check=True):
        command = ["tmux", "-S", self._socket, "-f", "/dev/null", *map(str, args)]
        return subprocess.run(command, capture_output=True, text=True, check=check).stdout

    def shows(self, pattern):
        """The screen, once it matches `pattern` and ends with a prompt."""
        for _ in range(600):
            screen = self.tmux("capture-pane", "-p").rstrip()
            if re.search(pattern, screen) and screen.endswith(">"):
                return screen
            time.sleep(0.05)
        raise AssertionError(f"never shown: {pattern}\n{screen}")

    def type(self, line, until):
        self.tmux("send-keys", "-l", f"{line}\r")
        return self.shows(until)


@contextmanager
def terminal(folder, *args, size=(80, 24)):
    made = Terminal(folder / "tmux")
    command = shlex.join(["env", "-u", "LINES", "-u", "COLUMNS", *COMMAND, *map(str, args)])
    made.tmux(
        "new-session",
        "-d",
        "-x",
        size[0],
        "-y",
        size[1],
        "-c",
        folder,
        command,
        ";",
        "set",
        "status",
        "off",
    )
    try:
        yield made
    finally:
        made.tmux("kill-server", check=False)
