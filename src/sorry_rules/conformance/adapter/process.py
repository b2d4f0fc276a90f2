"""A child process that is asked one line at a time, and cannot hang or flood its parent."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import IO, Any

from sorry_rules.conformance.adapter.crashes import ending, last_words, tail
from sorry_rules.core.messages import shorten
from sorry_rules.notation.files import MAX_LINE

_TAIL = 400  # bytes that are kept of a line that is no reply
_KEPT_ERRORS = 2**20  # bytes of standard error: enough to reach back over a very long stack trace
_GRACE = 0.5  # seconds for an engine to exit by itself
_REPLY_FIELDS = {"id", "outcomes", "legal", "error", "unsupported", "name", "rules", "ops"}


class EngineFailure(Exception):
    """The engine gave no usable answer. `kind` is `crash`, `timeout` or `wrong-id`."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Child:
    """All reading and writing is on other threads, so that the caller only waits, with a limit."""

    def __init__(self, command: Sequence[str], cwd: str | None = None) -> None:
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd,
                start_new_session=True,  # its own process group, to end with all that it starts
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise EngineFailure("crash", f"cannot start {shorten(command[0])}: {cause}") from None
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        self._stderr = bytearray()
        self._ignored = b""
        self._overlong = self._had_to_be_killed = False
        self._threads = [threading.Thread(target=f, daemon=True) for f in (self._talk, self._drain)]
        for thread in self._threads:
            thread.start()

    def ask(self, request: Mapping[str, object], timeout: float) -> dict[str, Any]:
        """The next reply. After an `EngineFailure`, the child is gone."""
        self._requests.put(json.dumps(request).encode() + b"\n")
        try:
            reply = self._replies.get(timeout=timeout)
        except queue.Empty:
            self.stop(patience=0)
            advice = "Each reply must be one line of JSON, with its line end, and be flushed."
            if self._overlong:
                advice += " A line past the limit of 1 MB was ignored."
            seen = _quoted("Its last output was", tail(self._ignored))
            raise EngineFailure("timeout", f"no answer in {timeout:g} s. {advice}{seen}") from None
        if reply is None:
            raise self._crash()
        return reply

    def _crash(self) -> EngineFailure:
        self.stop()
        how = ending(self._process.returncode)
        if self._had_to_be_killed:  # the signal was ours, and says nothing of the engine
            how = "it closed its input or output, and did not exit"
        said = last_words(bytes(self._stderr)) or tail(self._ignored)
        return EngineFailure("crash", f"{how}.{_quoted('It said', said)}")

    def stop(self, patience: float = _GRACE) -> None:
        """Close the child's input, and then end it and all that it started."""
        self._requests.put(None)
        try:
            self._process.wait(patience)
        except subprocess.TimeoutExpired:
            self._had_to_be_killed = True
        finally:
            self._kill()
        self._process.wait()
        for thread in self._threads:
            thread.join(_GRACE)

    def _kill(self) -> None:
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(tree, capture_output=True, check=False)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def _talk(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin
        assert stdout
        with stdout, contextlib.suppress(OSError), stdin:
            while request := self._requests.get():
                stdin.write(request)
                stdin.flush()
                self._replies.put(self._read_reply(stdout))
        self._replies.put(None)

    def _read_reply(self, stdout: IO[bytes]) -> dict[str, Any] | None:
        """The next JSON object that has a field of the protocol. Any other line is logging."""
        whole = True
        while line := stdout.readline(MAX_LINE):
            text = line.decode("utf-8-sig", "replace").strip()
            if whole and text.startswith("{"):
                with contextlib.suppress(ValueError, RecursionError):
                    reply: dict[str, Any] = json.loads(text)
                    if _REPLY_FIELDS.intersection(reply):
                        return reply
            whole, self._ignored = line.endswith(b"\n"), line[-_TAIL:]
            self._overlong |= len(line) == MAX_LINE and not whole
        return None

    def _drain(self) -> None:
        stderr = self._process.stderr
        assert stderr
        with stderr:
            while chunk := os.read(stderr.fileno(), 2**16):
                self._stderr += chunk
                del self._stderr[:-_KEPT_ERRORS]


def _quoted(opening: str, words: str) -> str:
    return f" {opening}: {words}" if words else ""
