"""Running the real command in a child process."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "sorry_rules"]


def run(*args, status=0, **options):
    options = {"encoding": "utf-8", "timeout": 300} | options
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run([*COMMAND, *map(str, args)], capture_output=True, check=False, **options)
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
