"""`sorry-rules show`: draws a position."""

from typing import TextIO, cast

import click

from sorry_rules import Rules, render, state_to_json
from sorry_rules.cli.options import json_option, refuse_with, rules_option
from sorry_rules.cli.outputs import Output
from sorry_rules.cli.terminal import print_board, print_json
from sorry_rules.notation.loose_positions import parse_typed_state


@click.command("show")
@click.argument("position")
@click.option("--svg", "as_svg", is_flag=True, help="Print an SVG picture instead of text.")
@click.option(
    "--png",
    metavar="FILE",
    help="Write a PNG picture to this file. It needs the extra png.",
)
@click.option("--move", metavar="MOVE", help="Draw this move as arrows. It needs --svg or --png.")
@click.option("--numbers", is_flag=True, help="Number the squares. It needs --svg or --png.")
@rules_option
@json_option
def command(
    position: str,
    as_svg: bool,
    png: str | None,
    move: str | None,
    numbers: bool,
    rules: Rules,
    as_json: bool,
) -> None:
    """Draw a position's board, as text or as an SVG or PNG picture.

    POSITION is one quoted argument, such as "red=13 yellow=18". The text board shows the numbers of
    the squares, which helps in writing positions and moves.

    \b
    Examples:
      sorry-rules show "red=13,safe3 yellow=18"
      sorry-rules show "red=13 yellow=18" --svg --move 3:13-16 > board.svg
      sorry-rules show "red=13 yellow=18" --png board.png
    """
    if as_svg:
        refuse_with("--svg", "as_json", "png")
    elif png is not None:
        refuse_with("--png", "as_json")
    elif move or numbers:
        raise click.UsageError(f"{'--move' if move else '--numbers'} needs --svg or --png")
    state = parse_typed_state(position, rules=rules)
    if as_svg:
        print(render.svg(state, move=move, numbers=numbers))
    elif png is not None:
        with Output(None if png == "-" else png, "png").opened() as file:
            cast(TextIO, file).buffer.write(render.png(state, move=move, numbers=numbers))
    elif as_json:
        print_json(state_to_json(state))
    else:
        print_board(state)
