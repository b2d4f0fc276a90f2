import pickle

import pytest

from sorry_rules import parse_state
from sorry_rules.puzzles import from_positions, mark, puzzles_to_text
from tests.puzzles.examples import BEST, MOVES, WIN, made

RACE = made("win", "red=20,home,home,home yellow=0,safe5,home,home", 11, 2, 12, 8)


@pytest.mark.parametrize(
    ("puzzle", "answer", "correct", "words"),
    [
        (MOVES, ["7:40-47", "7:safe4-home,40-45", "7:safe4-safe5,40-46"], True, "all the moves"),
        (MOVES, ["7:40-47", "7:40-47"], False, "there is more: 7:40-45,safe4-home"),
        (MOVES, ["7:40-48"], False, "not legal. From 40, a 7 takes a pawn to 47"),
        (MOVES, [], False, "No move is given"),
        (WIN, "10:57-56", True, "Right"),
        (WIN, ["10:57-56", "12:56-home"], True, "Right"),
        (WIN, WIN.solution, True, "Right"),
        (WIN, [*WIN.solution, "1:pass"], False, "too many"),
        (WIN, "10:57-safe5", False, "with your 12: your pawn on safe5 is 1 step from Home"),
        (WIN, ["10:57-56", "12:pass"], False, "must be"),
        (WIN, "5:57-2", False, "the card is a 10"),
        (WIN, "back one", False, "not a move"),
        (RACE, "11:20-31", False, "with your 8: your pawn on 34 is 34 steps from Home"),
        (BEST, "1:safe5-home", True, "Right"),
        (BEST, "1:safe1-safe2", False, "cannot win in time. The best move gives 7.3%."),
    ],
)
def test_an_answer_is_marked_by_its_outcome_with_the_reason(puzzle, answer, correct, words):
    result = mark(puzzle, answer)
    assert (bool(result), result.correct) == (correct, correct)
    assert words in result.message


def test_the_text_asks_every_question_before_it_gives_an_answer():
    questions, answers = puzzles_to_text([MOVES, WIN, BEST]).split("\nAnswers\n")
    assert "a 10, then yellow draws a 3, then you draw a 12" in " ".join(questions.split())
    assert "10:57-56" not in questions
    assert "Red moves back from 57 to 56." in answers
    assert "x 4/45" in answers


def test_a_puzzle_is_frozen_down_to_its_chances_and_can_be_made_again():
    state = parse_state("red=56,home,home,home yellow=20")
    (puzzle,) = from_positions("best", [(state, [10])], horizon=3)
    with pytest.raises(TypeError, match="read-only"):
        puzzle.chances.clear()
    assert list(from_positions("best", [pickle.loads(pickle.dumps(puzzle))])) == [puzzle]
