"""Prints tables, boards, progress bars and JSON."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from rich import box
from rich.console import Console
from rich.table import Table

from sorry_rules import Game, State, render
from sorry_rules.core.messages import counted
from sorry_rules.core.rules import MOVE_LIMIT
from sorry_rules.win_rate import Share


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    """Returns a rich console that prints text literally.

    Markup and emoji codes are off, since a move such as `5:saved:start-4` looks like one.
    """
    colors: Literal["auto"] | None = None if os.environ.get("NO_COLOR") else "auto"
    return _Console(stderr=stderr, color_system=colors, markup=False, emoji=False, highlight=False)


def table(*headers: str) -> Table:
    """Returns a plain table in which only the last column wraps."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        made.add_column(header, no_wrap=header != headers[-1], overflow="fold")
    return made


def has_color() -> bool:
    return console().color_system in ("standard", "256", "truecolor")


def print_board(subject: State | Game) -> None:
    """Prints the board, in colour if the output is a terminal and NO_COLOR is not set."""
    print(render.text(subject, ansi=has_color()))


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int | None], None]]:
    """Yields a function `(done, total)` that updates a bar, which is shown only on a terminal."""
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
    """Prints `data` as one line of ASCII-only JSON."""
    print(json.dumps(data))


def print_unfinished(games: int) -> None:
    """Says how many games were stopped at the move limit, if any were."""
    if games:
        print(f"Nobody won {counted(games, 'game')} within the limit of {MOVE_LIMIT:,} moves.")
