"""`sorry-rules play`: sets up the game and its players. `cli.playing` then runs it."""

import click

from sorry_rules import Color, Game, Rules
from sorry_rules.bots import BOT_NAMES
from sorry_rules.cli.options import refuse_with, rules_option, seed_option
from sorry_rules.cli.outputs import refuse_to_overwrite
from sorry_rules.cli.playing.save_file import SaveFile
from sorry_rules.cli.playing.terminal_game import HUMAN, TerminalGame
from sorry_rules.core.colors import read_color, read_players
from sorry_rules.core.messages import join_words, quote
from sorry_rules.notation.loose_positions import parse_typed_state

_OPPONENT = "greedy"


@click.command("play", epilog=f"The bots are {join_words(BOT_NAMES)}.")
@click.argument("seats", nargs=-1)
@click.option(
    "--players",
    type=int,
    help="Play with this many players, from 2 to 4. The default is the number of SEATS but"
    " at least 2, or 4 with teams.",
)
@click.option(
    "--first",
    metavar="COLOR",
    help='Let this colour move first, or give "random". The default is the first seat in'
    " turn order.",
)
@click.option(
    "--position", metavar="POSITION", help='Start from this position, such as "red=13 yellow=18".'
)
@click.option(
    "--resume",
    metavar="FILE",
    help="Continue the game saved in this file, and keep saving it there.",
)
@click.option(
    "--save",
    metavar="FILE",
    help="Save the game to this new file as you play.",
)
@rules_option
@seed_option
def command(
    seats: tuple[str, ...],
    players: int | None,
    first: str | None,
    position: str | None,
    resume: str | None,
    save: str | None,
    rules: Rules,
    seed: int | None,
) -> int:
    """Play a game in the terminal, against bots or other people.

    SEATS says who plays, in turn order. Each seat is "human" or the name of a bot, and may name its
    colour, as in green=human. The greedy bot takes any remaining seats. With no SEATS, you take the
    first seat.

    On your turn, type a move's number, or hint, undo, save, help or quit. If you stop early, the
    game is saved and the command to resume it is printed.

    \b
    Examples:
      sorry-rules play
      sorry-rules play human human learned --rules classic
      sorry-rules play green=human --players 4 --save game.json
    """
    named, unnamed = _read_seats(seats or (HUMAN,))
    refuse_to_overwrite([resume])
    file = SaveFile(save or resume, resume)  # before the game is read, to notice any later change
    if resume:
        refuse_with("--resume", "players", "first", "position", "rules", "seed")
        game = Game.load(resume)
    elif position:
        refuse_with("--position", "players", "first")
        game = Game.from_state(parse_typed_state(position, rules=rules), seed=seed)
    else:
        count = players if players is not None else 4 if rules.teams else max(2, len(seats))
        usual = [color for color in read_players(count, "players") if color not in named]
        game = Game.new([*named, *usual][:count], rules=rules, first=first, seed=seed)
    free = [color for color in game.state.players if color not in named]
    if len(unnamed) > len(free) or not set(named) <= set(game.state.players):
        raise click.UsageError(f"the seats do not fit a game of {join_words(game.state.players)}")
    seated = dict.fromkeys(game.state.players, _OPPONENT) | dict(zip(free, unnamed, strict=False))
    return TerminalGame(game, seated | named, file).run()


def _read_seats(seats: tuple[str, ...]) -> tuple[dict[Color, str], list[str]]:
    named: dict[Color, str] = {}
    unnamed = []
    for seat in seats:
        color, _, player = seat.lower().rpartition("=")
        if player not in (HUMAN, *BOT_NAMES):
            choices = join_words((HUMAN, *BOT_NAMES), "or")
            raise click.UsageError(f"no player {quote(player)}: a seat takes {choices}")
        if not color:
            unnamed.append(player)
        elif read_color(color) in named:
            raise click.UsageError(f"{color} is seated twice")
        else:
            named[read_color(color)] = player
    return named, unnamed
