"""`sorry-rules adapter`: writes a starter project for a new engine."""

from pathlib import Path

import click

from sorry_rules.conformance.adapter.starter import STARTERS, write_starter
from sorry_rules.core.messages import printable
from sorry_rules.notation.shell import command_line


@click.command("adapter")
@click.argument("folder")
@click.option(
    "--lang",
    type=click.Choice(list(STARTERS)),
    required=True,
    help="Write the starter in this language.",
)
def command(folder: str, lang: str) -> None:
    """Write a starter project for an engine of your own.

    The starter is a small program that "sorry-rules check" can already test. It needs only the
    language's standard library, and leaves you one function to fill in. Its README.md explains how.

    FOLDER is where the files go. It is created if it does not exist, and no existing file is ever
    overwritten.

    \b
    Example:
      sorry-rules adapter --lang python my-engine
    """
    if not folder:
        raise click.UsageError("the folder's name is empty: give a name, or . for this folder")
    starter = STARTERS[lang]
    write_starter(starter, Path(folder))
    print(f"Wrote a {starter.language} starter. To check it as it is, run:\n")
    for line in (_command_to_enter(Path(folder)), *starter.commands()):
        print(f"    {printable(line)}")
    print(f"\nThen fill in the function outcomes in {starter.file}. README.md explains how.")


def _command_to_enter(folder: Path) -> str:
    verb = "pushd" if folder.drive else "cd"  # on Windows, `cd` stays on the current drive
    return command_line([verb, f"./{folder}" if str(folder).startswith("-") else str(folder)])
