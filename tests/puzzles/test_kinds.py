"""Generated `goal`, `cards` and `legal` puzzles, proven again by brute force."""

from collections import Counter
from fractions import Fraction

import attrs
import pytest

from sorry_rules import Card, SorryError, apply, legal_moves, outcomes, parse_state, why_illegal
from sorry_rules.puzzles import Puzzle, from_positions, generate, mark
from sorry_rules.puzzles.surprises import surprises
from tests.properties.symmetry import quarter
from tests.puzzles.brute_force import keeps, reaches, team_of
from tests.puzzles.examples import ALL, BUMP, CARDS, HOME, ILLEGAL, LEGAL, STORED, legal, made
from tests.schemas import valid


def prove_goal(puzzle, depth):
    state, cards, team, goal = puzzle.state, puzzle.cards, team_of(puzzle.state), puzzle.goal
    moves, right = legal_moves(state, cards[0]), apply(state, puzzle.solution[0])
    assert {apply(state, m) for m in moves if keeps(state, m, cards[1:], team, goal)} == {right}
    assert len(outcomes(state, cards[0])) > 1
    unopposed = {apply(state, m) for m in moves if keeps(state, m, cards[1:], team, goal, True)}
    assert ("defence" in puzzle.themes) == bool(unopposed - {right})
    assert goal != "stop" or "defence" in puzzle.themes
    if depth > 1:
        assert not any(reaches(state, move, team, goal) for move in moves)
    assert sum(move.player in team for move in puzzle.solution) == depth
    for played, (card, move) in enumerate(zip(cards, puzzle.solution, strict=True), 1):
        assert move.card == card
        assert keeps(state, move, cards[played:], team, goal)
        assert reaches(state, move, team, goal) == (played == len(cards)) or goal == "stop"
        state = apply(state, move)
    assert mark(puzzle, puzzle.solution)
    assert Puzzle.from_json(valid("puzzle", puzzle.to_json())) == puzzle


@pytest.mark.slow
@pytest.mark.parametrize(
    ("depth", "options"),
    [
        (1, {"rules": "classic"}),
        (2, {}),
        (3, {"rules": "modern+overshoot"}),
        (2, {"players": 3, "rules": "classic+pawns:2+no-idle-redraw"}),
        (2, {"rules": "family+teams+pawns:2"}),
    ],
)
def test_goal_puzzles_are_proven_by_brute_force(depth, options):
    puzzles = list(generate("goal", 4, depth=depth, seed=1, **options))
    assert {puzzle.goal for puzzle in puzzles} == {"bump", "home", "stop"}
    for puzzle in puzzles:
        prove_goal(puzzle, depth)


def test_the_stored_goal_puzzles_are_proven():
    goals = (puzzle for puzzle in STORED if puzzle.kind == "goal")
    for puzzle, depth in zip(goals, [2] * 6 + [3], strict=True):
        prove_goal(puzzle, depth)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_pack_of_forty_goals_is_varied(seed):
    pack = list(generate("goal", 40, seed=seed))
    assert sum(p.state.pawns(p.state.turn).count("home") <= 1 for p in pack) >= 20
    assert sum(len(outcomes(p.state, p.cards[0])) >= 3 for p in pack) >= 20
    for goal in ("bump", "home"):
        defences = ["defence" in puzzle.themes for puzzle in pack if puzzle.goal == goal]
        assert len(defences) >= 10
        assert sum(defences) >= len(defences) / 4
    for puzzle in pack:
        prove_goal(puzzle, 2)


@pytest.mark.slow
def test_win_puzzles_can_turn_on_the_defence():
    for puzzle in generate("win", 2, themes=["defence"], seed=1):
        state, team = puzzle.state, team_of(puzzle.state)
        moves = legal_moves(state, puzzle.cards[0])
        hopeful = [m for m in moves if keeps(state, m, puzzle.cards[1:], team, "win", True)]
        assert any(not mark(puzzle, move) for move in hopeful)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["family", "modern+deck:44", "classic+teams+any-split+hand:3"])
