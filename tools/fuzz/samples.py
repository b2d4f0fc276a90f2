"""The values that the fuzzed parsers work with, and that their seeds are made from."""

import datetime
import io
import zipfile

from openpyxl import Workbook

import sorry_rules as sr
from sorry_rules.conformance import check_function
from sorry_rules.conformance.adapter.referee import outcomes_json
from sorry_rules.puzzles import load_puzzles
from tests.commands import ROOT

TEXT = "red=21,26,safe3 blue=24 yellow=40,home green=3 turn=red saved=red rules=family+teams"
STATE = sr.parse_state(TEXT)
MOVES = [sr.legal_moves(STATE, card)[index] for card in (7, 11, "sorry") for index in (0, -1)]

# With eight pawns out, a 7 can have seven steps.
CROWDED = sr.parse_state(
    "red=6,11,21,26 blue=12 yellow=36,41,51,56 green=3 rules=classic+teams+any-split"
)

_PACK = load_puzzles(ROOT / "examples/puzzles/pack.jsonl")
PUZZLES = list({each.kind: each for each in _PACK}.values())  # one of each kind


def _faulty_engine(state, card):
    return outcomes_json(sr.state_from_json(state), sr.parse_card(card))[:1]


REPORT = check_function(_faulty_engine, rules="classic", cards=[7, 11], seats=[2], cases=20)

_SHEET_PART = "xl/worksheets/sheet1.xml"


def _workbook_parts():
    book = Workbook()
    book.active.append(["State", "Card", "Note"])
    book.active.append(["red=13 yellow=18", 3.0, datetime.date(2024, 1, 2)])
    book.active.append(["red=5 blue=9", "=1+2", True])
    book.active.append(["#N/A", 7, 0.5])
    book.active["C4"].number_format = "0%"
    book.active.merge_cells("D2:D4")
    book.active["D2"] = "a chapter"
    book.create_sheet("More").append(["red=1 green=2"])
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


_PARTS = _workbook_parts()
SHEET = _PARTS[_SHEET_PART]


def workbook_with(sheet):
    """An .xlsx file with two sheets, the first of which has this XML."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in (_PARTS | {_SHEET_PART: sheet}).items():
            archive.writestr(name, content)
    return file.getvalue()
