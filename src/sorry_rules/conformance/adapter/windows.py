"""Finds and starts a program on Windows the way cmd.exe would.

By default, Windows looks for a program from the parent's folder instead of the child's, and tries
only the extension `.exe`. That misses `npx`, `mvn` and `gradlew`, which are batch files.
"""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from sorry_rules.notation.shell import command_line

_BATCH_FILES = (".bat", ".cmd")
_PROGRAMS = (".com", ".exe", *_BATCH_FILES)


def windows_command(command: Sequence[str], cwd: str | None) -> Sequence[str]:
    """Returns the argument that makes `Popen` run `command` in the folder `cwd`."""
    name, *arguments = command
    program = _find(name, Path(cwd or ".").absolute())
    if program is None:
        return command
    words = [os.path.normpath(program), *arguments]
    if program.suffix.lower() not in _BATCH_FILES:
        return words
    # Only cmd.exe can run a batch file, and it would obey an `&` in an argument that is not quoted.
    shell = subprocess.list2cmdline([os.environ.get("COMSPEC", "cmd.exe")])
    return f'{shell} /d /s /c "{command_line(words)}"'


def _find(name: str, folder: Path) -> Path | None:
    """Finds a program, but unlike `shutil.which` never a shell script `npx` or an `engine.js`."""
    is_bare = Path(name).name == name
    places = [".", *os.get_exec_path()] if is_bare else ["."]
    endings = ("",) if name.lower().endswith(_PROGRAMS) else _PROGRAMS
    paths = (folder / place.strip('"') / (name + ending) for place in places for ending in endings)
    # `Path.is_file` would raise for a folder on the PATH that the user may not read.
    return next(filter(os.path.isfile, paths), None)
