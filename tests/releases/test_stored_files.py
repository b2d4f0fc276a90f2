"""The files of each earlier release open whole. `tools/release_files.py` wrote them."""

import html
import json
import shutil
import sys
from pathlib import Path

import pytest

from sorry_rules import Game
from tests.commands import error_of, json_lines, run
from tests.releases import engine
from tests.releases.readings import of_report, readings_of
from tests.schemas import valid

HERE = Path(__file__).parent
REPORT = HERE / "1.1.0/report.json"
ENGINE = ("--", sys.executable, engine.__file__)
FAULTS = ("short", "error")  # those of the engine in each release's report


def each(*patterns):
    paths = sorted(path for pattern in patterns for path in HERE.glob(f"*.*.*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}-{p.stem}")


def data_of(path):
    return json.loads(path.read_text(encoding="utf-8"))


def lines_of(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def old_readings(path):
    return lines_of(path.parent / "readings" / f"{path.stem}.jsonl")


def assert_read_as_before(readings, path):
    """Today's readings may have more fields than those of the release that wrote the file."""
    for now, before in zip(readings, old_readings(path), strict=True):
        assert {name: now[name] for name in before} == before


@each("record-*.json")
def test_a_record_is_read_as_before_and_loses_nothing_when_saved(path):
    assert_read_as_before(readings_of(path), path)
    old = valid("record", data_of(path))
    written = json.loads(Game.load(path).to_record())
    assert written == old | {"format": 3, "version": len(old["history"])}


def test_the_records_have_every_field_and_entry_of_format_2():
    records = list(map(data_of, HERE.glob("1.1.0/record-*.json")))
    fields = {field for record in records for field, value in record.items() if value}
    assert fields >= {"stack", "version", "deck", "discards", "dealing", "meta"}
    used = {field for record in records for entry in record["history"] for field in entry}
    assert used == {"move", "edit", "skip", "resign", "play_on", "deal", "move_pawn", "drew"}


@each("record-*.json")
def test_replay_shows_every_entry(path):
    (replay,) = json_lines("replay", "--json", path)
    opening, *entries = old_readings(path)[1 : len(data_of(path)["history"]) + 2]
    assert valid("replay", replay)["start"] == opening["state"]
    shown = [(entry["ply"], entry["move"], entry["after"]) for entry in replay["history"]]
    assert shown == [(entry["ply"], entry["move"], entry["state"]) for entry in entries]


@each("record-moves.json", "record-hands.json", "record-hosted.json", "record-any-split.json")
def test_play_resumes_a_record_and_keeps_its_history(path, tmp_path):
    copy, old = Path(shutil.copy(path, tmp_path)), data_of(path)
    players = len(Game.load(path).state.players)
    run("play", *["human"] * players, "--resume", copy, input="1\n" * 7 + "quit\n")
    new = data_of(copy)
    assert new["plies"] > old["plies"]
    new["history"] = new["history"][: len(old["history"])]
    for field in old.keys() - {"format", "version", "plies", "end"}:
        assert new[field] == old[field]


@each("record-manual.json")
def test_play_leaves_a_record_that_it_cannot_deal_for_as_it_is(path, tmp_path):
    copy = Path(shutil.copy(path, tmp_path))
    assert "dealt by its host" in error_of("play", "--resume", copy)
    assert copy.read_bytes() == path.read_bytes()


@each("record-moves.json")
def test_a_record_gives_puzzles_and_a_review(path):
    positions = {reading.get("state") for reading in old_readings(path)}
    (review,) = json_lines("review", "--json", path)
    assert {point["state"] for point in review["turning_points"]} & positions
    pack = json_lines("puzzles", "--kind", "moves", "--from", path, "--format", "jsonl")
    assert {puzzle["state"] for puzzle in pack} & positions


@each("pack.jsonl")
def test_a_pack_is_read_as_before_and_proven_again(path):
    assert_read_as_before(readings_of(path), path)
    old = [valid("puzzle", line) | {"format": 2} for line in lines_of(path)]
    assert json_lines("puzzles", "--from", path, "--format", "jsonl") == old


@each("pack.jsonl")
def test_a_book_counts_every_puzzle_and_has_its_texts(path):
    book = html.unescape(run("book", path).stdout)
    pack = lines_of(path)
    assert f"{len(pack)} puzzles" in book
    for puzzle in pack:
        for field in puzzle.keys() & {"chapter", "title", "note"}:
            assert puzzle[field] in book


@each("log.jsonl", "corpus.jsonl")
def test_a_log_or_a_corpus_is_read_as_before(path):
    for line in lines_of(path):
        valid(path.stem, line)
    assert_read_as_before(readings_of(path), path)
    flag, status = ("--log", 1) if path.stem == "log" else ("--answers", 0)
    (report,) = json_lines("check", "--json", flag, path, status=status)
    assert_read_as_before(of_report(report), path)


@each("report.json")
def test_a_report_is_valid(path):
    assert valid("report", data_of(path))["verdict"] == "deviates"


def test_a_report_says_which_cases_failed():
    command = ("check", "--json", "--only-failed", REPORT, *ENGINE)
    wrong = data_of(REPORT)["wrong_cases"]
    assert json_lines(*command, *FAULTS, status=1)[0]["wrong_cases"] == wrong
    assert json_lines(*command)[0]["correct"] == len(wrong)


def test_a_report_is_a_baseline_although_the_cases_have_changed():
    command = ("check", "--json", "--cases", 100, "--baseline", REPORT, *ENGINE, *FAULTS)
    assert json_lines(*command)[0]["regressions"] == []
    worse = json_lines(*command, "long", status=1)[0]["regressions"]
    assert {case["card"] for case in worse} == {"3"}


@pytest.mark.parametrize("flag", ["--baseline", "--only-failed"])
def test_a_report_that_never_held_its_cases_is_refused_for_that_reason(flag):
    error = error_of("check", flag, HERE / "1.0.0/report.json", *ENGINE)
    assert "does not record its wrong cases: make a new one with check --json" in error
