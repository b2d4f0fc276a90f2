"""Writes a starter: a working adapter that leaves the user one function to fill in.

Each language's files are in its folder under `starters/`. A final `.in` is removed from a file's
name when it is written. The suffix keeps Python's and Cargo's tools from treating the template as
part of this project.
"""

import contextlib
import os
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from string import Template

import attrs

from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import join_words, quote

_STARTERS = resources.files("sorry_rules.conformance.adapter") / "starters"


@attrs.frozen(kw_only=True)
class Starter:
    """The starter for one language.

    `folder` is its folder under `starters/`. `build` and `run` are commands to run in the written
    folder. The other fields are text for its README.
    """

    folder: str
    language: str
    tools: str
    file: str
    build: str = ""
    run: str
    unsupported: str
    fails: str = "throws any other exception"

    def commands(self) -> list[str]:
        """Returns the commands that build and check the starter."""
        check = f"sorry-rules check -- {self.run}"
        return [self.build, check] if self.build else [check]

    def files(self) -> dict[str, str]:
        """Returns the text of each file, keyed by its path within the folder."""
        commands = "\n".join(f"    {command}" for command in self.commands())
        readme = Template((_STARTERS / "README.md.in").read_text(encoding="utf-8"))
        filled = readme.substitute(attrs.asdict(self), commands=commands)
        return {"README.md": filled, **dict(_files_in(_STARTERS / self.folder))}


STARTERS = {
    starter.folder: starter
    for starter in (
        Starter(
            folder="python",
            language="Python",
            tools="Python 3.9 or later",
            file="engine.py",
            run=f"{'python' if os.name == 'nt' else 'python3'} adapter.py",
            unsupported='`raise Unsupported("why")`',
            fails="raises any other exception",
        ),
        Starter(
            folder="js",
            language="JavaScript",
            tools="Node.js 18 or later",
            file="engine.mjs",
            run="node adapter.mjs",
            unsupported='`throw new Unsupported("why")`',
        ),
        Starter(
            folder="java",
            language="Java",
            tools="a JDK, 11 or later",
            file="Engine.java",
            build="javac -encoding UTF-8 -d classes *.java",
            run="java -cp classes Adapter",
            unsupported='`throw new Unsupported("why")`',
        ),
        Starter(
            folder="cpp",
            language="C++",
            tools="a C++17 compiler",
            file="engine.cpp",
            build="g++ -std=c++17 -Wall -o adapter adapter.cpp engine.cpp",
            run="./adapter",
            unsupported='`throw Unsupported("why")`',
        ),
        Starter(
            folder="rust",
            language="Rust",
            tools="Rust 1.63 or later",
            file="src/engine.rs",
            build="cargo build --offline",
            run="target/debug/adapter",
            unsupported='return `Err(Unsupported("why"))`',
            fails="panics",
        ),
    )
}


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, str]]:
    for entry in sorted(folder.iterdir(), key=lambda each: each.name):
        if entry.is_dir():
            yield from _files_in(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name.removesuffix(".in"), entry.read_text(encoding="utf-8")


def write_starter(starter: Starter, folder: Path) -> None:
    """Writes all of a starter's files or none of them, creating `folder` if necessary."""
    files = starter.files()
    _refuse_what_is_in_the_way(folder, list(files))
    written: list[Path] = []
    try:
        for name, text in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                written.append(path)
                file.write(text)
    except BaseException:
        for path in written:  # leftover files would block the next attempt
            with contextlib.suppress(OSError):
                path.unlink()
        raise


def _refuse_what_is_in_the_way(folder: Path, names: list[str]) -> None:
    for parent in {parent for name in names for parent in (folder / name).parents}:
        if os.path.lexists(parent) and not parent.is_dir():
            raise SorryError(f"{quote(str(parent), 200)} is not a folder: name a new or empty one")
    if taken := [name for name in names if os.path.lexists(folder / name)]:
        raise SorryError(
            f"{quote(str(folder), 200)} already has {join_words(taken)}, so nothing was written:"
            " name a new or empty folder"
        )
