"""The filters, clean-ups and grades that make a generated puzzle worth solving."""

import attrs
import pytest

from sorry_rules import apply, legal_moves, outcomes, parse_state
from sorry_rules.bots import rank_moves
from sorry_rules.puzzles import explain, from_positions, generate, puzzles_to_text, question
from sorry_rules.puzzles.generating.generator import Variety
from sorry_rules.puzzles.kinds.kind import Limit
from tests.puzzles.examples import BEST, HOME, MOVES, WIN, made

BAD_LESSON = parse_state("red=49,home,home,home yellow=31,home,home,home rules=classic")


def test_a_users_bad_lesson_is_kept_with_a_warning():
    with pytest.warns(UserWarning, match="the evaluator prefers 11:49x31"):
        (puzzle,) = from_positions("best", [(BAD_LESSON, [11])])
    assert (puzzle.state, str(puzzle.solution[0])) == (BAD_LESSON, "11:49-0")


@pytest.mark.slow
@pytest.mark.parametrize("levels", [None, [3, 4, 5]])
def test_no_generated_best_move_is_a_bad_lesson_and_a_hard_one_has_a_rival(levels):
    for puzzle in generate("best", 4, difficulty=levels, seed=1):
        chances = {each.move: each.chance for each in rank_moves(puzzle.state, puzzle.cards[0])}
        assert max(chances.values()) - chances[puzzle.solution[0]] <= 0.02
        hopeful = {apply(puzzle.state, move) for move, chance in puzzle.chances.items() if chance}
        assert puzzle.difficulty < 3 or len(hopeful) > 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "count"), [("moves", 150), ("cards", 40), ("legal", 90), ("goal", 12)]
)
@pytest.mark.filterwarnings("ignore:.*would leave this puzzle out")
def test_every_saved_card_in_a_generated_puzzle_plays_a_part(kind, count):
    def answer(puzzle):
        return puzzle.rule if kind == "legal" else puzzle.solution[: 1 if kind == "goal" else None]

    for puzzle in generate(kind, count, seed=2):
        held = [color for color in puzzle.state.players for _ in range(puzzle.state.saved(color))]
        for at in range(len(held)):
            fewer = attrs.evolve(
                puzzle, state=puzzle.state.replace(saved=held[:at] + held[at + 1 :])
            )
            assert [answer(each) for each in from_positions(kind, [fewer])] != [answer(puzzle)]


def test_a_users_saved_cards_stay_and_are_told_of_in_words():
    puzzle = made("moves", "red=5,20 yellow= saved=yellow,yellow", 3)
    assert question(puzzle).endswith("Yellow is holding two saved Sorry! cards.")


def test_a_question_says_whose_card_each_one_is():
    assert "You draw a Sorry! card, then red draws a 4, then you draw an 8." in question(HOME)
    assert "then yellow draws a 3" in question(WIN)
    team = made("moves", "red=5 blue= yellow=20 green= rules=classic+teams", 3)
    assert "Yellow is your partner, and you may move its pawns too." in question(team)


def test_moves_that_end_alike_are_counted_once_everywhere():
    puzzle = made("moves", "red=20,23 yellow=start", 7)
    count = len(outcomes(puzzle.state, 7))
    assert count < len(puzzle.solution) == len(legal_moves(puzzle.state, 7))
    assert explain(puzzle).hints[1].startswith(f"There are {count} legal moves,")
    key = puzzles_to_text([puzzle]).split("\nAnswers\n")[1]
    assert sum(line.startswith("   7:") for line in key.splitlines()) == count
    assert all(str(move) in key for move in puzzle.solution)


def test_a_list_is_graded_by_what_is_hard_to_see_and_not_by_its_length():
    splits = made("moves", "red=10,26,40 yellow=start", 7)
    one_move = made("moves", "red=safe1,home,home,home yellow=start", 10)
    only_a_pass = made("moves", "red=safe3,safe5 yellow=start", 5)
    assert (len(splits.solution), splits.difficulty) == (21, 2)
    assert (len(one_move.solution), one_move.difficulty) == (1, 5)
    assert (len(only_a_pass.solution), only_a_pass.difficulty) == (1, 3)


@pytest.mark.slow
def test_hard_moves_puzzles_are_not_all_sevens():
    cards = [puzzle.cards[0] for puzzle in generate("moves", 30, difficulty=[4, 5], seed=1)]
    assert cards.count("7") <= 10
    assert len(set(cards)) >= 5


def test_a_stored_puzzle_keeps_its_kind_difficulty_and_labels():
    labels = {"difficulty": 5, "chapter": "One", "title": "Easy", "note": "Count!"}
    stored = [attrs.evolve(puzzle, **labels) for puzzle in (MOVES, WIN, BEST, HOME)]
    assert list(from_positions(None, stored)) == stored
    (other,) = from_positions("best", stored[2:3], horizon=3)
    assert (other.title, other.difficulty != 5) == ("Easy", True)


def test_a_limit_that_cannot_be_kept_gives_way_more_each_time():
    variety, limit, waits = Variety(), Limit("seven", 0, wait=3), []
    for _ in range(9):
        waits.append(next(barren for barren in range(9) if variety.accepts([limit], barren)))
    assert waits == [0, 4, 4, 0, 4, 0, 0, 0, 4]
