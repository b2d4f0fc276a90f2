"""Prepares the rules and cards that the template `rules.html` states, on paper and on screen."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sorry_rules.core.rulebook import card_words, exceptions_to, in_force, meaning, text_of
from sorry_rules.core.rules import OPTIONS, Rules
from sorry_rules.puzzles.explaining.scene import printed_face, sentence
from sorry_rules.puzzles.puzzle import Puzzle

# A move can break these rules even where they are not in force, by using a power that no card has.
_ABSENT = {
    "seven-split": "No card can be split.",
    "eleven-switch": "No card switches pawns.",
    "keep-sorry": "No card can be kept for later.",
}


class RuleSet(NamedTuple):
    name: str
    cards: list[tuple[str, int, str]]  # each card's face, its number of copies, and what it does
    rules: dict[str, tuple[str, str]]  # by id: the option's notation, if it is one, and the text


def rules_in_words(puzzles: Iterable[Puzzle]) -> dict[Rules, RuleSet]:
    """Returns every card and every rule in force, for each rule set that the puzzles use."""
    return {rules: _rule_set(rules) for rules in dict.fromkeys(p.state.rules for p in puzzles)}


def _rule_set(rules: Rules) -> RuleSet:
    cards = [(printed_face(c), rules.deck[c], sentence(card_words(c, rules))) for c in rules.cards]
    stated = {rule: _stated(rule, rules) for rule in in_force(rules)}
    absent = {rule: ("", text) for rule, text in _ABSENT.items() if rule not in stated}
    return RuleSet(str(rules), cards, stated | absent)


def _stated(rule: str, rules: Rules) -> tuple[str, str]:
    name, text = "", text_of(rule, rules)
    if option := OPTIONS.get(rule):
        name, text = option.text(option.of(rules)), meaning(option, option.of(rules), rules)
        # An option that is in force does have an effect, so it need not say when it has none.
        text = re.sub(r" It has no effect [^.]*\.| Ruling:|`", "", text)
    return name, f"{text} {exceptions_to(rule, rules)}".strip()
