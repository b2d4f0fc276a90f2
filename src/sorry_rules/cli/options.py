"""The options that several commands share."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from sorry_rules import parse_rules

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")

seed_option = click.option(
    "--seed",
    type=int,
    help="Seed the random choices, so that the run can be repeated. By default every run is"
    " different.",
)

fixed_seed_option = click.option(
    "--seed",
    default=0,
    show_default=True,
    help="Seed the random choices. The same seed always gives the same result.",
)

rules_option = click.option(
    "--rules",
    default="family",
    show_default=True,
    metavar="RULES",
    callback=lambda context, parameter, text: parse_rules(text),
    help='Play by this rule set. The "rules" command lists the choices. Any position that names'
    " its own rule set keeps it.",
)


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Combines several click options into one decorator."""

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _given(names: tuple[str, ...]) -> Iterator[str]:
    context = click.get_current_context()
    for option in context.command.params:
        was_given = context.get_parameter_source(option.name or "") is not ParameterSource.DEFAULT
        if option.name in names and was_given:
            yield option.opts[-1]


def is_given(name: str) -> bool:
    """Returns whether the user passed an option, even if only with its default value."""
    return any(_given((name,)))


def refuse_with(cause: str, *names: str) -> None:
    """Raises a usage error if any option in `names` was given, as it conflicts with `cause`."""
    if flag := next(_given(names), None):
        raise click.UsageError(f"{flag} cannot go with {cause}")


def note_unused(cause: str, *names: str) -> None:
    """Prints a note for each option in `names` that was given but has no effect with `cause`."""
    for flag in _given(names):
        click.echo(f"note: {flag} has no effect with {cause}", err=True)
