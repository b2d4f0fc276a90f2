"""The options and files that `check` and `matrix` share."""

from collections.abc import Callable, Iterator

import click

from sorry_rules import parse_rules
from sorry_rules.cli.options import F, json_option
from sorry_rules.conformance.live import TIMEOUT
from sorry_rules.core.errors import printable
from sorry_rules.notation.files import MAX_LINE, read_whole, replacing

_OPTIONS = [
    click.option(
        "--rules",
        metavar="RULES",
        callback=lambda context, parameter, text: None if text is None else parse_rules(text),
        help="Check against these rules, whatever the engine declares.",
    ),
    click.option("--strict", is_flag=True, help="Fail on rulings and on anything untested too."),
    click.option("--known", metavar="FILE", help="Accept the finding ids in this file."),
    click.option(
        "--timeout", default=TIMEOUT, show_default=True, help="Seconds to wait for an answer."
    ),
    click.option("--cases", type=int, help="Ask about this many positions."),
    click.option("--seed", default=0, help="Picks the random positions."),
    click.option("--html", metavar="FILE", help="Also write a page with boards."),
    json_option,
]


def checking_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def list_lines(path: str, what: str) -> Iterator[tuple[int, str]]:
    """The lines of a list that someone typed, less the empty ones and the comments."""
    for number, line in enumerate(read_whole(path, MAX_LINE, what).splitlines(), 1):
        line = line.strip("\ufeff\u200b\x1a").strip()  # noqa: PLW2901
        if line and not line.startswith("#"):
            yield number, line


def known_ids(path: str | None) -> list[str]:
    lines = list_lines(path, "the list of known findings") if path else ()
    return [printable(line.partition("#")[0].strip().lower()) for _, line in lines]


def write_file(path: str | None, text: Callable[[], str]) -> None:
    if path:
        with replacing(path) as file:
            file.write(text())
