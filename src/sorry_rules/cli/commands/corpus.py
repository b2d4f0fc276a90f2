"""`sorry-rules corpus`: prints the validator's test cases."""

import json

import click

from sorry_rules import Rules
from sorry_rules.cli.check_options import cases_option
from sorry_rules.cli.options import fixed_seed_option, rules_option
from sorry_rules.cli.outputs import Output, output_option
from sorry_rules.conformance import corpus


@click.command("corpus")
@rules_option
@cases_option
@fixed_seed_option
@output_option
@click.option(
    "--json",
    is_flag=True,
    expose_value=False,
    help="This has no effect, since the output is always JSON.",
)
def command(rules: Rules, cases: int | None, seed: int, output: str | None) -> None:
    """Print the test cases of "check", with their correct answers.

    Each line is a JSON object with a position (state), a card, and the boards that the card can
    lead to (outcomes). Use them in your own test suite, or replace the outcomes with your engine's
    and pass the file to "sorry-rules check --answers".

    \b
    Example:
      sorry-rules corpus --rules classic -o corpus.jsonl
    """
    with Output(output, "jsonl").opened() as out:
        out.writelines(json.dumps(case) + "\n" for case in corpus(rules, cases=cases, seed=seed))
