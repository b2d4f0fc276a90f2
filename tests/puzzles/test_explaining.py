"""Hints and reasons: that they name the real cause, and that their arithmetic is right."""

import math
import re
from fractions import Fraction

import pytest
from hypothesis import given

from sorry_rules import Card, legal_moves, parse_move, parse_rules, parse_state
from sorry_rules.core.rulebook import card_words
from sorry_rules.puzzles import explain, from_positions, generate, mark, question
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.marking import question_in
from sorry_rules.strategies import cards, states
from tests.puzzles.examples import (
    ALL,
    BEST,
    BUMP,
    CARDS,
    HOME,
    ILLEGAL,
    LEGAL,
    STOP,
    STORED,
    WIN,
    legal,
    made,
)


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        ("red=17 yellow=", "10:17-16", "A goes back 1, and slides"),
        ("red=13 yellow=18", "3:13-16", "A goes forward 3, slides, and bumps yellow's E"),
        (
            "red=58,20 yellow=",
            "7:58-safe1,20-22",
            "A goes forward 5 into Safety; then B goes forward 2",
        ),
        ("red=20 yellow=40", "11:20x40", "A switches places with yellow's E"),
        ("red=20 yellow=", "1:start-4", "B comes out of Start"),
        ("red= yellow=", "5:pass", "you cannot use the 5, and pass"),
        ("red= yellow=", "sorry:keep", "you keep the Sorry! card for later"),
        (
            "red=safe5,home,home,home yellow=",
            "1:safe5-home",
            "A goes forward 1, reaches Home, and wins the game",
        ),
    ],
)
def test_a_move_is_told_by_counting(position, move, words):
    state = parse_state(position)
    assert Scene.of(state, lettered=True).tell(parse_move(state, move)) == words


@given(states(), cards())
def test_lettered_words_have_no_square_numbers_and_letters_stay_with_their_pawns(state, card):
    scene = Scene.of(state, lettered=True)
    for move in legal_moves(state, card)[:5]:
        assert not re.search(r"\b(on|to|from) (\d|safe)", scene.tell(move))
        after = scene.after(move)
        assert all(
            sorted(map(str, after.ids[c])) == sorted(map(str, after.state.pawns(c)))
            for c in after.ids
        )


@pytest.mark.parametrize(
    ("puzzle", "answer", "cause"),
    [
        (
            WIN,
            "10:57-safe5",
            "you cannot win with your 12: your pawn on safe5 is 1 step from Home.",
        ),
        (
            HOME,
            "sorry:start-36",
            "Red's pawn on 34 goes back 4, and bumps your pawn on 30.",
        ),
        (
            BUMP,
            "11:4-15",
            "with your 8: yellow's pawn on 28 is 13 ahead of your pawn on 15.",
        ),
        (
            STOP,
            "3:5-8",
            "Yellow's pawn on 28 goes forward 10, reaches Home, and wins the game.",
        ),
        (CARDS, [3, 5, 4], "A 4 does not do it: yellow's pawn on 18 is 3 behind your pawn on 21."),
        (CARDS, [11], "and a switch alone bumps nobody."),
        (CARDS, "3, 5 and sorry", "There is also the 7: your pawn on 13 goes forward"),
        (
            CARDS,
            "3 5 7 sorry: 4/11",
            "That is 4 + 4 + 4 + 4 = 16 of the 45 cards: 16/45, or 35.6%.",
        ),
        (CARDS, "3 5 7 sorry:4/11", "That is not the share."),
        (CARDS, 6, "'6' is neither a card nor a share, such as '13/45'."),
        (CARDS, None, "'None' is neither a card nor a share, such as '13/45'."),
        (CARDS, "three", "'three' is neither a card nor a share, such as '13/45'."),
        (ILLEGAL, "legal", "Your pawn on safe3 is 3 steps from Home. The rule is exact-home."),
        (ILLEGAL, "own-square", "The rule is exact-home."),
        (ILLEGAL, "maybe", "give legal, illegal, or a rule's id."),
        (LEGAL, False, "slides, and bumps your pawn on 26."),
    ],
)
def test_a_wrong_answer_is_told_the_real_cause(puzzle, answer, cause):
    result = mark(puzzle, answer)
    assert not result
    assert cause in result.message


