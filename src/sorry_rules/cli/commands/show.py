"""`sorry-rules show`."""

import click

from sorry_rules import Rules, render, state_to_json
from sorry_rules.cli.options import json_option, refuse_with, rules_option
from sorry_rules.cli.terminal import print_board, print_json
from sorry_rules.notation.typed import parse_typed_state


@click.command("show")
@click.argument("position")
@click.option("--svg", "as_svg", is_flag=True, help="Print an SVG picture.")
@click.option("--move", metavar="MOVE", help="With --svg: draw this move as arrows.")
@click.option("--numbers", is_flag=True, help="With --svg: number the squares.")
@rules_option
@json_option
def command(
    position: str, as_svg: bool, move: str | None, numbers: bool, rules: Rules, as_json: bool
) -> None:
    """Draw the board."""
    if as_svg:
        refuse_with("--svg", "as_json")
    elif move or numbers:
        raise click.UsageError(f"{'--move' if move else '--numbers'} needs --svg")
    state = parse_typed_state(position, rules=rules)
    if as_svg:
        print(render.svg(state, move=move, numbers=numbers))
    elif as_json:
        print_json(state_to_json(state))
    else:
        print_board(state)
