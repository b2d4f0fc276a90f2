"""`sorry-rules apply`."""

import click

from sorry_rules import Rules, apply, parse_move, why_illegal
from sorry_rules.cli.options import json_option, rules_option
from sorry_rules.cli.terminal import print_json
from sorry_rules.notation.typed import parse_typed_state


@click.command("apply")
@click.argument("position")
@click.argument("moves", nargs=-1, required=True)
@rules_option
@json_option
def command(position: str, moves: tuple[str, ...], rules: Rules, as_json: bool) -> int:
    """Play moves, and print the position after them.

    If one is illegal, print the rule that it breaks, and exit with 1.
    """
    state = parse_typed_state(position, rules=rules)
    for number, text in enumerate(moves, 1):
        move = parse_move(state, text)
        if reason := why_illegal(state, move):
            if as_json:
                refused = {"number": number, "move": str(move), "rule": reason.rule}
                print_json(
                    {"legal": False, "state": str(state), **refused, "message": reason.message}
                )
            else:
                print(f"Move {number}, {move}, breaks {reason}\nThe position was {state}")
            return 1
        state = apply(state, move)
    if as_json:
        print_json({"legal": True, "state": str(state)})
    else:
        print(state)
    return 0