def test_an_opponents_reply_that_makes_no_difference_is_not_mentioned():
    assert "yellow" not in mark(WIN, "10:57-safe5").message.lower()


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        *((puzzle, puzzle.solution) for puzzle in ALL),
        *(
            (CARDS, each)
            for each in (CARDS.cards, [7, 5, 3, "Sorry!"], "16/45", "3,5,7,sorry = 16/45")
        ),
        *((ILLEGAL, each) for each in ("exact-home", "Illegal", False, ["no", "exact-home"])),
        *((LEGAL, each) for each in ("legal", "Yes", True, None)),
    ],
)
def test_a_right_answer_is_accepted_however_it_is_given(puzzle, answer):
    assert mark(puzzle, answer)


def test_after_the_first_move_of_a_goal_any_move_that_keeps_it_is_right():
    # Only the slide that bumps red's own pawn puts one in Start for the Sorry! card.
    puzzle = made(
        "goal", "red=11,19,home,home yellow=35,50 rules=classic", 5, 1, "sorry", goal="bump"
    )
    assert mark(puzzle, ["5:11-16", "sorry:start-35"]) or mark(
        puzzle, ["5:11-16", "sorry:start-36"]
    )
    for reply, targets in [("1:35-36", [36, 50]), ("1:50-51", [35, 51])]:
        assert all(mark(puzzle, ["5:11-16", reply, f"sorry:start-{to}"]) for to in targets)
    assert "not legal" in mark(puzzle, ["5:11-16", "1:35-36", "sorry:start-35"]).message


def test_a_refutation_names_the_saved_card_that_cannot_be_played():
    position = "red=start,19,home,home yellow=safe2,home,home,home saved=red"
    puzzle = made("goal", position, 1, 4, 7, 8, goal="stop")
    assert (
        "Your 7 cannot stop the win. Your saved Sorry! card does not help, because you have no"
        " pawn in Start." in mark(puzzle, "1:start-4").message
    )
    assert explain(puzzle).hints[1] == "Your first move prepares the way for your Sorry! card."


@pytest.mark.parametrize(
    ("pawns", "move", "verdict", "rule"),
    [
        ("blue= green=", "sorry:start-34", "It is legal.", "takes a partner's place only when no"),
        (
            "blue=9 green=",
            "sorry:start-34",
            "It is not legal.",
            "takes a partner's place only when",
        ),
        ("blue= green=", "11:58x34", "It is not legal.", "may switch with one of the partner's"),
        ("blue= green=", "2:start-5", "It is not legal.", "from Start stops on its start circle."),
    ],
)
def test_a_verdict_states_the_rule_that_decides_it(pawns, move, verdict, rule):
    why = explain(legal(f"red=58 yellow=34 {pawns} rules=family+teams", move)).why
    assert why.startswith(verdict)
    assert rule in why


def test_a_move_in_the_wrong_direction_is_not_asked_as_one_that_overshoots_home():
    flaw = BY_NAME["legal"].flaw
    assert flaw(legal("red=safe1 yellow=", "7:safe1-56")) == "the move may break a second rule"
    assert not flaw(legal("red=safe1 yellow=", "7:safe1-home"))


def test_a_marked_square_has_no_number_that_could_be_taken_for_a_square():
    def asked(move):
        puzzle = legal("red=20,23 yellow=", move)
        return question_in(Scene.of(puzzle.state, lettered=True), puzzle)

    assert "move B to the marked square." in asked("3:20-24")
    assert "B to the first marked square, and then A to the second marked" in asked("7:20-22,23-28")
    assert "B to the marked square, and then A to the marked square." in asked("7:20-25,23-25")


