"""Finds and runs a command, and turns any error into a one-line message and an exit status."""

import importlib
import sys
from concurrent.futures import BrokenExecutor

import click

from sorry_rules.cli import streams
from sorry_rules.cli.signals import stop_on_signals
from sorry_rules.core.errors import IllegalMoveError, SorryError
from sorry_rules.core.messages import printable, shorten
from sorry_rules.extras import MissingExtraError

COMMANDS = (
    *("moves", "apply", "show", "perft", "rules", "play", "replay", "puzzles", "book"),
    *("check", "matrix", "corpus", "engine", "adapter"),
    *("hint", "review", "arena", "simulate"),
)

BAD_INPUT = 2
CLOSED_PIPE = 141


class _Commands(click.Group):
    """Imports a command only when it is needed, so that the others do not slow its start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"sorry_rules.cli.commands.{cmd_name}")
        command: click.Command = module.command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sorry-rules")
def app() -> None:
    """A rules engine for the board game Sorry!. It lists and checks moves, plays and analyses
    games, makes puzzles, and tests other engines.

    Many commands take a position, written as one quoted argument such as "red=12,safe3 yellow=40
    turn=red rules=classic". It lists the squares of each colour that is playing: start, 0 to 59,
    safe1 to safe5, or home. Pawns that you leave out are in Start. The fields turn and rules are
    optional.

    Run "sorry-rules COMMAND --help" to learn more about a command.

    \b
    Examples:
      sorry-rules play
      sorry-rules show "red=13,safe3 yellow=18"
      sorry-rules moves "red=13,safe3 yellow=18" 3
    """


def run(args: list[str]) -> int:
    """Runs the command that `args` names, and returns its exit status."""
    streams.prepare_streams()
    stop_on_signals()
    try:
        status = _invoke(args)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        streams.print_last_words(error.format_message())
        return BAD_INPUT
    except click.ClickException as error:
        return _fail(shorten(error.format_message().replace("\n\t", " "), 300))
    except IllegalMoveError as error:
        _fail(str(error))
        return 1
    except (SorryError, MissingExtraError) as error:
        return _fail(str(error))
    except BrokenExecutor:
        return _fail("a worker process died, perhaps for lack of memory")
    except OSError as error:
        if streams.is_closed_pipe(error):
            return CLOSED_PIPE
        name = f"{shorten(str(error.filename), 200)}: " if error.filename else ""
        return _fail(f"{name}{error.strerror or error}")
    finally:
        streams.drop_unwritable_output()
    return status


def _invoke(args: list[str]) -> int:
    try:
        with app.make_context("sorry-rules", args) as context:
            return app.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code


def _fail(message: str) -> int:
    streams.print_last_words(f"error: {printable(' '.join(message.splitlines()))}")
    return BAD_INPUT
