"""Exchanges lines of JSON with a child process, guarding against hangs and endless output."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any

from sorry_rules.conformance.adapter.crashes import ending, last_words, tail
from sorry_rules.conformance.adapter.invalid_json import Grace, is_meant_as_reply, what_is_wrong
from sorry_rules.conformance.adapter.windows import windows_command
from sorry_rules.core.messages import shorten
from sorry_rules.notation.files import MAX_LINE

_TAIL = 400  # bytes kept of a line that is not a reply
_KEPT_ERRORS = 2**20  # bytes of standard error: enough to reach back over a very long stack trace
_GRACE = 0.5  # seconds for an engine to exit by itself
_REPLY_FIELDS = {"id", "outcomes", "legal", "error", "unsupported", "name", "rules", "ops"}


class EngineFailure(Exception):
    """Raised when no usable reply arrives.

    `kind` is `crash`, `timeout`, `wrong-id` or `invalid-json`.
    """

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Child:
    """A running engine. Background threads do all the I/O, so that `ask` can always time out."""

    def __init__(self, command: Sequence[str], grace: Grace, cwd: str | None = None) -> None:
        try:
            self._process = subprocess.Popen(
                windows_command(command, cwd) if sys.platform == "win32" else command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd,
                start_new_session=True,  # a process group, so that its children can be killed too
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise EngineFailure("crash", f"cannot start {shorten(command[0])}: {cause}") from None
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: queue.SimpleQueue[dict[str, Any] | str | None] = queue.SimpleQueue()
        self._room = threading.Semaphore()  # keeps the reader at most one item ahead of `ask`
        self._grace = grace
        self._stderr = bytearray()
        self._ignored = b""
        self._overlong = self._had_to_be_killed = self.is_stopped = False
        self._threads = [
            threading.Thread(target=job, daemon=True)
            for job in (self._write, self._read, self._drain)
        ]
        self._reader = self._threads[1]
        for thread in self._threads:
            thread.start()

    def ask(self, request: Mapping[str, object], timeout: float) -> dict[str, Any]:
        """Sends a request and returns the next reply, or raises `EngineFailure`.

        After a crash or a timeout the child is stopped. After invalid JSON it is left running.
        """
        self._requests.put(json.dumps(request).encode() + b"\n")
        deadline, invalid = time.monotonic() + timeout, ""
        while (left := deadline - time.monotonic()) > 0:
            try:
                output = self._output.get(timeout=left)
            except queue.Empty:
                break
            self._room.release()
            if output is None:
                crash = self._crash()
                if invalid and self._process.returncode == 0 and not self._grace.is_unlimited:
                    break  # it exited normally, so the invalid line was its reply
                raise crash
            if isinstance(output, dict):
                if invalid:
                    self._grace.was_needed()
                return output
            if not invalid and is_meant_as_reply(output, request.get("id")):
                invalid = output
                deadline = min(deadline, time.monotonic() + self._grace.seconds)
        if invalid and not self._grace.is_unlimited:
            self._grace.was_in_vain()
            raise EngineFailure("invalid-json", f"its reply {what_is_wrong(invalid)}")
        raise self._timeout(timeout, invalid)

    def _timeout(self, timeout: float, invalid: str) -> EngineFailure:
        self.stop(patience=0)
        advice = "Each reply must be one line of JSON, with its line end, and be flushed."
        if self._overlong:
            advice += " A line past the limit of 1 MB was ignored."
        seen = _quoted("Its last output was", tail(self._ignored))
        if invalid:
            seen = f" What looked like its reply {what_is_wrong(invalid)}"
        return EngineFailure("timeout", f"no answer in {timeout:g} s. {advice}{seen}")

    def _crash(self) -> EngineFailure:
        self.stop()
        how = ending(self._process.returncode)
        if self._had_to_be_killed:  # we sent the signal, so do not report it as the cause
            how = "it closed its input or output, and did not exit"
        said = last_words(bytes(self._stderr)) or tail(self._ignored)
        return EngineFailure("crash", f"{how}.{_quoted('It said', said)}")

    def stop(self, patience: float = _GRACE) -> None:
        """Closes the child's input, waits up to `patience` seconds, then kills its process tree."""
        if self.is_stopped:
            return
        self.is_stopped = True
        self._requests.put(None)
        self._room.release()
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

    def _write(self) -> None:
        stdin = self._process.stdin
        assert stdin
        try:
            with stdin:
                while request := self._requests.get():
                    stdin.write(request)
                    stdin.flush()
        except OSError:
            # The child closed its input. Give the reader time to pass on what it printed first.
            self._reader.join(_GRACE)
            self._output.put(None)

    def _read(self) -> None:
        stdout = self._process.stdout
        assert stdout
        with stdout, contextlib.suppress(OSError):
            for output in self._objects_in(stdout):
                self._room.acquire()
                if self.is_stopped:
                    break
                self._output.put(output)
        self._output.put(None)

    def _objects_in(self, stdout: IO[bytes]) -> Iterator[dict[str, Any] | str]:
        """Yields each JSON object that has a protocol field, and the text of each invalid object.

        Any other line is treated as logging.
        """
        whole = True
        spread = bytearray()  # an object that is being printed over several lines
        while line := stdout.readline(MAX_LINE):
            text = line.decode("utf-8-sig", "replace").strip()
            overlong = len(line) == MAX_LINE and not line.endswith(b"\n")
            found = _object_in(text) if whole and text.startswith("{") else None
            if isinstance(found, dict):
                yield found
                continue
            if line.rstrip() == b"{":
                spread = bytearray(line)
            elif spread and line[:1] in b" \t}" and len(spread) < MAX_LINE:
                spread += line
                if line.startswith(b"}"):
                    yield spread.decode(errors="replace")
                    spread.clear()
            else:
                spread.clear()
                if found and not overlong:
                    yield found
            whole, self._ignored = line.endswith(b"\n"), line[-_TAIL:]
            self._overlong |= overlong

    def _drain(self) -> None:
        stderr = self._process.stderr
        assert stderr
        with stderr:
            while chunk := os.read(stderr.fileno(), 2**16):
                self._stderr += chunk
                del self._stderr[:-_KEPT_ERRORS]


def _object_in(text: str) -> dict[str, Any] | str | None:
    """Returns the parsed reply, or `text` if it is invalid JSON, or None if it is not a reply."""
    try:
        found: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return found if _REPLY_FIELDS.intersection(found) else None


def _quoted(opening: str, words: str) -> str:
    return f" {opening}: {words}" if words else ""
