"""`sorry-rules engine`: answers the adapter protocol with this library's rules."""

import json

import click

from sorry_rules import Rules
from sorry_rules.cli.options import rules_option
from sorry_rules.cli.outputs import refuse_to_overwrite
from sorry_rules.conformance.adapter.referee import answer
from sorry_rules.notation.files import STANDARD_INPUT, numbered_lines, open_text


@click.command("engine")
@rules_option
def command(rules: Rules) -> None:
    """Answer JSON requests about the rules, for other programs.

    This lets a program in any language use this library as its referee. It reads one JSON request
    per line from standard input, and prints one JSON reply per line until the input ends.

    It speaks the same protocol as the engines that "sorry-rules check" tests. The op "hello"
    returns the engine's name and rule set, "outcomes" lists the boards that a card can lead to, and
    "try" judges one move.

    \b
    Examples:
      echo '{"op": "hello"}' | sorry-rules engine
      sorry-rules check -- sorry-rules engine --rules classic
    """
    refuse_to_overwrite([STANDARD_INPUT])
    # A request with bytes that do not decode must not end the session.
    with open_text(STANDARD_INPUT, errors="replace") as requests:
        for _, line in numbered_lines(requests):
            if line is None:
                reply = {"id": None, "error": "the request is too long: the limit is 1 MB"}
                print(json.dumps(reply), flush=True)
            elif line.strip():
                print(json.dumps(answer(line, rules)), flush=True)
