"""`puzzles --from`, with the user's own rows, packs and games."""

import csv
import json
from pathlib import Path

import attrs
import pytest

from sorry_rules import Game
from sorry_rules.puzzles import puzzles_to_app, puzzles_to_jsonl
from tests.commands import ROOT, json_lines, run
from tests.game.playing import played
from tests.puzzles.examples import ALL, made

LABELS = {"chapter": "=1+1", "title": "12/3", "note": "caf\xe9, <b>"}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("between", ["again.jsonl", "again.csv"])
def test_a_mixed_pack_comes_back_whole(between):
    shallow = made("win", "red=58,home,home,home yellow=20", 10, depth=1)
    pack = [attrs.evolve(puzzle, difficulty=4, **LABELS) for puzzle in [*ALL, shallow]]
    Path("pack.jsonl").write_text(puzzles_to_jsonl(pack), encoding="ascii")
    run("puzzles", "--from", "pack.jsonl", "-o", between)
    assert json_lines("puzzles", "--from", between, "--json") == [p.to_json() for p in pack]


@pytest.mark.parametrize("format", ["text", "csv", "html", "app"])
def test_every_format_has_every_kind_and_keeps_the_labels(format):
    pack = [
        attrs.evolve(p, chapter="Early", title=f"No. {n}!", note="Look twice")
        for n, p in enumerate(ALL)
    ]
    written = run("puzzles", "--from", "-", "--format", format, input=puzzles_to_jsonl(pack)).stdout
    assert all(f"No. {number}!" in written for number in range(len(ALL)))
    assert "Early" in written
    assert "Look twice" in written


def test_a_pack_of_format_1_keeps_its_ids_and_difficulties():
    path = ROOT / "tests/puzzles/files/format-1.jsonl"
    stored = [json.loads(line) for line in path.read_text(encoding="ascii").splitlines()]
    assert json_lines("puzzles", "--from", path, "--json") == [{"format": 2} | p for p in stored]


@pytest.mark.parametrize(
    ("kind", "row", "cause"),
    [
        ("win", {"state": "red=5,20 yellow="}, "too many pawns are out to win in 2 moves"),
        (
            "win",
            {"state": "red=57,home,home,home yellow=20", "cards": "10 3 5"},
            "no first move forces the win",
        ),
        ("win", {"state": "red=57,home,home,home yellow=20", "cards": "3 3 8"}, "leaves no choice"),
        (
            "win",
            {"state": "red=57,home,home,home yellow=20", "cards": "10 3 12 1"},
            "not need the last card",
        ),
        (
            "win",
            {"state": "red=57,home,home,home yellow=20", "cards": "10 3 3 3 3 3"},
            "does not hold a 3",
        ),
        (
            "goal",
            {"state": "red=5,20 yellow=40", "cards": "3 1 sorry", "goal": "bump"},
            "more than one first move",
        ),
        ("goal", {"state": "red=5,20 yellow=", "goal": "home"}, "no cards that were tried"),
        ("best", {"state": "red=5,20 yellow=", "card": 3}, "no move has a chance"),
        ("best", {"state": "red=58,home,home,home yellow=", "card": 10}, "a move wins at once"),
        ("cards", {"state": "red=5 yellow=", "goal": "stop"}, "no goal stop"),
        ("cards", {"state": "red=5 yellow=", "goal": "bump"}, "no card would bump"),
    ],
)
def test_a_row_that_gives_no_puzzle_is_told_why(kind, row, cause):
    done = run("puzzles", "--kind", kind, "--from", "-", input=json.dumps(row), status=1)
    assert done.stderr.startswith("row 1: no puzzle: ")
    assert cause in done.stderr


def test_a_search_that_is_cut_short_says_so_with_its_limit(monkeypatch):
    monkeypatch.setattr("sorry_rules.puzzles.generating.own_positions.MAX_POSITIONS", 1000)
    sheet = 'state,card\n"red=57,home,home,home yellow=20,30,40,50",10'
    done = run("puzzles", "--kind", "best", "--horizon", 5, "--from", "-", input=sheet, status=1)
    assert "cut short at its limit of 1,000 positions" in done.stderr


def test_a_position_that_a_filter_would_drop_is_kept_with_a_warning():
    row = {"state": "red=49,home,home,home yellow=31,home,home,home rules=classic", "card": 11}
    done = run("puzzles", "--kind", "best", "--from", "-", "--json", input=json.dumps(row))
    assert json.loads(done.stdout)["solution"] == ["11:49-0"]
    assert done.stderr.startswith("warning: row 1: ")
    assert "prefers 11:49x31" in done.stderr


def test_a_row_can_ask_whether_its_own_move_is_legal():
    sheet = 'state,move,title\n"red=20,25 yellow=",5:20-25,Blocked'
    done = run("puzzles", "--kind", "legal", "--from", "-", "--format", "csv", input=sheet)
    (row,) = csv.DictReader(done.stdout.splitlines())
    assert (row["rule"], row["title"]) == ("own-square", "Blocked")


def test_a_row_that_contradicts_itself_or_is_of_the_format_app_is_an_error():
    row = json.dumps({"state": "red=10 yellow=", "kind": "legal", "card": 5, "move": "3:10-13"})
    errors = run(
        "puzzles", "--from", "-", input=f"{row}\n{puzzles_to_app(ALL[:1])}", status=2
    ).stderr
    assert "row 1: its move 3:10-13 does not play its card" in errors
    assert "row 2: it is in the format app" in errors


def test_an_encoding_can_be_named():
    Path("in.csv").write_bytes("state,card,title\nred=5 yellow=,3,\u042f".encode("cp1251"))
    (line,) = json_lines(
        "puzzles", "--kind", "moves", "--from", "in.csv", "--encoding", "cp1251", "--json"
    )
    assert line["title"] == "\u042f"


def test_a_row_with_no_kind_needs_one():
    assert "needs a kind" in run("puzzles", "--from", "-", input="red=5 yellow=", status=2).stderr


def test_a_saved_game_gives_goal_puzzles_of_its_own_positions_and_cards():
    game = played(Game.new(2, seed=1), 70)
    game.save("game.json")
    lines = json_lines("puzzles", "--from", "game.json", "--count", 3, "--json")
    turns = {(str(each.state), *map(str, each.cards)) for each in game.timeline()}
    assert [line["kind"] for line in lines] == ["goal"] * 3
    assert all((line["state"], line["cards"][0]) in turns for line in lines)
