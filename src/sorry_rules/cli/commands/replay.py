"""`sorry-rules replay`: checks and prints a saved game."""

from itertools import pairwise

import click

from sorry_rules import Game, apply
from sorry_rules.cli.inputs import input_file
from sorry_rules.cli.options import json_option
from sorry_rules.cli.outputs import refuse_to_overwrite
from sorry_rules.cli.terminal import print_board, print_json
from sorry_rules.core.cards import card_name
from sorry_rules.game.entries import DealCard, Edit, MovePawn
from sorry_rules.game.game import last_entry
from sorry_rules.game.record import write_entry


@click.command("replay")
@click.argument("record", type=input_file)
@click.option(
    "--ply",
    type=click.IntRange(0),
    help="Stop after this many moves. The default is the whole game.",
)
@click.option("--boards", is_flag=True, help="Draw the board after every move.")
@json_option
def command(record: str, ply: int | None, boards: bool, as_json: bool) -> None:
    """Check a saved game, and print its moves and its last board.

    RECORD is a saved game, such as "sorry-rules play --save" writes. If it contains an illegal
    move, the command exits with status 1.

    \b
    Examples:
      sorry-rules replay game.json
      sorry-rules replay game.json --ply 10 --boards
    """
    refuse_to_overwrite([record])
    game = Game.load(record)
    if ply is not None and ply > game.ply:
        raise click.UsageError(f"--ply is past the end: the game has {game.ply} moves")
    games = [each for each in game.timeline() if ply is None or each.ply <= ply]
    steps = list(pairwise(games))
    if as_json:
        history = [
            {
                "ply": after.ply,
                "move": after.last_move and str(after.last_move),
                "words": _words(before, after),
                "after": str(after.state),
            }
            for before, after in steps
        ]
        winners = games[-1].winners
        print_json({"start": str(games[0].state), "history": history, "winners": winners})
        return
    print(games[0].state, end="\n\n")
    for before, after in steps:
        print(f"{after.ply:4}  {after.last_move or _kind(after)!s:22}  {_words(before, after)}")
        if boards and after is not games[-1]:
            print_board(after)
    print()
    print_board(games[-1])


def _kind(game: Game) -> str:
    return write_entry(last_entry(game))[0].replace("_", " ")


def _words(before: Game, after: Game) -> str:
    match last_entry(after):
        case DealCard(card):
            return f"{str(before.needs_card).title()} is dealt {card_name(card)}.".replace(
                "!.", "!"
            )
        case Edit():
            return f"The host sets the position to {after.state}"
        case MovePawn():
            return f"Bonus move: {after.describe()}"
    words = after.describe(card=False)  # the move's notation is printed too
    if after.last_move and apply(before.state, after.last_move) != after.state:
        words += f" A house rule then sets the position to {after.state}"
    return words
