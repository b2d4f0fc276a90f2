"""`sorry-rules engine`."""

import json

import click

from sorry_rules import Rules
from sorry_rules.cli.options import rules_option
from sorry_rules.conformance.adapter.referee import answer
from sorry_rules.notation.files import STANDARD_INPUT, numbered_lines, open_text


@click.command("engine")
@rules_option
def command(rules: Rules) -> None:
    """Answer the adapter protocol, as a referee for programs in other languages."""
    with open_text(STANDARD_INPUT) as requests:
        for _, line in numbered_lines(requests):
            if line is None:
                reply = {"id": None, "error": "the request is too long: the limit is 1 MB"}
                print(json.dumps(reply), flush=True)
            elif line.strip():
                print(json.dumps(answer(line, rules)), flush=True)
