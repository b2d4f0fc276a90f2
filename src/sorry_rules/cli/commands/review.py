"""`sorry-rules review`: finds a saved game's turning points and mistakes."""

import textwrap

import click

from sorry_rules import Game, describe
from sorry_rules.bots import ReviewedMove, review
from sorry_rules.bots.network import caveats
from sorry_rules.cli.inputs import input_file
from sorry_rules.cli.options import json_option
from sorry_rules.cli.outputs import refuse_to_overwrite
from sorry_rules.cli.terminal import console, has_color, print_json, table
from sorry_rules.core.cards import card_name
from sorry_rules.game.game import house_rule_notes
from sorry_rules.render.terminal import board_rows

_LEAST_COST = 0.005  # a smaller cost is within the evaluator's margin of error


@click.command("review")
@click.argument("record", type=input_file)
@click.option(
    "--top",
    type=click.IntRange(1),
    default=5,
    help="Show at most this many moves in each list. The default is 5.",
)
@json_option
def command(record: str, top: int, as_json: bool) -> None:
    """Show a saved game's turning points and its costliest moves.

    RECORD is a saved game, such as "sorry-rules play --save" writes.

    The turning points are the moves that most changed the player's estimated chance of winning,
    whether by luck or by choice. The costliest moves are those that fell furthest short of the best
    move available. Each costly move is shown on its board, with the better move.

    \b
    Example:
      sorry-rules review game.json --top 3
    """
    refuse_to_overwrite([record])
    game = Game.load(record)
    moves, notes = review(game), caveats(game.state.rules) + house_rule_notes(game, "The review")
    turning = sorted(sorted(moves, key=lambda m: -abs(m.swing))[:top], key=lambda m: m.ply)
    costly = sorted((m for m in moves if m.cost >= _LEAST_COST), key=lambda m: -m.cost)[:top]
    if as_json:
        lists = {"turning_points": turning, "costliest": costly}
        print_json(
            {name: list(map(_json, each)) for name, each in lists.items()} | {"notes": notes}
        )
        return
    for note in notes:
        print(note, end="\n\n")
    print("Turning points: the greatest changes in the mover's estimated chance.\n")
    rows = table("ply", "before", "after", "move", "what happens")
    for each in turning:
        chances = f"{each.chance_before:6.1%}", f"{each.chance_after:6.1%}"
        rows.add_row(str(each.ply), *chances, str(each.move), describe(each.state, each.move))
    console().print(rows)
    print("\nThe costliest moves.\n" if costly else "\nNo move cost as much as half a point.")
    rows = table("ply", "player", "cost", "played", "better")
    for each in costly:
        played = each.move
        rows.add_row(
            str(each.ply), played.player, f"{each.cost:5.1%}", str(played), str(each.best.move)
        )
    if costly:
        console().print(rows)
    for each in costly:
        _show(each)


def _show(each: ReviewedMove) -> None:
    """Prints the board before a costly move, then the move played and the better one."""
    print(f"\nPly {each.ply}, with {card_name(each.move.card)}:\n")
    print(*board_rows(each.state, ansi=has_color()), sep="\n")
    for label, move, chance in [
        ("Played", each.move, each.best.chance - each.cost),
        ("Better", each.best.move, each.best.chance),
    ]:
        print(textwrap.fill(f"{label} ({chance:.1%}): {describe(each.state, move)}", 79))


def _json(each: ReviewedMove) -> dict[str, object]:
    return {
        "ply": each.ply,
        "state": str(each.state),
        "player": each.move.player,
        "move": str(each.move),
        "best": str(each.best.move),
        "chance_before": each.chance_before,
        "chance_after": each.chance_after,
        "cost": each.cost,
    }
