"""Puzzles under a rule set that defines its cards."""

import re
from fractions import Fraction

import pytest

from sorry_rules import NotationError, SorryError, parse_state
from sorry_rules.puzzles import (
    TooFewPuzzlesError,
    exact_chances,
    from_positions,
    generate,
    mark,
    puzzles_to_app,
    puzzles_to_book,
    puzzles_to_html,
    question,
    winning_moves,
)
from sorry_rules.puzzles.puzzle import KINDS
from tests.puzzles.test_any_position import can_be_used

# The 5 splits, the 9 switches, the 3 draws again, and there is no 2, 7, 10 or 11.
MOVED = (
    "family+card-2:none+card-3:3/start/again+card-5:5/split+card-6:6/back2+card-7:none"
    "+card-9:9/switch+card-10:none+card-11:none"
)


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=[pytest.mark.slow] * (kind != "moves")) for kind in KINDS]
)
def test_no_sentence_names_a_card_that_the_deck_lacks(kind):
    puzzles = list(generate(kind, 4, rules=MOVED, seed=1))
    for puzzle in puzzles:
        can_be_used(puzzle)
    for export in (puzzles_to_app, puzzles_to_html, puzzles_to_book):
        prose = re.sub(r"(?s)<(style|script)>.*?</\1>", "", export(puzzles))
        assert re.findall(r"(?i)\b(?:an?|the|your)(?: |&nbsp;)(?:2|7|10|11)\b.{0,30}", prose) == []


def test_odds_come_from_the_rule_sets_deck():
    state = parse_state(f"red=59,home,home,home yellow=start rules={MOVED}")
    # The deck has 37 cards. From safe3 a 3 wins, unless yellow's own 3 uses up the last card.
    assert next(iter(exact_chances(state, 6, 2).values())) == Fraction(33 * 4, 37**2)
    (puzzle,) = from_positions("cards", [state.replace(pawns={"red": [59, "safe3"]})], goal="home")
    assert (" ".join(puzzle.cards), puzzle.chance) == ("3 5 9", Fraction(12, 37))
    assert "How many of the 37 cards" in question(puzzle)
    assert "neither a card nor a share" in mark(puzzle, ["7"]).message


def test_a_question_says_what_a_defined_card_does_and_a_theme_needs_its_power():
    (puzzle,) = from_positions("moves", [(parse_state(f"red=20,30 yellow= rules={MOVED}"), [6])])
    assert question(puzzle).endswith("a player may move a pawn forward 6, or move a pawn back 2.")
    with pytest.raises(SorryError, match="can give the theme split"):
        generate("moves", 1, rules="classic+card-7:7", themes=["split"])


def test_a_search_refuses_a_card_that_the_deck_lacks():
    with pytest.raises(NotationError, match="no card 7"):
        winning_moves(parse_state(f"red=safe1 yellow= rules={MOVED}"), [5, 7])


@pytest.mark.parametrize("kind", ["win", pytest.param("moves", marks=pytest.mark.slow)])
def test_the_generator_soon_gives_up_on_rules_that_nobody_can_win(kind):
    with pytest.raises(TooFewPuzzlesError, match=r"none in 2 rounds.*nobody won a game within"):
        list(generate(kind, 500, rules="classic+card-1:1+card-2:2", seed=1))
