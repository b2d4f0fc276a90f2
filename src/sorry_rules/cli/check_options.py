"""The options that `check` and `matrix` share, and the files that they read and write."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

from sorry_rules import parse_rules
from sorry_rules.cli.inputs import input_file
from sorry_rules.cli.options import F, fixed_seed_option, json_option, together
from sorry_rules.cli.outputs import Output
from sorry_rules.conformance.live import TIMEOUT
from sorry_rules.conformance.report.judging import read_baseline
from sorry_rules.core.errors import NotationError, located
from sorry_rules.core.messages import printable, shorten
from sorry_rules.notation.fields import as_object, load_json
from sorry_rules.notation.files import MAX_LINE, read_whole

MAX_REPORT = 64 * 2**20

cases_option = click.option(
    "--cases", type=int, help="Use about this many test cases. The default is about 2,400."
)


def report_option(flag: str, help: str) -> Callable[[F], F]:
    """Returns an option that names a file to write the report to, in an additional format."""

    def file_name(name: str) -> str:
        if name == "-":
            raise click.UsageError(f"{flag} needs a file's name: the report is printed")
        return name

    return click.option(flag, metavar="FILE", type=file_name, help=help)


checking_options = together(
    click.option(
        "--rules",
        metavar="RULES",
        callback=lambda context, parameter, text: None if text is None else parse_rules(text),
        help="Check against this rule set, such as classic. The default is the rule set that the"
        " engine declares.",
    ),
    click.option(
        "--strict",
        is_flag=True,
        help="Also fail if the engine leaves anything untested, or differs only on a ruling (our"
        " decision on a point that the printed rules leave open).",
    ),
    click.option(
        "--known",
        metavar="FILE",
        type=input_file,
        help="Do not fail on the findings whose ids are listed in this file, one per line.",
    ),
    click.option(
        "--timeout",
        default=TIMEOUT,
        show_default=True,
        help="Wait this many seconds for each of the engine's answers.",
    ),
    cases_option,
    fixed_seed_option,
    report_option("--html", "Also write the report to this file as an HTML page with boards."),
    json_option,
)


def list_lines(path: str, what: str) -> Iterator[tuple[int, str]]:
    """Yields the numbered lines of a hand-written list, skipping blank lines and comments.

    `what` describes the file in error messages.
    """
    for number, line in enumerate(read_whole(path, MAX_LINE, what).splitlines(), 1):
        line = line.strip("\ufeff\u200b\x1a").strip()  # noqa: PLW2901
        if line and not line.startswith("#"):
            yield number, line


def known_ids(path: str | None) -> list[str]:
    lines = list_lines(path, "the list of known findings") if path else ()
    return [printable(line.partition("#")[0].strip().lower()) for _, line in lines]


def earlier_report(path: str) -> Mapping[str, Any]:
    """Reads a report that `check --json` printed, and raises at once if it cannot be used."""
    with located(f"{shorten(path, 200)}: "):
        text = read_whole(path, MAX_REPORT, "the report")
        if not text.strip():
            raise NotationError("the report is empty")
        report = as_object(load_json(text, "the report"), "the report")
        read_baseline(report)
    return report


@contextmanager
def reports_first(*reports: tuple[Output, Callable[[], str]]) -> Iterator[None]:
    """Writes the report files, and then runs the block, which prints the report.

    Each report is an output (skipped if it has no name) and a function that returns the text. The
    files come first so that none is lost if standard output is a closed pipe. If a file cannot be
    written, the other files and the block still go ahead, and the error is raised at the end.
    """
    errors = []
    for output, text in reports:
        try:
            if output.name:
                output.write(text())
        except OSError as error:
            errors.append(error)
    try:
        yield
    finally:
        for earlier in errors[:-1]:
            print(f"error: {printable(f'{earlier.filename}: {earlier.strerror}')}", file=sys.stderr)
        if errors:
            raise errors[-1]
