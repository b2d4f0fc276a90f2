"""Printing for people and for programs."""

import json

from rich import box
from rich.console import Console
from rich.table import Table


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    """A console that prints text as it is given: `5:saved:start-4` holds no emoji."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def table(*headers: str) -> Table:
    """A plain table. Only the last column wraps."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        made.add_column(header, no_wrap=header != headers[-1], overflow="fold")
    return made


def print_json(data: object) -> None:
    """Print one line of JSON, in ASCII."""
    print(json.dumps(data))
