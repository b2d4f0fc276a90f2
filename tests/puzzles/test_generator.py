import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import attrs
import pytest

from sorry_rules import SorryError, apply, legal_moves, outcomes, parse_state
from sorry_rules.bots.greedy import greediest
from sorry_rules.puzzles import (
    Puzzle,
    TooFewPuzzlesError,
    from_positions,
    generate,
    load_puzzles,
    mark,
)
from tests.properties.symmetry import quarter
from tests.puzzles.brute_force import chance, team_of, wins
from tests.puzzles.examples import STORED
from tests.schemas import valid

# Saved by a release. Every later one must open it, so never write it anew.
SAMPLES = Path(__file__).parent / "files/format-1.jsonl"


def prove_win(puzzle, depth):
    state, cards, team = puzzle.state, puzzle.cards, team_of(puzzle.state)
    held = Counter(cards) + Counter(sorry=sum(map(state.saved, state.players)))
    assert held <= Counter(state.rules.deck)
    assert len(outcomes(state, cards[0])) >= 2
    assert not wins(state, cards[:-1], team)
    assert sum(move.player in team for move in puzzle.solution) == depth
    for index, (card, move) in enumerate(zip(cards, puzzle.solution, strict=True)):
        keeping = [
            after for after in outcomes(state, card) if wins(after, cards[index + 1 :], team)
        ]
        assert move.card == card
        assert state.turn not in team or keeping == [apply(state, move)]
        state = apply(state, move)
    assert set(state.winners) == team


@pytest.mark.slow
@pytest.mark.parametrize(
    ("depth", "options"),
    [
        (1, {"rules": "classic"}),
        (2, {}),
        (3, {"rules": "modern+overshoot"}),
        (4, {"rules": "classic"}),
        (2, {"players": 3, "rules": "classic+pawns:2+deck:44"}),
        (2, {"players": 4}),
        (2, {"rules": "family+teams"}),
    ],
)
def test_win_puzzles_are_proven_by_brute_force(depth, options):
    for puzzle in generate("win", 3, depth=depth, seed=1, **options):
        prove_win(puzzle, depth)
        assert Puzzle.from_json(valid("puzzle", puzzle.to_json())) == puzzle


def test_the_stored_pack_of_wins_is_proven():
    pack = load_puzzles(SAMPLES.with_name("format-1-wins.jsonl"))
    assert len(pack) == 12
    for puzzle in pack:
        prove_win(puzzle, 3)


def prove_best(puzzle):
    state, (card,), (best,) = puzzle.state, puzzle.cards, puzzle.solution
    by_outcome = {s: chance(s, puzzle.horizon, team_of(state)) for s in outcomes(state, card)}
    assert puzzle.chances == {m: by_outcome[apply(state, m)] for m in legal_moves(state, card)}
    assert by_outcome.pop(apply(state, best)) - max(by_outcome.values()) >= Fraction(1, 20)
    assert Puzzle.from_json(valid("puzzle", puzzle.to_json())) == puzzle


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"rules": "modern", "players": 3}])
def test_best_puzzles_are_proven_by_brute_force(options):
    for puzzle in generate("best", 3, seed=1, **options):
        prove_best(puzzle)


def test_the_stored_best_puzzle_is_proven():
    (puzzle,) = (each for each in STORED if each.kind == "best")
    prove_best(puzzle)


def test_the_search_finds_each_stored_puzzle_again():
    assert list(from_positions(None, STORED)) == STORED


@pytest.mark.slow
def test_moves_puzzles_list_every_move_under_any_rules():
    puzzles = list(generate("moves", 200, rules="modern+teams+hand:3", seed=1))
    assert all(p.solution == legal_moves(p.state, p.cards[0]) for p in puzzles)
    assert len({puzzle.id for puzzle in puzzles}) == 200
    assert {puzzle.difficulty for puzzle in puzzles} == {1, 2, 3, 4, 5}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["win", "best"])
