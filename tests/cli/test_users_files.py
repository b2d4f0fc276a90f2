"""Files as people save and type them, each with the values that it must give."""

import csv
import json
from pathlib import Path

import pytest

from sorry_rules import parse_state, state_to_json
from tests.commands import ROOT, error_of, json_lines, run

FILES = ROOT / "tests/notation/files"
ONE, TWO = "red=13 yellow=18", "red=13,21 yellow=18"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(file="-", **options):
    """Each position with its card, or with None if every card was listed, and the messages."""
    done = run("moves", "--file", file, "--json", **options)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    found = []
    while lines:
        every = [line["card"] for line in lines[:11:10]] == ["1", "sorry"]
        found.append((parse_state(lines[0]["state"]), None if every else lines[0]["card"]))
        del lines[: 11 if every else 1]
    return found, done.stderr


def quietly(*rows):
    return [(parse_state(text), card) for text, card in rows], ""


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("no-header.csv", [(TWO, "3"), (ONE, "3")]),
        ("turn-column.csv", [(f"{ONE} turn=yellow rules=classic", "3")]),
        ("turn-on-row-2.jsonl", [(ONE, "3"), (f"{ONE} turn=yellow", "3")]),
        (
            "by-colour.csv",
            [("red=13,safe3 yellow=18", "3"), ("red=21,30 yellow=16 turn=yellow", "5")],
        ),
        ("typed.txt", [(ONE, None), (TWO, None), ("red=safe3 yellow=safe2", None)]),
        ("comment.txt", [(ONE, None)]),
        ("title-with-red.csv", [(ONE, "3")]),
        ("wrapped-header.csv", [(TWO, "3")]),
        ("array.json", [(ONE, "3")]),
    ],
)
def test_a_sample_gives_its_positions(name, rows):
    assert read(FILES / name) == quietly(*rows)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (f'{ONE},3\n"{TWO}",4', [(ONE, "3"), (TWO, "4")]),
        (f"{ONE},3\n{ONE},Sorry!", [(ONE, "3"), (ONE, "sorry")]),
        (f"{ONE},3\n{TWO}", [(f"{ONE},3", None), (TWO, None)]),
        (f"{TWO}\t3\n{ONE};4;Zoe", [(TWO, "3"), (ONE, "4")]),
        ("red=13\tyellow=18\nred=13; yellow=18; turn: red", [(ONE, None)] * 2),
        (f"state\n{ONE},3", [(f"{ONE},3", None)]),
        (f"Position,,\nKey,red,yellow\nState,Card\n{ONE},3", [(ONE, "3")]),
        (f"[Class 4]\nExample: {TWO}\nState,Card\n{ONE},3", [(ONE, "3")]),
        (f'"A title\nof two lines";\n"Pupil\nname";State;"Card\ndrawn"\nZoe;{ONE};3', [(ONE, "3")]),
        ("Name,Red,Yellow,Card\nPosition,13,18,3", [(ONE, "3")]),
        ("red;blue;yellow;card\n13,0;;start;3", [("red=13,0 yellow=", "3")]),
        ("red,yellow,card\n0,,3", [("red=0 yellow=", "3")]),
        ('{"red": [13, 21], "yellow": 18, "card": 3}', [(TWO, "3")]),
        (f"state,red,yellow,card\n{ONE},Zoe,Bo,3", [(ONE, "3")]),
        (f"state,card,turn\n{ONE},3,\uff39ellow.", [(f"{ONE} turn=yellow", "3")]),
        (f"```\n{ONE}\n```", [(ONE, None)]),
        (f"```csv\nstate,card\n{ONE},3\n```", [(ONE, "3")]),
        (f'```json\n["{ONE}"]\n```', [(ONE, None)]),
        (f'```json\n{{"state": "{ONE}"}}\n```', [(ONE, None)]),
        (f"state,card,saved\n{ONE},3,Red", [(f"{ONE} saved=red", "3")]),
        (f"state,card,rules\n{ONE} rules=family,3,Family", [(ONE, "3")]),
        (json.dumps([ONE, {"state": TWO, "card": 3}], indent=2), [(ONE, None), (TWO, "3")]),
        (json.dumps({"state": ONE, "card": 3}, indent=2), [(ONE, "3")]),
        (
            json.dumps({"state": {"pawns": {"red": [13], "yellow": [18]}}, "turn": "Yellow"}),
            [(f"{ONE} turn=yellow", None)],
        ),
    ],
)
def test_others_of_the_same_kinds(text, rows):
    assert read(input=text) == quietly(*rows)


