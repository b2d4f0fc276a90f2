"""`sorry-rules moves`."""

import click

from sorry_rules import Card, Rules, apply, describe, legal_moves, parse_card, parse_state
from sorry_rules.cli.options import json_option, rules_option
from sorry_rules.cli.terminal import console, print_json, table
from sorry_rules.render.caption import status


@click.command("moves")
@click.argument("position")
@click.argument("card", required=False)
@rules_option
@json_option
def command(position: str, card: str | None, rules: Rules, as_json: bool) -> None:
    """List the legal moves, for CARD or for every card."""
    state = parse_state(position, rules=rules)
    listed = {c: legal_moves(state, c) for c in (Card if card is None else [parse_card(card)])}
    if as_json:
        for each, moves in listed.items():
            answers = [{"move": str(move), "after": str(apply(state, move))} for move in moves]
            print_json({"state": str(state), "card": each, "moves": answers})
        return
    print(state, end="\n\n")
    if state.is_over:
        print(f"{status(state)}, so there are no moves.")
        return
    rows = table("card", "move", "what happens")
    for each, moves in listed.items():
        for move in moves:
            rows.add_row(each if move is moves[0] else "", str(move), describe(state, move))
    console().print(rows)