def test_the_greedy_move_mostly_fails_and_the_openings_vary(kind):
    puzzles = list(generate(kind, 10, seed=2))
    for puzzle in puzzles:
        greedy = greediest(puzzle.state, legal_moves(puzzle.state, puzzle.cards[0]))
        assert ("trap" in puzzle.themes) == (not any(mark(puzzle, move) for move in greedy))
    assert sum("trap" in puzzle.themes for puzzle in puzzles) > 5
    assert len({puzzle.cards[0] for puzzle in puzzles}) >= 3


@pytest.mark.slow
def test_one_seed_gives_one_output_on_any_executor():
    alone = list(generate("moves", 300, seed=5))
    with ThreadPoolExecutor(3) as pool:
        assert list(generate("moves", 300, seed=5, executor=pool)) == alone
    assert list(generate("moves", 300, seed=6)) != alone


def test_a_turned_board_is_the_same_puzzle():
    state = parse_state("red=20,30 blue=7 saved=blue")
    turned = [state, quarter(state), quarter(quarter(quarter(state)))]
    (puzzle,) = from_positions("moves", [(each, [7]) for each in turned])
    assert attrs.evolve(puzzle, cards=("8",)).id != puzzle.id
    assert (puzzle.themes, puzzle.difficulty) == (("split", "slide"), 2)


@pytest.mark.parametrize("count", [1, pytest.param(5, marks=pytest.mark.slow)])
def test_filters_are_met(count):
    puzzles = generate("moves", count, themes=["Split", "slide"], difficulty=[3, 4], seed=1)
    assert all({"split", "slide"} <= set(p.themes) and p.difficulty in (3, 4) for p in puzzles)


@pytest.mark.slow
def test_filters_that_cannot_be_met_end_the_search_with_the_reason():
    with pytest.raises(TooFewPuzzlesError, match=r"found 0 of 1 .* filters turned away"):
        list(generate("moves", 1, rules="modern+pawns:1", themes=["saved-card"], seed=1))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"kind": "mate"}, "no puzzle kind"),
        ({"depth": 5}, "1 to 4"),
        ({"horizon": 6}, "1 to 5, not 6"),
        ({"horizon": 0}, "1 to 5, not 0"),
        ({"count": 0}, "1 to 100,000"),
        ({"difficulty": 6}, "difficulty"),
        ({"themes": ["fork"]}, "no theme 'fork'"),
        ({"rules": "classic+hand:5"}, "no hand"),
    ],
)
def test_a_bad_request_is_refused_before_any_search(options, words):
    with pytest.raises(SorryError, match=words):
        generate(**{"kind": "win", "count": 1} | options)


def test_a_users_positions_get_cards_that_make_puzzles_of_them():
    ending, opening = parse_state("red=57,home,home,home yellow=20"), parse_state("red= yellow=")
    (puzzle,) = from_positions("win", [opening, ending])
    prove_win(puzzle, 2)
    (puzzle,) = from_positions(
        "best", [opening, ending.replace(pawns={"red": [53, *["home"] * 3]})]
    )
    assert list(map(str, puzzle.solution)) == ["10:53-safe1"]
    assert list(from_positions("win", [(ending, [10, 3, 5])])) == []


def test_the_puzzles_of_format_1_open_whole():
    lines = SAMPLES.read_text(encoding="utf-8").splitlines()
    stored = [{"format": 2} | json.loads(line) for line in lines]
    assert [puzzle.to_json() for puzzle in load_puzzles(SAMPLES)] == stored


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 3}, "upgrade"),
        ({"solution": []}, "does not play its cards"),
        ({"solution": ["12:3-4"]}, "breaks"),
        ({"chances": {}}, "chances lacks"),
    ],
)
def test_a_damaged_puzzle_is_refused(change, words):
    with pytest.raises(SorryError, match=words):
        Puzzle.from_json(load_puzzles(SAMPLES)[-1].to_json() | change)
