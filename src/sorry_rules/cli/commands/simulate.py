"""`sorry-rules simulate`: estimates the chances of winning by playing many games."""

import click

from sorry_rules import Rules
from sorry_rules.cli import terminal
from sorry_rules.cli.executors import executor_for, worker_options
from sorry_rules.cli.options import fixed_seed_option, json_option, refuse_with, rules_option
from sorry_rules.core.messages import join_words
from sorry_rules.notation.loose_positions import parse_typed_state


@click.command("simulate")
@click.argument("position")
@click.option("--games", default=100_000, show_default=True, help="Play this many games.")
@click.option(
    "--policy",
    default="random",
    show_default=True,
    help="Choose the moves with this bot: random, greedy or learned. To give each player its"
    " own, list them in turn order, separated by commas.",
)
@click.option(
    "--threads",
    type=int,
    help="Use this many threads. The default is one for each core. It cannot be combined"
    " with --workers or --scheduler.",
)
@fixed_seed_option
@rules_option
@worker_options
@json_option
def command(
    position: str,
    games: int,
    policy: str,
    threads: int | None,
    seed: int,
    rules: Rules,
    workers: int,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Play a position out many times, and count each colour's wins.

    POSITION is one quoted argument, such as "red=13 yellow=18". Each game is played to the end with
    a freshly shuffled deck. Rule sets with the options hand or any-split are not supported.

    This command needs the extra "sim" (sorry-rules[sim]). The first run is slower, because it
    compiles the simulator.

    \b
    Examples:
      sorry-rules simulate "red=13 yellow=18"
      sorry-rules simulate "red=13 yellow=18" --policy greedy,random --games 5000
    """
    state, names = parse_typed_state(position, rules=rules), policy.split(",")
    if len(names) not in (1, len(state.players)):
        raise click.UsageError(f"give one policy, or one each for {join_words(state.players)}")
    if workers != 1 or scheduler:
        refuse_with("--scheduler" if scheduler else "--workers", "threads")
    policies = dict(zip(state.players, names * len(state.players), strict=False))
    from sorry_rules.sim import simulate  # so that --help works without the extra

    with executor_for(workers, scheduler) as executor, terminal.progress_bar("games") as progress:
        result = simulate(
            state,
            games,
            policy=policies,
            executor=executor,
            progress=progress,
            seed=seed,
            threads=threads,
        )
    if as_json:
        colors = {color: terminal.share_json(result.share(color)) for color in state.players}
        totals = {"games": games, "cards": result.cards, "unfinished": result.unfinished}
        terminal.print_json({"state": str(state), **totals, "colors": colors})
        return
    rows = terminal.table("colour", "policy", "wins", f"share of {games:,} games (95% interval)")
    for color, name in policies.items():
        rows.add_row(color, name.strip(), f"{result.wins[color]:,}", str(result.share(color)))
    terminal.console().print(rows)
    margin = 1.96 * result.cards_stdev / games**0.5
    print(f"\n{result.cards / games:.1f} cards a game, give or take {margin:.1f}")
    terminal.print_unfinished(result.unfinished)
