"""The options that several commands share."""

import click

from sorry_rules.core.rules import parse_rules

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

rules_option = click.option(
    "--rules",
    default="family",
    show_default=True,
    metavar="RULES",
    callback=lambda context, parameter, text: parse_rules(text),
    help="The rule set, for positions that name none.",
)
