"""Whatever puzzle a user's position gives can be stored, asked, explained and marked."""

import json

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sorry_rules import apply, legal_moves
from sorry_rules.puzzles import Puzzle, from_positions, mark, puzzles_to_app, puzzles_to_text
from sorry_rules.strategies import cards, rule_sets, states
from tests.puzzles.test_search import endings
from tests.schemas import valid

pytestmark = pytest.mark.filterwarnings("ignore:.*would leave this puzzle out")

drawn_cards = st.lists(cards(), min_size=1, max_size=4)


def can_be_used(puzzle):
    assert Puzzle.from_json(valid("puzzle", puzzle.to_json())) == puzzle
    assert mark(puzzle, puzzle.solution)
    assert puzzle.id in puzzles_to_text([puzzle])
    choices = json.loads(puzzles_to_app([puzzle]))["turns"][0]["choices"]
    assert any(choice["correct"] for choice in choices)
    assert all(choice["message"] for choice in choices)


@pytest.mark.parametrize(
    "kind", ["moves", "cards", "legal", "best", pytest.param("goal", marks=pytest.mark.slow)]
)
def test_a_puzzle_of_any_position_and_rule_set_can_be_used(kind):
    made = []

    @given(endings() if kind == "best" else states(), drawn_cards)
    @settings(max_examples=settings().max_examples // 5)
    def check(state, drawn):
        if kind == "goal":
            state, drawn = state.replace(rules=attrs.evolve(state.rules, hand=0)), drawn[:1]
        for puzzle in from_positions(kind, [(state, drawn)], horizon=2):
            can_be_used(puzzle)
            made.append(puzzle)

    check()
    assert made


@pytest.mark.parametrize("kind", ["moves", "cards", "legal"])
@given(states(rules=rule_sets(defined_cards=True)), st.data())
@settings(max_examples=settings().max_examples // 5)
def test_a_puzzle_with_any_cards_can_be_used(kind, state, data):
    for puzzle in from_positions(kind, [(state, [data.draw(cards(rules=state.rules))])]):
        can_be_used(puzzle)


@given(endings(), drawn_cards, st.sampled_from([None, "bump", "home", "stop"]), st.data())
@settings(max_examples=settings().max_examples // 4)
def test_a_stored_line_that_proves_nothing_breaks_nothing(state, drawn, goal, data):
    """A pack is not solved again, and somebody may have edited it."""
    now, solution = state, []
    for card in drawn:
        if not now.is_over:
            solution.append(data.draw(st.sampled_from(legal_moves(now, card))))
            now = apply(now, solution[-1])
    if solution:
        kind, played = "goal" if goal else "win", tuple(move.card for move in solution)
        asked = {"kind": kind, "state": state, "cards": played, "goal": goal}
        can_be_used(Puzzle(**asked, solution=tuple(solution), themes=(), difficulty=1))
