import os
import re
import signal
import subprocess
import sys

import pytest

from sorry_rules import Game, parse_state, render
from sorry_rules.notation.shell import command_line
from tests.commands import COMMAND, error_of, json_lines, run
from tests.game.playing import stacked
from tests.schemas import valid

POSITION = "red=20,30 yellow=start"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stacked(POSITION, 5, 3, 8, 12).save("game.json")


def history(path="game.json"):
    return [str(move) for move in Game.load(path).history]


def test_show_draws_text_svg_or_json():
    state = parse_state(POSITION)
    assert run("show", POSITION).stdout == render.text(state) + "\n"
    picture = run("show", POSITION, "--svg", "--numbers", "--move", "5:20-25").stdout
    assert picture == render.svg(state, move="5:20-25", numbers=True) + "\n"
    assert valid("state", json_lines("show", POSITION, "--json")[0])["turn"] == "red"


@pytest.mark.skipif(sys.platform == "win32", reason="colour needs a real console on Windows")
def test_no_color_is_honoured():
    terminal = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert "\x1b[" in run("show", POSITION, env=terminal).stdout
    assert "\x1b[" not in run("show", POSITION, env=terminal | {"NO_COLOR": "1"}).stdout


def test_bots_play_a_whole_game_that_replays():
    args = ["play", "random", "green=greedy", "--seed", 1, "--first", "random"]
    assert "Points: red" in run(*args, "--save", "bots.json").stdout
    (replay,) = json_lines("replay", "bots.json", "--json")
    assert valid("replay", replay)["winners"]
    assert [entry["move"] for entry in replay["history"]] == history("bots.json")
    run(*args, "--save", "again.json")
    assert history("again.json") == history("bots.json")


def test_a_person_picks_by_number_or_notation_and_mistakes_cost_nothing():
    answers = "9\n\n\x1b[2J\n5:20-26\n5:\nundo\nsave no/folder/x\n\0\nboard\n2\n8:20-28\nquit\n"
    shown = run("play", "--resume", "game.json", input=answers).stdout
    assert "2. 5:30-35  Red moves from 30 to 35." in shown
    assert "From 20, a 5 takes a pawn to 25, not to 26." in shown
    assert "\x1b" not in shown
    assert history()[:3] == ["5:30-35", "3:pass", "8:20-28"]


def test_a_hint_gives_each_moves_menu_number():
    shown = run("play", "--resume", "game.json", input="hint\n").stdout
    hinted = re.findall(r"Hint: (\d) is (\S+), with about [\d.]+%", shown)
    assert sorted(hinted) == [("1", "5:20-25"), ("2", "5:30-35")]


def test_review_shows_a_costly_move_on_its_board_in_words():
    stacked("red=4,30 yellow=start", 4).play("4:30-26").save("game.json")
    shown = run("review", "game.json").stdout.partition("Ply 1, with a 4:")[2]
    assert "  0   1>  2-  3-[R]o" in shown
    assert re.search(r"Played \(.*%\): Red moves back from 30 to 26", shown)
    assert re.search(r"Better \(.*%\): Red moves back from 4 to 0", shown)


def test_undo_takes_back_the_bots_replies_too():
    run("play", "--resume", "game.json", input="2\nundo\n1\n")
    assert history() == ["5:20-25", "3:pass"]


def test_a_game_with_no_file_is_saved_under_a_new_name_when_the_input_ends():
    for number in (1, 2):
        done = run("play", "--position", POSITION, "--seed", 1, input="1\n")
        words = ["play", "red=human", "yellow=greedy", "--resume", f"sorry-game-{number}.json"]
        assert command_line(words) in done.stderr
        assert history(f"sorry-game-{number}.json")


def test_save_never_writes_over_another_game():
    shown = run("play", input="save game.json\nsave my game.json\n1\n").stdout
    assert "game.json exists" in shown
    assert history("my game.json")
    assert "--resume" in error_of("play", "--save", "game.json")
    assert history() == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_saves_the_game():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", "human", "human"], text=True, **pipes) as child:
        print("1", file=child.stdin, flush=True)
        next(line for line in child.stdout if "> [" in line)
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 130
        assert "Traceback" not in child.stderr.read()
    assert len(history("sorry-game-1.json")) == 1


def test_replay_shows_moves_and_edits_up_to_a_ply():
    game = Game.load("game.json").play("5:20-25")
    game.with_state(game.state.replace(turn="red")).play("3:25-28").save("game.json")
    shown = run("replay", "game.json", "--ply", 1, "--boards").stdout
    assert "Red moves from 20 to 25." in shown
    assert "The host sets the position" in shown
    assert "25-28" not in shown


def test_replay_answers_no_to_an_illegal_move():
    text = Game.load("game.json").play("5:20-25").to_record().replace("20-25", "20-26")
    assert "at ply 1" in run("replay", "-", input=text, status=1).stderr


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["play", "wizard"], "no player 'wizard'"),
        (["play", "red=human", "red=human"], "twice"),
        (["play", *["human"] * 5], "2 to 4 players"),
        (["play", "--resume", "game.json", "green=human"], "do not fit"),
        (["play", "--resume", "game.json", "--seed", "1"], "cannot go with"),
        (["play", "--save", "no/folder/game.json"], "no/folder/game.json: No such"),
        (["replay", "missing.json"], "missing.json: No such"),
        (["replay", "game.json", "--ply", "9"], "has 0 moves"),
        (["show", POSITION, "--move", "5:20-25"], "needs --svg"),
    ],
)
def test_bad_usage_gets_one_line(args, words):
    assert words in error_of(*args)


def test_under_any_split_a_person_builds_the_split_a_part_at_a_time():
    state = parse_state("red=5,20,35 yellow=start rules=classic+any-split")
    Game.from_state(state, stack=[7], seed=1).save("split.json")
    answers = ["4", "back", "4", "6", "back", "1", "x", "20-22", "1", "quit"]
    shown = run("play", "--resume", "split.json", input="\n".join(answers)).stdout
    assert "  4. Split the 7, one part at a time." in shown
    assert "red from 5 to [1] 6  [2] 7  [3] 8  [4] 9  [5] 10  [6] 11" in shown
    assert "So far: 5-6, 20-22. Next part:\n  red from 35 to [1] 39~*\n" in shown
    assert "'x' is not a choice" in shown
    assert history("split.json")[0] == "7:5-6,20-22,35-39"
