"""`sorry-rules review`."""

import click

from sorry_rules import Game, describe
from sorry_rules.bots import ReviewedMove, review
from sorry_rules.cli.options import json_option
from sorry_rules.cli.streams import input_file
from sorry_rules.cli.terminal import console, print_json, table

_LEAST_COST = 0.005  # below this, a difference is lost in the evaluator's own error


@click.command("review")
@click.argument("record", type=input_file)
@click.option("--top", type=click.IntRange(1), default=5, help="How many of each to show.")
@json_option
def command(record: str, top: int, as_json: bool) -> None:
    """Show a saved game's turning points and its costliest moves."""
    moves = review(Game.load(record))
    turning = sorted(sorted(moves, key=lambda m: -abs(m.swing))[:top], key=lambda m: m.ply)
    costly = sorted((m for m in moves if m.cost >= _LEAST_COST), key=lambda m: -m.cost)[:top]
    if as_json:
        print_json(
            {"turning_points": list(map(_json, turning)), "costliest": list(map(_json, costly))}
        )
        return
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
