"""Printing for people and for programs."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from rich import box
from rich.console import Console
from rich.table import Table

from sorry_rules import State, render
from sorry_rules.win_rate import Share


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    """A console that prints text as it is given: `5:saved:start-4` holds no emoji."""
    colors: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
    return _Console(stderr=stderr, color_system=colors, markup=False, emoji=False, highlight=False)


def table(*headers: str) -> Table:
    """A plain table. Only the last column wraps."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        made.add_column(header, no_wrap=header != headers[-1], overflow="fold")
    return made


def has_color() -> bool:
    return console().color_system in ("standard", "256", "truecolor")


def print_board(state: State) -> None:
    """Print the board: in colour on a terminal, unless NO_COLOR is set."""
    print(render.text(state, ansi=has_color()))


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int | None], None]]:
    """A function of the work done and its total. It shows a bar only on a terminal."""
    errors = console(stderr=True)
    if not errors.is_terminal:
        yield lambda done, total: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def share_json(share: Share) -> dict[str, float]:
    return {"wins": share.count, "share": share.value, "low": share.low, "high": share.high}


def print_json(data: object) -> None:
    """Print one line of JSON, in ASCII."""
    print(json.dumps(data))
