"""`.xlsx` workbooks, for `moves --file` and `puzzles --from`."""

import datetime
import json
import re
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from sorry_rules import parse_state, read_positions
from tests.commands import ROOT, error_of, json_lines, run

ONE = "red=13 yellow=18"
STATE = str(parse_state(ONE))
MOVES = ["moves", "--json", "--file", "book.xlsx"]
PLAIN = [["State", "Card"], [ONE, 3]]
FILES = ROOT / "tests/notation/files"
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")
    return book


def rewrite(old, new):
    """Change the first sheet's XML, or with None remove it."""
    with zipfile.ZipFile("book.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    xml = parts.pop(SHEET).replace(b"<v></v>", b"<v/>").replace(b" />", b"/>")
    assert old in xml
    parts |= {} if new is None else {SHEET: xml.replace(old, new)}
    with zipfile.ZipFile("book.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def test_typed_cells_under_a_title_and_between_empty_rows():
    header = [None, "Red", "Yellow", "Card", "Day", "Id", "Mark", "Done"]
    row = [None, 13, 18.0, 3, datetime.date(2026, 1, 5), 7, 0.07, True, "more"]
    book = save(Class=[["Key: red = you"], [], header, [], row])
    book.active["F5"].number_format, book.active["G5"].number_format = "000", "0%"
    book.save("book.xlsx")
    (line,) = json_lines(*MOVES)
    names = ["state", "card", "Day", "Id", "Mark", "Done", "column 9"]
    assert [*map(line.get, names)] == [STATE, "3", "2026-01-05", "007", "7%", "TRUE", "more"]


def test_a_sheet_with_no_header_on_standard_input():
    save(Class=[[ONE, 3]])
    with Path("book.xlsx").open("rb") as file:
        (line,) = json_lines(*MOVES[:-1], "-", stdin=file)
    assert (line["state"], line["card"]) == (STATE, "3")


def test_every_visible_sheet_with_positions_is_read():
    save(
        About=[["Read me"]], A=PLAIN, Hidden=PLAIN, B=[["card", "state"], [4, ONE], [6, ONE]], C=[]
    )
    done = run(*MOVES, status=2)
    lines = map(json.loads, done.stdout.splitlines())
    assert [(line["sheet"], line["card"]) for line in lines] == [("A", "3"), ("B", "4")]
    about, hidden, error = done.stderr.splitlines()
    assert about.startswith("note: the sheet 'About' was left out")
    assert hidden == "note: the sheet 'Hidden' was left out: it is hidden"
    assert error.startswith("error: row 3 of 'B': no card '6'")


def test_a_formula_gives_its_stored_result():
    save(Class=[PLAIN[0], [ONE, "=1+2"]])
    rewrite(b"<v/>", b"<v>3</v>")
    assert [line["card"] for line in json_lines(*MOVES)] == ["3"]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ([ONE, "=1+2"], "formula with no result"),
        (["=C2"], "formula with no result"),
        (["#REF!"], "holds the error #REF!"),
        ([ONE, datetime.date(2026, 3, 1)], "is the date or time 2026-03-01"),
        ([ONE, 3.5], "no card '3.5'"),
    ],
)
def test_a_spoilt_cell_is_never_taken_for_an_empty_one(row, words):
    save(Class=[PLAIN[0], row])
    assert words in error_of(*MOVES)


def test_a_formula_that_libreoffice_calculated_may_give_square_0():
    (row,) = read_positions(FILES / "libreoffice.xlsx")
    assert (row.state, row.card) == (parse_state("red=0,13 yellow=18"), "3")
    assert row.data == {"Id": "007", "Mark": "85%", "Note": "one\ntwo", "Empty": ""}


def test_a_literal_percent_sign_and_a_line_break_are_copied_as_they_look():
    (row,) = read_positions(FILES / "cells.xlsx")
    assert row.data == {"score": "85", "note": "one\ntwo"}


def test_empty_columns_are_left_out():
    assert list(next(read_positions(FILES / "stray-cell.xlsx")).data) == ["id", "column 16384"]


def test_a_wrong_stored_size_loses_no_row():
    save(Class=PLAIN)
    rewrite(b'ref="A1:B2"', b'ref="A1:A1"')
    assert [line["card"] for line in json_lines(*MOVES)] == ["3"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"</sheetData>", b"<", "damaged"),
        (b"", None, "damaged"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY a "a">]><worksheet', "damaged"),
        (b"</sheetData>", b" " * 2**25 + b"</sheetData>", "limit is 32 MB"),
        pytest.param(
            b'<row r="2"',
            b'<row r="999999999999"',
            "limit is 5,000,000 cells",
            marks=pytest.mark.slow,
        ),
    ],
    ids=["cut", "missing sheet", "entities", "unpacked size", "far row"],
)
def test_a_damaged_or_oversized_workbook_is_refused(old, new, words):
    save(A=PLAIN, B=PLAIN)
    rewrite(old, new)
    assert words in error_of(*MOVES)


