"""`sorry-rules perft`: counts the ways to play a number of cards."""

import click

from sorry_rules import Rules, perft
from sorry_rules.cli.options import json_option, rules_option
from sorry_rules.cli.terminal import print_json
from sorry_rules.notation.loose_positions import parse_typed_state


@click.command("perft")
@click.argument("position")
@click.argument("depth", type=int)
@rules_option
@json_option
def command(position: str, depth: int, rules: Rules, as_json: bool) -> None:
    """Count the ways to play DEPTH cards, to compare engines.

    POSITION is one quoted argument, such as "red=13 yellow=18". DEPTH is the number of cards to
    play from it. Every card is tried at each step, and moves of one card that lead to the same
    position count once. Two engines that get the same count very likely agree on every move along
    the way.

    \b
    Example:
      sorry-rules perft "red=start yellow=start" 3 --rules classic
    """
    state = parse_typed_state(position, rules=rules)
    count = perft(state, depth)
    if as_json:
        print_json({"state": str(state), "depth": depth, "count": count})
    else:
        print(count)
