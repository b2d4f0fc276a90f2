"""`sorry-rules perft`."""

import click

from sorry_rules import Rules, perft
from sorry_rules.cli.options import json_option, rules_option
from sorry_rules.cli.terminal import print_json
from sorry_rules.notation.typed import parse_typed_state


@click.command("perft")
@click.argument("position")
@click.argument("depth", type=int)
@rules_option
@json_option
def command(position: str, depth: int, rules: Rules, as_json: bool) -> None:
    """Count the ways to play DEPTH cards, to compare with another engine."""
    state = parse_typed_state(position, rules=rules)
    count = perft(state, depth)
    if as_json:
        print_json({"state": str(state), "depth": depth, "count": count})
    else:
        print(count)
