"""`sorry-rules apply`: plays moves from a position."""

import click

from sorry_rules import Rules, apply, parse_move, why_illegal
from sorry_rules.cli.options import json_option, rules_option
from sorry_rules.cli.terminal import print_json
from sorry_rules.notation.loose_positions import parse_typed_state
from sorry_rules.notation.spreadsheet import as_typed


@click.command("apply")
@click.argument("position")
@click.argument("moves", nargs=-1, required=True)
@rules_option
@json_option
def command(position: str, moves: tuple[str, ...], rules: Rules, as_json: bool) -> int:
    """Play moves from a position, and print the resulting position.

    POSITION is one quoted argument, such as "red=13 yellow=18". MOVES are played in order, each by
    the player whose turn it is. A move is a card, a colon and an action: 3:13-16 uses a 3 to move
    from square 13 to 16. The "moves" command lists the legal moves in this notation.

    If a move is illegal, the command prints the rule that it breaks and exits with status 1.

    \b
    Examples:
      sorry-rules apply "red=13 yellow=18" 3:13-16
      sorry-rules apply "red=13 yellow=18" 3:13-16 1:start-34 --rules classic
    """
    state = parse_typed_state(position, rules=rules)
    for number, text in enumerate(moves, 1):
        move = parse_move(state, as_typed(text))  # it may come from our CSV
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
