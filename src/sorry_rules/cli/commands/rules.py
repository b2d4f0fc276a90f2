"""`sorry-rules rules`: explains a rule set, or lists the presets and options."""

import shutil
import textwrap
from collections.abc import Iterator, Mapping

import click

from sorry_rules import Card, Rules, parse_rules
from sorry_rules.cli.options import json_option
from sorry_rules.cli.terminal import print_json
from sorry_rules.core.rulebook import (
    POWERS,
    SOURCES,
    card_words,
    exceptions_to,
    in_force,
    meaning,
    meanings,
    settings,
    summary,
)
from sorry_rules.core.rules import CLASSIC, OPTIONS, PRESETS, defined_cards

Sections = dict[str, dict[str, str]]

_HEADINGS = {
    "presets": "A rule set is a preset and any options, joined by +, such as classic+teams+hand:5."
    "\n\nThe presets:",
    "editions": "Other printed games:",
    "options": "The options:",
    "powers": "The option card-N:POWERS defines a card, as in card-6:6/start. The powers:",
    "cards": "What each card lets you do:",
    "differences": "How it differs from classic:",
    "without_effect": "These options are on, but change nothing in this rule set:",
    "in_force": "The rules in force:",
}


@click.command("rules")
@click.argument("text", metavar="[RULES]", required=False)
@json_option
def command(text: str | None, as_json: bool) -> None:
    """Explain a rule set, or list the presets and options.

    RULES is a preset followed by any options, joined by +, such as classic+teams. The other
    commands take the same text in --rules. Without RULES, all the presets and options are listed.

    \b
    Examples:
      sorry-rules rules
      sorry-rules rules classic+teams
    """
    rules = None if text is None else parse_rules(text)
    sections = _explained(rules) if rules else _catalogue()
    if as_json:
        print_json(({"rules": str(rules)} if rules else {}) | sections)
        return
    blocks = [_introduction(rules)] if rules else []
    blocks += ("\n".join([_HEADINGS[n], *_lines(rows)]) for n, rows in sections.items() if rows)
    print("\n\n".join(blocks))


def _differences(rules: Rules) -> dict[str, str]:
    """Maps the name of each option in which `rules` differs from `classic` to its notation."""
    return {n: o.text(o.of(rules)) for n, o in OPTIONS.items() if o.differs(rules, CLASSIC)}


def _introduction(rules: Rules) -> str:
    preset = str(rules).partition("+")[0]
    source = SOURCES.get(str(rules))
    words = f"is {source}" if source else f"builds on {preset}, {SOURCES[preset]}"
    return textwrap.fill(
        f"{rules} {words}.", _width(), break_on_hyphens=False, break_long_words=False
    )


def _catalogue() -> Sections:
    presets = {}
    for name, rules in PRESETS.items():
        spelled_out = "+".join(["classic", *_differences(rules).values()])
        same = "" if rules == CLASSIC else f" It is `{spelled_out}`."
        presets[name] = f"This is {SOURCES[name]}.{same}"
    editions = {
        text: f"This is {source}." for text, source in SOURCES.items() if text not in PRESETS
    }
    options = {text: words for each in OPTIONS.values() for text, words in meanings(each).items()}
    return {"presets": presets, "editions": editions, "options": options, "powers": POWERS}


def _explained(rules: Rules) -> Sections:
    sections: Sections = {"differences": {}, "without_effect": {}}
    for name, text in _differences(rules).items():
        section = "differences" if name in settings(rules) else "without_effect"
        words = meaning(OPTIONS[name], OPTIONS[name].of(rules), rules)
        sections[section][text] = f"{words} {exceptions_to(name, rules)}".strip()
    cards = {str(card): _card(card, rules) for card in rules.cards}
    for option, card in zip(rules.card_options, defined_cards(rules), strict=True):
        sections["differences"][option] = cards.get(card, f"The deck has no {card}.")
    shared = {rule: summary(rule, rules) for rule in in_force(rules) if rule not in OPTIONS}
    return sections | {"in_force": shared, "cards": cards}


def _card(card: Card, rules: Rules) -> str:
    words = card_words(card, rules)
    return f"{words[0].upper()}{words[1:]}. The deck has {rules.deck[card]} of these."


def _width() -> int:
    return min(100, max(60, shutil.get_terminal_size().columns - 1))


def _lines(rows: Mapping[str, str]) -> Iterator[str]:
    indent = max(map(len, rows)) + 4
    for name, words in rows.items():
        yield textwrap.fill(
            words.replace("`", ""),
            _width(),
            initial_indent=f"  {name}".ljust(indent),
            subsequent_indent=" " * indent,
            break_on_hyphens=False,
        )
