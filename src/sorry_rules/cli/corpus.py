"""`sorry-rules corpus`."""

import click

from sorry_rules import Rules
from sorry_rules.cli.options import rules_option
from sorry_rules.cli.terminal import print_json
from sorry_rules.conformance import corpus


@click.command("corpus")
@rules_option
@click.option("--cases", type=int, help="Print this many cases.")
@click.option("--seed", default=0, help="Picks the random positions.")
def command(rules: Rules, cases: int | None, seed: int) -> None:
    """Print the validator's cases with their answers, as JSON Lines."""
    for case in corpus(rules, cases=cases, seed=seed):
        print_json(case)
