"""The manual's tables of a view's fields and a refusal's params are what the library gives."""

import re

import pytest

from sorry_rules import Game, Move, parse_move, parse_state
from tests.commands import ROOT
from tests.game.playing import GENTLE

# By rule: a position, and a move that breaks the rule there.
REFUSED = {
    "game-over": ("red=home,home,home,home yellow=start", "3:pass"),
    "turn-order": ("red=10 yellow=start turn=yellow", Move("red", 3, "pass")),
    "must-move": ("red=10 yellow=start", "3:pass"),
    "must-switch": ("red=1 yellow=20 rules=classic+must-switch", "11:pass"),
    "bump-first": ("red=10 yellow=20 rules=modern+bump-first", "sorry:10-14"),
    "house-rule": ("red=10,20 yellow=13", "3:10-13"),
    "own-square": ("red=10,13 yellow=start", "3:10-13"),
    "own-blocks-slide": ("red=13,18 yellow=start rules=classic+own-blocks-slide", "3:13-16"),
    "partners-block": (
        "red=10 blue=start yellow=13 green=start rules=classic+teams+partners-block",
        "3:10-13",
    ),
    "exact-home": ("red=safe4 yellow=start", "3:safe4-home"),
    "safety-entry": ("red=1 yellow=start", "3:1-4"),
    "card-distance": ("red=10 yellow=start", "3:10-12"),  # one of the rules that add nothing
}


def documented():
    page = (ROOT / "docs/translating.md").read_text(encoding="utf-8")
    table = page.partition("| rule | params |")[2].partition("\n\n")[0]
    rows = [[re.findall("`(.*?)`", cell) for cell in row.split("|")] for row in table.split("\n")]
    return {rule: set(row[2]) for row in rows[2:] for rule in row[1]}


def test_every_rule_in_the_table_is_tried():
    assert documented().keys() == REFUSED.keys() - {"card-distance"}


@pytest.mark.parametrize("rule", REFUSED)
def test_a_refusal_has_the_params_that_the_page_lists(rule):
    position, move = REFUSED[rule]
    state = parse_state(position)
    move = parse_move(state, move) if isinstance(move, str) else move
    game = Game.from_state(state, stack=[move.card], house_rules=[GENTLE] * (rule == "house-rule"))
    reason = game.why_illegal(move)
    common = {"player", "card", "move"} | ({"color", "source", "target"} if move.steps else set())
    assert reason.rule == rule
    assert set(reason.params) == common | documented().get(rule, set())


def test_the_page_lists_every_field_of_a_view():
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    table = page.partition("| field | meaning |")[2].partition("\n\n")[0]
    first_cells = " ".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE))
    assert set(re.findall("`(.*?)`", first_cells)) == {
        *Game.new().view("red").to_json(),
        "forbidden_orders",
    }
