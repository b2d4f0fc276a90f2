"""The options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from sorry_rules import parse_rules

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

seed_option = click.option("--seed", type=int, help="Makes the run repeatable.")

rules_option = click.option(
    "--rules",
    default="family",
    show_default=True,
    metavar="RULES",
    callback=lambda context, parameter, text: parse_rules(text),
    help="The rule set, for positions that name none.",
)


def worker_options(command: F) -> F:
    command = click.option("--scheduler", metavar="ADDRESS", help="Work on a Dask cluster.")(
        command
    )
    return click.option("--workers", default=1, help="Work in this many processes.")(command)
