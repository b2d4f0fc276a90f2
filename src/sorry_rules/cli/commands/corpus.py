"""`sorry-rules corpus`."""

import json

import click

from sorry_rules import Rules
from sorry_rules.cli.check_options import cases_option
from sorry_rules.cli.options import fixed_seed_option, rules_option
from sorry_rules.cli.outputs import output_file, output_option
from sorry_rules.conformance import corpus


@click.command("corpus")
@rules_option
@cases_option
@fixed_seed_option
@output_option
@click.option("--json", is_flag=True, expose_value=False, help="Print JSON, as it does anyway.")
def command(rules: Rules, cases: int | None, seed: int, output: str | None) -> None:
    """Print the validator's cases with their answers, as JSON Lines."""
    with output_file(output, "jsonl") as out:
        out.writelines(json.dumps(case) + "\n" for case in corpus(rules, cases=cases, seed=seed))
