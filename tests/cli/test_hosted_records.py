from pathlib import Path

import pytest

from sorry_rules import Game, HouseRule, parse_state
from tests.commands import json_lines, run
from tests.game.playing import stacked
from tests.schemas import valid

RECORDS = Path(__file__).parent.parent / "game/records"
HOSTED, MANUAL = RECORDS / "format-2-hosted.json", RECORDS / "format-2-manual-teams.json"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def replayed(*args):
    (replay,) = json_lines("replay", *args, "--json")
    return valid("replay", replay)


def test_replay_tells_every_kind_of_entry():
    replay = replayed(HOSTED)
    words = [entry["words"] for entry in replay["history"]]
    assert (len(words), replay["winners"]) == (11, ["red"])
    assert words[0] == "Red loses the turn."
    assert words[2] == "Bonus move: Blue moves from 20 to 26 and bumps yellow's pawn on 26."
    assert words[3] == "Green resigns."
    assert words[9] == "The others play on without red."
    shown = run("replay", HOSTED, "--boards").stdout
    assert all(each in shown for each in words)


def test_replay_tells_the_cards_that_were_dealt_and_a_win_by_resignation():
    words = [entry["words"] for entry in replayed(MANUAL)["history"]]
    assert (words[0], words[6]) == ("Red is dealt a 1.", "Green is dealt Sorry!")
    assert words[-1] == "Green resigns. Red wins with yellow."


def test_replay_says_what_a_house_rule_made_of_a_move():
    again = HouseRule("again", after=lambda before, move, state: state.replace(turn=move.player))
    game = Game.from_state(parse_state("red=20 yellow="), stack=[3], house_rules=[again])
    game.play("3:20-23").save("game.json")
    (entry,) = replayed("game.json")["history"]
    assert entry["words"].endswith(f"A house rule then sets the position to {entry['after']}")
    assert "house rule" not in run("replay", HOSTED).stdout


def test_replay_calls_a_later_place_a_finish():
    game = stacked("red=safe5,home,home,home blue=20 yellow=40", 1).play("1:safe5-home")
    game.play_on().resign("blue").save("game.json")
    assert replayed("game.json")["history"][-1]["words"] == "Blue resigns. Yellow finishes."


WON = stacked("red=safe5,home,home,home blue=safe5,home,home,home yellow=26", 1, 1).play(
    "1:safe5-home"
)


@pytest.mark.parametrize(
    ("game", "result"),
    [
        (WON.undo(), "Red to move. Drawn card: 1"),
        (WON, "Red won. Last move: red 1:safe5-home"),
        (WON.play_on(), "Red won. The places: red. Blue to move. Drawn card: 1"),
        (
            WON.play_on().play("1:safe5-home"),
            "Red won. The places: red, blue and yellow. Last move: blue 1:safe5-home",
        ),
        (WON.play_on().resign("blue"), "Red won. The places: red, yellow and blue"),
        (WON.undo().resign("red").resign("blue"), "Yellow won: the others resigned"),
    ],
)
def test_the_last_board_has_one_caption_which_is_the_games_result(game, result):
    game.save("game.json")
    caption = run("replay", "game.json").stdout.partition("s5 Safety\n")[2]
    assert " ".join(caption.splitlines()) == f"{result}. Rules: family"


def test_replay_can_stop_before_the_end():
    replay = replayed(HOSTED, "--ply", 1)
    assert (len(replay["history"]), replay["winners"]) == (5, [])


@pytest.mark.parametrize("path", [HOSTED, MANUAL], ids=lambda path: path.stem)
def test_review_looks_at_the_moves_alone(path):
    (review,) = json_lines("review", path, "--json")
    moves = set(map(str, Game.load(path).history))
    assert {each["move"] for each in valid("review", review)["turning_points"]} == moves


def test_a_hosted_game_is_resumed_with_its_history_and_its_meta():
    game = stacked("red=20 blue=30 yellow=safe1,home,home,home", 4).skip().resign("blue")
    game.with_meta({"room": 7}).save("game.json")
    run("play", "red=random", "yellow=random", "--resume", "game.json")
    ended = Game.load("game.json")
    assert (ended.is_over, ended.meta, ended.places[-1]) == (True, {"room": 7}, ("blue",))
    assert ended.timeline()[2].with_meta({}) == game


def test_a_game_that_ended_by_resignation_is_not_played_again():
    game = Game.new(2, seed=1).resign("red")
    game.save("game.json")
    assert "Yellow won: the others resigned." in run("play", "--resume", "game.json").stdout
    assert Game.load("game.json") == game


def test_a_winner_who_went_home_is_not_said_to_have_won_by_resignations():
    Game.load(HOSTED).save("game.json")
    shown = run("play", "--resume", "game.json").stdout
    assert "Red won. The places: red, yellow, blue and green." in shown


def test_a_game_that_is_dealt_by_hand_cannot_be_resumed_and_is_kept():
    game = Game.new(2, dealing="manual")
    game.save("game.json")
    assert "dealt by its host" in run("play", "--resume", "game.json", status=2).stderr
    assert Game.load("game.json") == game
