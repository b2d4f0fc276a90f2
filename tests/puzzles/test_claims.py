"""Every sentence of a puzzle is true of the board that is on show with it."""

import json
import re

import attrs
import pytest

from sorry_rules import apply, legal_moves, parse_move, parse_rules
from sorry_rules.puzzles import generate, puzzles_to_app
from sorry_rules.puzzles.explaining.scene import Scene, sentence
from tests.puzzles.claims import Board, check, route, sentences
from tests.puzzles.examples import ALL, STORED

ASKED = ["moves", "legal", "cards"]
SEARCHED = ["goal", "win", "best"]
RULE_SETS = [
    "classic",
    "family",
    "modern",
    "family+teams",
    "classic+overshoot+slides:all+must-switch",
    "classic+card-6:6/split/start+card-9:9/back2/switch+card-7:none",
    "modern+teams+partners-block+own-blocks-slide+start:circle+safety:closed+bump-first",
]


def after(board, frame):
    state = apply(board.state, parse_move(board.state, frame["move"]))
    return attrs.evolve(board, places=frame["places"], state=state, cards=board.cards[1:])


def check_frame(board, frame):
    """Checks that the words of a move count the squares that its pawns are seen to cross."""
    for letter, count in re.findall(r"\b([A-R]) goes (?:forward |back )?(\d+)", frame["words"]):
        hop = next(hop for hop in frame["hops"] if hop["pawn"] == board.number(letter))
        assert len(hop["path"]) == int(count)
    to_start = {hop["pawn"] for hop in frame["hops"] if hop["path"][-1].endswith("start")}
    bumped = re.findall(r"bumps (?:\w+'s )?([A-R])\b", frame["words"])
    assert to_start == set(map(board.number, bumped))


def check_line(text, board, line):
    """Checks the message of a line of moves. Its facts are about the board where the line ends."""
    boards = [board]
    for frame in line:
        check_frame(boards[-1], frame)
        boards.append(after(boards[-1], frame))
    words = [frame["words"] for frame in line]
    own_turns = [at for at in boards[:-1] if at.state.turn in board.side]
    for each in sentences(text):
        is_of_a_turn = "cannot stop the win." in text and each.startswith("Your ")
        check(each, own_turns[-1] if is_of_a_turn else boards[-1], words)


def check_taps(board, steps, used=0):
    """Checks the refusal of every tap that is not a move, before and during a split."""
    options = [option for option in steps["options"] if "from" in option]
    places = {place for pawn in board.data["pawns"] for place in route(pawn["color"])}
    for number, said in enumerate(steps["refusals"]):
        legal = {
            to for each in options if each["from"] == board.places[number] for to in each["to"]
        }
        special = {at: each["message"] for each in said.get("special", []) for at in each["places"]}
        for place in [None] if "stuck" in said else places - legal:
            message = said.get("stuck") or special.get(place, said["usual"])
            check(message, attrs.evolve(board, tap=(number, place, used)))
            assert not re.search(r"safe\d|\b(on|to|at) \d+[,:]|Try|order", message)
    check(steps.get("no_pass", "").replace("A Sorry! card that is not", "Try"), board)
    for option in (option for option in options if "then" in option):
        now = list(board.places)
        for hop in option["hops"]:
            now[hop["pawn"]] = hop["path"][-1]
        count = len(option["hops"][0]["path"])
        check_taps(attrs.evolve(board, places=now), option["then"], used + count)


def check_turn(board, turn, later_moves):
    assert turn["places"] == board.places
    right = [
        each["line"][0]["words"] for each in turn["choices"] if each["correct"] and each["line"]
    ]
    for hint in turn["hints"]:
        if hint.startswith("After the best move"):
            (best,) = (each for each in turn["choices"] if each["correct"])
            check(hint, after(board, best["line"][0]))
        else:
            check(hint, board, [*right, *later_moves])
    if turn.get("steps"):
        check_taps(board, turn["steps"])
    for choice in turn["choices"]:
        if board.puzzle.kind == "legal":
            check(choice["message"], board, later_moves)
            check(choice["label"] if choice["label"].endswith(".") else "", board)
        else:
            check_line(choice["message"], board, choice["line"])
        if choice["next"] is not None:
            then = board
            for frame in choice["line"] if "card" in turn else ():
                then = after(then, frame)
            moves = later_moves if board.puzzle.kind == "legal" else ()
            check_turn(then, board.data["turns"][choice["next"]], moves)


def check_why(board):
    """Checks the answer key, which follows the best move and then refutes a tempting one."""
    data, choices = board.data, board.data["turns"][0]["choices"]
    why, _, instead = data["why"].partition(" Suppose instead that ")
    if instead:
        tried, _, cause = instead.partition(". ")
        assert (sentence(tried), cause) in [(c["label"], c["message"]) for c in choices]
    if board.puzzle.kind in SEARCHED:
        (best,) = (choice for choice in choices if choice["correct"])
        labels = [choice["label"] for choice in choices if board.puzzle.kind == "best"]
        check(why, after(board, best["line"][0]), [*data["main_line"], *labels])
    else:
        check(why, board, legal_words(board.puzzle))


def legal_words(puzzle):
    scene = Scene.of(puzzle.state, lettered=True)
    moves = [*legal_moves(puzzle.state, puzzle.cards[0]), *[puzzle.move] * (not puzzle.rule)]
    return [sentence(scene.tell(move)) for move in filter(None, moves)]


def check_puzzle(puzzle):
    data = json.loads(puzzles_to_app([puzzle]))
    board = Board(puzzle, data, data["turns"][0]["places"], puzzle.state, puzzle.cards)
    later_moves = legal_words(puzzle) if puzzle.kind == "legal" else data["main_line"]
    check_turn(board, data["turns"][0], later_moves)
    check_why(board)
    check(" ".join(re.findall(r"The deck has f.*?\.", data["question"])), board)


@pytest.mark.parametrize("puzzle", [*ALL, *STORED], ids=lambda puzzle: puzzle.id)
def test_every_sentence_of_a_stored_puzzle_is_true(puzzle):
    check_puzzle(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*ASKED, *SEARCHED])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_sentence_of_a_fresh_puzzle_is_true(kind, rules):
    count = {"moves": 20, "legal": 60, "cards": 20, "goal": 6}.get(kind, 2)
    if kind in SEARCHED and parse_rules(rules).teams:
        count = 1  # these take long to find
    for puzzle in generate(kind, count, rules=rules, seed=28):
        check_puzzle(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "count", "options"),
    [
        ("moves", 12, {"themes": ["split"], "seed": 3}),
        ("moves", 6, {"themes": ["split"], "seed": 1, "rules": "classic+any-split"}),
        ("goal", 3, {"depth": 3, "seed": 17}),
        ("goal", 4, {"players": 3, "seed": 1}),
        ("best", 2, {"horizon": 4, "seed": 1}),
    ],
)
def test_every_sentence_of_a_longer_puzzle_is_true(kind, count, options):
    for puzzle in generate(kind, count, **options):
        check_puzzle(puzzle)