@pytest.mark.parametrize(
    ("name", "row", "words"),
    [("a.csv", (ONE, "3"), "read as a card"), ("a.txt", (f"{ONE},3", None), "read as a pawn")],
)
def test_a_number_that_may_be_a_pawn_or_a_card_gets_a_note(name, row, words):
    Path(name).write_text(f"{ONE},3\n", encoding="ascii")
    found, messages = read(name)
    assert found == quietly(row)[0]
    assert words in messages


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"state,turn\n{ONE} turn=red,yellow", "turn as 'yellow', which contradicts 'red'"),
        (f"state,rules\n{ONE} rules=modern,classic", "contradicts 'modern'"),
        (f"state,turn,to move\n{ONE},red,yellow", "contradicts"),
        (json.dumps({"state": state_to_json(parse_state(ONE)), "turn": "yellow"}), "contradicts"),
        (f"state,turn\n{ONE},blue", "blue"),
        ("red,blue,yellow\n13,,", "squares under two colours"),
        ("state,card\n#REF!,", "row 2: "),
        ("[\nnull\n]", "row 1: it must be an object"),
        ('[{"state": ', "not valid JSON"),
    ],
)
def test_what_cannot_be_read_as_meant_is_an_error(text, words):
    assert words in error_of("moves", "--file", "-", input=text)


def test_an_unquoted_position_among_quoted_ones_does_not_take_its_card_for_a_pawn():
    found, messages = read(input=f'"{TWO}",3\n{TWO},3', status=2)
    assert found == quietly((TWO, "3"))[0]
    assert "row 2: its last number may be a pawn or a card" in messages


def test_further_cells_with_no_header_are_passed_through():
    done = run("moves", "--file", "-", "--format", "csv", input=f'"{ONE}",3,\n{ONE},3,Zoe')
    assert [row["column 3"] for row in csv.DictReader(done.stdout.splitlines())] == ["", "Zoe"]


def test_a_turn_that_is_no_colour_is_passed_through():
    (line,) = json_lines("moves", "--file", "-", "--json", input=f"state,card,turn\n{ONE},3,17")
    assert (line["state"], line["turn"]) == (str(parse_state(ONE)), "17")


def test_an_array_may_be_longer_than_a_line_but_has_its_limit():
    row = {"state": ONE, "card": 3, "x": "x" * 2**20}
    assert read(input=json.dumps([row] * 2)) == quietly((ONE, "3"), (ONE, "3"))
    for indent in (None, 1):
        text = json.dumps([row] * 17, indent=indent)
        assert "16 MB" in error_of("moves", "--file", "-", input=text)


def test_ids_stay_as_typed_in_csv():
    written = run("moves", "--file", FILES / "ids.csv", "--format", "csv").stdout
    _, row = csv.reader(written.splitlines())
    ids = ["007", "+44 20", "1/2", "2026-01-05", "=1+1", "1E5", "12345678901234567890", "5%"]
    assert row[5:] == [*(f"'{each}" for each in ids), "\u738b"]


def test_a_guessed_encoding_gets_a_note_and_can_be_named():
    command = ["moves", "--json", "--file", FILES / "cp1251.csv"]
    assert "guessed to be Windows-1252" in run(*command).stderr
    named = run(*command, "--encoding", "cp1251")
    assert (json.loads(named.stdout)["Name"], named.stderr) == ("\u0417\u043e\u044f", "")
    assert "not in the encoding utf-8" in error_of(*command, "--encoding", "utf-8")
    for name in ("klingon", "base64", ""):
        assert "no encoding" in error_of(*command, "--encoding", name)
