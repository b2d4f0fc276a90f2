"""`sorry-rules hint`: ranks the legal moves."""

import click

from sorry_rules import Rules, describe
from sorry_rules.bots import rank_moves
from sorry_rules.bots.network import caveats
from sorry_rules.cli.options import json_option, rules_option
from sorry_rules.cli.terminal import console, print_json, table
from sorry_rules.core.state import card_in
from sorry_rules.notation.loose_positions import parse_typed_state
from sorry_rules.render.caption import no_moves

_MOST_SHOWN = 20


@click.command("hint")
@click.argument("position")
@click.argument("card")
@rules_option
@json_option
def command(position: str, card: str, rules: Rules, as_json: bool) -> None:
    """Rank the legal moves by their estimated chance of winning.

    POSITION is one quoted argument, such as "red=13 yellow=18". CARD is the card that was drawn, as
    a number or "sorry". The best move is listed first.

    \b
    Example:
      sorry-rules hint "red=4,30 yellow=12,safe1" 4
    """
    state = parse_typed_state(position, rules=rules)
    drawn = card_in(state, card)
    ranking, notes = rank_moves(state, drawn), caveats(state.rules)
    if as_json:
        moves = [{"move": str(each.move), "chance": each.chance} for each in ranking]
        print_json({"state": str(state), "card": drawn, "moves": moves, "notes": notes})
        return
    if state.is_over:
        print(no_moves(state))
    elif state.rules.any_split and len(ranking) > _MOST_SHOWN:  # the moves are too wide for words
        print(*(f"{each.chance:6.1%}  {each.move}" for each in ranking[:_MOST_SHOWN]), sep="\n")
        print(f"These are the best of {len(ranking):,} moves. --json gives them all.")
    else:
        rows = table("chance", "move", "what happens")
        for each in ranking:
            rows.add_row(f"{each.chance:6.1%}", str(each.move), describe(state, each.move))
        console().print(rows)
    for note in notes:
        print(note)