def test_a_slide_that_plays_no_part_is_no_hint_and_no_difficulty():
    puzzle = made("cards", "red=28 yellow=4,safe4 turn=yellow", goal="home")
    assert (explain(puzzle).hints[0], puzzle.difficulty) == (
        "A 7 can be split between two pawns.",
        2,
    )


def test_a_legal_pass_is_told_what_keeps_the_pawns_from_moving():
    assert "is 10 steps from Home" in explain(legal("red=58,home,home,home yellow=", "12:pass")).why


def test_a_chance_is_explained_by_its_cards():
    puzzle = made("best", "red=53,home,home,home yellow=20 rules=classic", 10)
    assert "anything but a 2 (41 of 45 cards), and then you draw a 5" in explain(puzzle).why
    assert "41/45 x 4/45 = 164/2025, or 8.1%" in explain(puzzle).why


def sums_checked(puzzles):
    """Checks the arithmetic of each move's chance, and returns how many sums there were."""
    checked = 0
    for puzzle in puzzles:
        for move, chance in puzzle.chances.items():
            told = explain(puzzle).why if mark(puzzle, move) else mark(puzzle, move).message
            for terms in re.findall(r"That is ([\d/ x+]+) =", told):
                products = (map(Fraction, term.split(" x ")) for term in terms.split(" + "))
                assert sum(map(math.prod, products)) == chance
                checked += 1
    return checked


def test_the_arithmetic_of_a_stored_chance_adds_up_to_the_exact_chance():
    assert sums_checked([BEST, *(each for each in STORED if each.kind == "best")]) >= 2


@pytest.mark.slow
@pytest.mark.parametrize("horizon", [2, 3])
def test_the_arithmetic_of_a_chance_adds_up_to_the_exact_chance(horizon):
    assert sums_checked([BEST, *generate("best", 3, horizon=horizon, seed=1)]) >= 3


@pytest.mark.parametrize("kind", ["moves", "win", "best", "goal", "cards", "legal"])
@pytest.mark.parametrize("source", ["stored", pytest.param("generated", marks=pytest.mark.slow)])
def test_every_puzzle_has_three_hints_and_a_reason_and_its_question_has_no_notation(source, kind):
    if source == "stored":
        pack = [puzzle for puzzle in STORED if puzzle.kind == kind]
    else:
        pack = list(generate(kind, 2 if kind in ("win", "best") else 8, seed=4))
    assert pack
    for puzzle in pack:
        told = explain(puzzle)
        assert len(set(told.hints)) == 3
        for words in (*told.hints, told.why, question(puzzle)):
            assert words[0].isupper()
            assert words.endswith((".", "?"))
            assert not re.search(r"(\d|sorry):\w", words)


def test_a_cards_words_follow_the_rule_set():
    classic, modern = parse_rules("classic"), parse_rules("modern")
    assert card_words(Card.TEN, classic) == "move a pawn forward 10, or move a pawn back 1"
    assert card_words(Card.TWO, classic).endswith(
        "onto its start circle, and either way draw again"
    )
    assert card_words(Card.TWO, modern) == "move a pawn forward 2, which can take it out of Start"
    assert "move a pawn forward 4" in card_words(Card.SORRY, modern)


@pytest.mark.parametrize(
    ("position", "card", "why"),
    [
        (
            "red=5,20,home,home yellow=40",
            3,
            "There are 2 legal moves. You choose which pawn uses the card.",
        ),
        ("red=5,home,home,home yellow=40", 3, "There is 1 legal move."),
        ("red=start yellow=20,40", "sorry", "There are 2 legal moves."),
    ],
)
@pytest.mark.filterwarnings("ignore:.*kept, although")
def test_a_choice_of_pawn_is_mentioned_only_if_there_is_one(position, card, why):
    (puzzle,) = from_positions("moves", [(parse_state(f"{position} rules=classic"), [card])])
    assert explain(puzzle).why == why