def test_other_files_are_told_apart():
    with zipfile.ZipFile("book.xlsx", "w") as archive:
        archive.writestr("content.xml", "")
    assert "not an .xlsx workbook" in error_of(*MOVES)
    Path("book.xlsx").write_bytes(b"\xd0\xcf\x11\xe0")
    assert "an .xls workbook" in error_of(*MOVES)
    Path("book.xlsx").write_bytes(b"PK\x03\x04" + bytes(2**24))
    assert "limit is 16 MB" in error_of(*MOVES)


def test_the_missing_extra_is_named(monkeypatch):
    save(Class=PLAIN)
    for name in [
        name for name in sys.modules if re.match(r"openpyxl|sorry.*(xlsx|workbooks)", name)
    ]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "sorry-rules[xlsx]" in error_of(*MOVES)


def test_puzzles_come_of_a_workbook():
    save(
        Class=[
            ["State", "Cards", "Horizon", "Title"],
            ["red=56,home,home,home yellow=20", 10, 3, 1],
        ]
    )
    (puzzle,) = json_lines("puzzles", "--kind", "best", "--json", "--from", "book.xlsx")
    assert (puzzle["cards"], puzzle["horizon"], puzzle["title"]) == (["10"], 3, "1")


def test_a_cell_that_is_merged_downward_counts_in_each_of_its_rows():
    rows = [["State", "Card", "Group"], [ONE, 3, "A"], [None, 5], [], [ONE, 8], [ONE, 12]]
    book = save(Sheet=[["Our club"], *rows])
    for cells in ("A1:C1", "A3:A4", "C3:C6"):
        book["Sheet"].merge_cells(cells)
    book.save("book.xlsx")
    lines = [(line["state"], line["card"], line["Group"]) for line in json_lines(*MOVES)]
    assert lines == [(STATE, "3", "A"), (STATE, "5", "A"), (STATE, "8", "A"), (STATE, "12", "")]


def test_a_colour_that_is_merged_sideways_heads_a_column_for_each_pawn():
    book = save(Sheet=[["Card", "Red", None, "Yellow"], [11, 13, 21, 18, 40, 50, "mine"]])
    for cells in ("B1:C1", "D1:F1"):
        book["Sheet"].merge_cells(cells)
    book.save("book.xlsx")
    (line,) = json_lines(*MOVES)
    assert line["state"] == str(parse_state("red=13,21 yellow=18,40,50"))
    assert line["column 7"] == "mine"


@pytest.mark.parametrize(
    ("kind", "column", "value"),
    [
        ("win", "cards", datetime.date(2012, 10, 3)),  # what a spreadsheet makes of 10-3-12
        ("legal", "move", datetime.date(2026, 3, 6)),
        ("best", "horizon", datetime.date(1900, 1, 2)),
    ],
)
def test_a_puzzles_cell_that_became_a_date_is_named(kind, column, value):
    save(Sheet=[["State", "Kind", column], [ONE, kind, value]])
    done = run("puzzles", "--from", "book.xlsx", status=2)
    assert f"row 2: the cell under '{column}' is the date or time {value}" in done.stderr


def test_a_move_keeps_its_meaning_when_our_csv_is_saved_as_a_workbook():
    save(Sheet=[["State", "Card", "Move"], [ONE, 3, "'3:13-16"], [ONE, 5, "'13-18"]])
    puzzles = json_lines("puzzles", "--kind", "legal", "--from", "book.xlsx", "--json")
    assert [puzzle["move"] for puzzle in puzzles] == ["3:13-16", "5:13-18"]


def test_a_teachers_workbook_becomes_chapters_and_nothing_is_dropped_in_silence():
    save(
        Easy=[["State", "Card", "Kind", "Titel", "Pupil"], [ONE, 3, "moves", "Slide", "Zoe"]],
        Hard=[
            ["State", "Card", "Kind", "Move", "Chapter"],
            ["red=17 yellow=safe1,44", 11, "legal", "17x44"],
            [ONE, 3, "legal", "13 to 17"],
            [ONE, 4, "moves", None, "Extra"],
            ["red=61 yellow=18", 4, "moves"],
        ],
    )
    done = run("puzzles", "--from", "book.xlsx", "--json", status=2)
    puzzles = [json.loads(line) for line in done.stdout.splitlines()]
    assert [puzzle["chapter"] for puzzle in puzzles] == ["Easy", "Hard", "Hard", "Extra"]
    assert [puzzle["move"] for puzzle in puzzles[1:3]] == ["11:17x44", "3:13-17"]
    assert [line for line in done.stderr.splitlines() if line.startswith("note")] == [
        "note: the column 'Titel' is not used",
        "note: the column 'Pupil' is not used",
    ]
    assert done.stderr.endswith("4 puzzles from 4 positions, and 1 row with an error\n")
    assert "this is not a pack of puzzles" in error_of("book", "book.xlsx")
