"""The options and arguments that several commands share."""

import sys

import click

from sorry_rules import Game, parse_rules
from sorry_rules.game.record import MAX_RECORD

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


def load_game(path: str) -> Game:
    """The saved game in a file, or on standard input for `-`."""
    if path == "-":
        return Game.from_record(sys.stdin.buffer.read(MAX_RECORD + 1))
    return Game.load(path)