def test_cards_puzzles_are_proven_by_brute_force(rules):
    pack = list(generate("cards", 30, rules=rules, seed=1))
    assert {puzzle.goal for puzzle in pack} == {"bump", "home"}
    for puzzle in pack:
        state, team, deck = puzzle.state, team_of(puzzle.state), puzzle.state.rules.deck
        right = [
            c
            for c in Card
            if any(reaches(state, m, team, puzzle.goal) for m in legal_moves(state, c))
        ]
        assert list(puzzle.cards) == right == [move.card for move in puzzle.solution]
        assert all(reaches(state, move, team, puzzle.goal) for move in puzzle.solution)
        assert puzzle.chance == Fraction(sum(deck[card] for card in right), sum(deck.values()))
        assert Puzzle.from_json(valid("puzzle", puzzle.to_json())) == puzzle


def test_saved_cards_play_no_part_in_a_cards_puzzle():
    puzzle = made("cards", "red=13 yellow=18 saved=red", goal="bump")
    assert (puzzle.cards, puzzle.state.saved("red")) == (("3", "5", "sorry"), 1)


@pytest.mark.parametrize("rules", ["family", "classic", "modern", "classic+teams+partners-block"])
def test_a_pack_of_thirty_legal_puzzles_covers_seven_rules_and_a_third_is_legal(rules):
    pack = list(generate("legal", 30, rules=rules, seed=1))
    rules = Counter(puzzle.rule for puzzle in pack)
    assert 8 <= rules.pop(None) <= 12
    assert len(rules) >= 7
    for puzzle in pack:
        reason = why_illegal(puzzle.state, puzzle.move)
        assert puzzle.rule == (reason and reason.rule)
        assert reason or surprises(puzzle.state, puzzle.move)
        assert puzzle.solution == legal_moves(puzzle.state, puzzle.move.card)
        assert Puzzle.from_json(valid("puzzle", puzzle.to_json())) == puzzle


def test_every_kind_is_written_at_format_2():
    assert {puzzle.to_json()["format"] for puzzle in ALL} == {2}
    assert (CARDS.to_json()["chance"], LEGAL.to_json()["rule"]) == ("16/45", None)


def test_an_id_covers_the_goal_and_the_move_from_any_side_of_the_board():
    assert attrs.evolve(HOME, goal="bump").id != HOME.id
    assert legal("red=21,26 yellow=start", "3:26-29").id != LEGAL.id
    assert legal(str(quarter(LEGAL.state)), "3:36-39").id == LEGAL.id


@pytest.mark.parametrize(
    ("puzzle", "change", "words"),
    [
        (BUMP, {"goal": "win"}, "no goal 'win'"),
        (BUMP, {"goal": None}, "goal must be a string"),
        (BUMP, {"cards": ["11", "3", "8"]}, "does not play its cards"),
        (CARDS, {"goal": "stop"}, "no goal 'stop'"),
        (CARDS, {"solution": [*map(str, CARDS.solution * 2)]}, "does not play its cards"),
        (CARDS, {"chance": "many"}, "not a fraction"),
        (LEGAL, {"rule": "own-square"}, "is legal, so it cannot break"),
        (ILLEGAL, {"rule": None}, "is illegal, but it names no rule"),
        (ILLEGAL, {"move": "3:20-24"}, "does not play its card"),
    ],
)
def test_a_damaged_puzzle_of_a_new_kind_is_refused(puzzle, change, words):
    with pytest.raises(SorryError, match=words):
        Puzzle.from_json(puzzle.to_json() | change)


def test_the_kind_cards_has_no_goal_stop():
    with pytest.raises(SorryError, match="no goal 'stop': the goals are bump and home"):
        generate("cards", 1, goal="stop")


def test_a_goal_that_the_first_move_reaches_is_no_puzzle_of_two_moves():
    state = parse_state("red=10,20 yellow=23 rules=classic")
    assert list(from_positions("goal", [(state, [3, 1, 4])], goal="bump")) == []
