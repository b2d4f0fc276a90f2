"""`sorry-rules arena`: plays bots against each other."""

import sys
from pathlib import Path

import click

from sorry_rules import Rules
from sorry_rules.bots import BOT_NAMES, arena
from sorry_rules.cli import terminal
from sorry_rules.cli.executors import executor_for, worker_options
from sorry_rules.cli.options import fixed_seed_option, json_option, rules_option
from sorry_rules.core.messages import join_words, printable


@click.command("arena", epilog=f"The built-in bots are {join_words(BOT_NAMES)}.")
@click.argument("bots", nargs=-1, required=True)
@click.option("--games", default=200, show_default=True, help="Play this many games.")
@fixed_seed_option
@rules_option
@worker_options
@json_option
def command(
    bots: tuple[str, ...],
    games: int,
    seed: int,
    rules: Rules,
    workers: int,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Play bots against each other, and report how often each wins.

    BOTS are two to four bots. Each is the name of a built-in bot, or module:name for one of your
    own: a class or an object with a method choose(view) that returns a legal move. The module may
    be in the current folder.

    The seats and the first turn rotate from game to game.

    \b
    Examples:
      sorry-rules arena greedy random
      sorry-rules arena learned greedy random --games 60 --rules classic
    """
    if any(":" in bot for bot in bots):
        sys.path.append(str(Path.cwd()))
    with executor_for(workers, scheduler) as executor, terminal.progress_bar("games") as progress:
        shares = arena(bots, games, rules=rules, seed=seed, executor=executor, progress=progress)
    results = list(zip(bots, shares, strict=True))
    sides = shares[:2] if rules.teams else shares
    unfinished = games - sum(share.count for share in sides)
    if as_json:
        each = [{"bot": bot} | terminal.share_json(share) for bot, share in results]
        terminal.print_json(
            {"rules": str(rules), "games": games, "bots": each, "unfinished": unfinished}
        )
        return
    rows = terminal.table("bot", "wins", f"share of {games:,} games (95% interval)")
    for bot, share in results:
        rows.add_row(printable(bot), f"{share.count:,}", str(share))
    terminal.console().print(rows)
    terminal.print_unfinished(unfinished)
