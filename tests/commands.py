"""Running the command line, in this process or in a child.

Starting Python costs far more than most commands do, so `run` calls a command in this process.
Pass `in_child=True` for a test that is about the process itself: its locale, its imports, its
limits or its workers. To send a signal or close a pipe, start `COMMAND` with `subprocess`.
"""

import ast
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from sorry_rules.cli import app
from sorry_rules.notation.shell import command_line

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "sorry_rules"]

_READ_AT_START_UP = ("PYTHON", "LC_", "LANG")
_HIDDEN_WARNINGS = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)


def run(*args, status=0, in_child=False, **options):
    """Run a command and check its exit status. The options and result are `subprocess.run`'s.

    In this process, the only options are `input`, `stdin` and `env`.
    """
    start = _run_in_child if in_child else _run_in_this_process
    done = start([*map(str, args)], **options)
    assert "Traceback" not in str(done.stderr), done.stderr
    assert done.returncode == status, (done.stdout, done.stderr)
    return done


def json_lines(*args, **options):
    return [json.loads(line) for line in run(*args, **options).stdout.splitlines()]


def error_of(*args, **options):
    """The one line with which a command refuses bad input."""
    done = run(*args, status=2, **options)
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line


def python_path_with(folder):
    """A value for PYTHONPATH that keeps the present one, which may say where the package is."""
    return os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))


def python(code, **options):
    return subprocess.check_output([sys.executable, "-c", code], text=True, timeout=300, **options)


def words_in(line):
    """The arguments that a program gets when `line` is typed after its name in the real shell."""
    program = command_line([sys.executable, "-c", "import sys; print(ascii(sys.argv[1:]))"])
    printed = subprocess.check_output(f"{program} {line}", shell=True, text=True, timeout=300)
    return ast.literal_eval(printed)


def _run_in_child(args, **options):
    options = {"encoding": "utf-8", "timeout": 300} | options
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run([*COMMAND, *args], capture_output=True, check=False, **options)


def _run_in_this_process(args, input="", stdin=None, env=None):
    with ExitStack() as files:
        stdin = stdin or files.enter_context(_pipe_of(input))
        stdout = files.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
        stderr = files.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
        with (
            _environment(os.environ.copy() if env is None else env),
            _signal_handlers_restored(),
            _import_path_restored(),
            _warnings_as_errors(),
            _standard_stream("stdin", 0, stdin),
            _standard_stream("stdout", 1, stdout),
            _standard_stream("stderr", 2, stderr),
        ):
            status = app.run(args)
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(args, status, stdout.read(), stderr.read())


@contextmanager
def _pipe_of(text):
    """The reading end of a pipe. A thread writes the text, which may be more than a pipe holds."""
    reader, writer = os.pipe()

    def write():
        # A command may end before it has read all of its input.
        with suppress(OSError), os.fdopen(writer, "w", encoding="utf-8") as file:
            file.write(text)

    thread = threading.Thread(target=write, daemon=True)
    thread.start()
    try:
        with os.fdopen(reader, "rb") as file:
            yield file
    finally:
        thread.join()


@contextmanager
def _standard_stream(name, descriptor, file):
    """Replace the descriptor as well as the stream in `sys`: commands read descriptor 0 itself."""
    original = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        mode = "r" if name == "stdin" else "w"
        with (
            open(descriptor, mode, encoding="utf-8", closefd=False) as stream,
            patch.object(sys, name, stream),
        ):
            yield
    finally:
        os.dup2(original, descriptor)
        os.close(original)


def _environment(env):
    changed = {name for name, _ in env.items() ^ os.environ.items()}
    too_late = sorted(name for name in changed if name.startswith(_READ_AT_START_UP))
    assert not too_late, f"Python reads {too_late} only as it starts: pass in_child=True"
    return patch.dict(os.environ, env, clear=True)


@contextmanager
def _signal_handlers_restored():
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)


@contextmanager
def _import_path_restored():
    """`arena` imports a user's bot from the working folder. The next test must not find it."""
    path, modules = sys.path.copy(), set(sys.modules)
    try:
        yield
    finally:
        added = set(sys.path) - set(path)
        sys.path[:] = path
        for name in set(sys.modules) - modules:
            source = Path(getattr(sys.modules[name], "__file__", None) or "")
            if any(map(source.is_relative_to, added)):
                del sys.modules[name]


@contextmanager
def _warnings_as_errors():
    """Fail on a warning that a user would see. pytest would keep it out of standard error."""
    with warnings.catch_warnings(action="error"):
        for category in _HIDDEN_WARNINGS:
            warnings.simplefilter("ignore", category)
        yield
