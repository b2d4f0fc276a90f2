"""`moves --format xlsx`."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.commands import COMMAND, error_of, json_lines, run

POSITION = "red=13 yellow=18"
NOTES = ["=1+1", "#N/A", "007", "1E5", "'quoted", " two\nlines ", "\u0141\U0001f600", "x" * 32_767]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lines_with(*notes):
    return "\n".join(json.dumps({"state": POSITION, "card": 3, "note": note}) for note in notes)


def write(*notes):
    run("moves", "--file", "-", "-o", "out.xlsx", input=lines_with(*notes))


def test_every_cell_is_text_with_no_apostrophe():
    write(*NOTES, "\x1b\ud800\uffff")
    header, *rows = load_workbook("out.xlsx").active.rows
    assert [cell.value for cell in header][:6] == [
        "state",
        "card",
        "move",
        "words",
        "after",
        "note",
    ]
    assert [row[5].value for row in rows] == [*NOTES, r"\x1b\ud800\uffff"]
    assert {(row[1].value, row[2].value) for row in rows} == {("3", "3:13-16")}
    assert {(c.data_type, c.number_format) for row in rows for c in row[:6]} == {("s", "@")}


def test_the_workbook_reads_back():
    write("=1+1", "007", "_x000D_x0041_")
    again = json_lines("moves", "--file", "out.xlsx", "--json")
    assert [line["note"] for line in again] == ["=1+1", "007", "_x000D_x0041_"]
    assert all(line["moves"][0]["move"] == line["move"] == "3:13-16" for line in again)


def test_rows_that_do_not_fit_a_sheet_continue_on_the_next(monkeypatch):
    monkeypatch.setattr("sorry_rules.cli.workbook.MAX_ROWS", 3)
    write(*"abcde")
    notes = [[row[5] for row in sheet.values] for sheet in load_workbook("out.xlsx")]
    assert notes == [["note", "a", "b"], ["note", "c", "d"], ["note", "e"]]


@pytest.mark.parametrize("note", ["x" * 32_768, "\U0001f600" * 16_384], ids=["letters", "emoji"])
def test_a_cell_is_never_cut_short(note):
    args = ["moves", "--file", "-", "-o", "out.xlsx"]
    assert "32,767 characters" in error_of(*args, input=lines_with("a", note), in_child=True)
    assert list(Path().iterdir()) == []


def test_a_workbook_goes_to_a_pipe():
    piped = subprocess.check_output([*COMMAND, "moves", POSITION, "3", "--format", "xlsx"])
    assert load_workbook(io.BytesIO(piped)).active["C2"].value == "3:13-16"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_a_workbook_never_goes_to_a_terminal():
    ours, theirs = os.openpty()
    command = [*COMMAND, "moves", POSITION, "--format", "xlsx"]
    done = subprocess.run(command, stdout=theirs, stderr=subprocess.PIPE, timeout=60, check=False)
    os.write(theirs, b"end")
    assert os.read(ours, 100) == b"end"
    assert (done.returncode, b"a terminal cannot show" in done.stderr) == (2, True)
    os.close(ours)
    os.close(theirs)


def test_a_missing_extra_is_reported_before_any_row(monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.delitem(sys.modules, "sorry_rules.cli.workbook", raising=False)
    error = error_of("moves", "--file", "-", "-o", "out.xlsx", input=f"red=99 blue=\n{POSITION}")
    assert "sorry-rules[xlsx]" in error
    assert list(Path().iterdir()) == []
