"""Files as people save and type them, each with the values that it must give."""

import csv
import json
from pathlib import Path

import pytest

from sorry_rules import Card, NotationError, parse_state, read_positions, state_to_json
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
        ("colour-with-name.csv", [("red=13 blue=16 yellow=40", "3")]),
        ("pawn-letter.csv", [("red=13,20 yellow=40", "3")]),
        ("turn-current-player.csv", [(f"{ONE} turn=yellow", "3")]),
        ("decimal-comma-pawn.csv", [(TWO, "3"), ("red=14 yellow=40", "3")]),
        ("hash-header.csv", [(ONE, "3")]),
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
        ("Red team,Red 2 (Ann),Yellow\uff08Bo\uff09,card\n13,21,18,3", [(TWO, "3")]),
        ("Red's pawns,Red B,yellow_pawn_1,card\n13,21,18,3", [(TWO, "3")]),
        ("red,yellow,card,red score,winner,turn,Rated\n13,18,3,21,yellow,17,4", [(ONE, "3")]),
        ("Red pawn Tom,Red pawn Sue,Yellow #1,card\n13,21,18,3", [(TWO, "3")]),
        ("Red,Red pawn moved,Yellow,card\n13,yes,18,3", [(ONE, "3")]),
        (json.dumps({"state": ONE, "toMove": "yellow"}), [(f"{ONE} turn=yellow", None)]),
        (f"state,card,Turn #,Turns\n{ONE},3,17,40", [(ONE, "3")]),
        (",red,yellow,card\n21,13,18,3", [(ONE, "3")]),
        (f"# id, state, card\n{ONE}\n#1\n#easy\n{TWO} #2", [(ONE, None), (TWO, None)]),
        (f"{TWO},3", [(f"{TWO},3", None)]),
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
    ("name", "words"),
    [
        ("card-or-pawn.csv", "row 1: its last number may be a pawn or a card: put the position in"),
        ("turn-typo.csv", "row 2: under 'turn': no colour 'yelow': the colours are red"),
        ("rules-typo.csv", "row 2: under 'rules': no preset 'clasic'"),
        ("error-cell.txt", "row 2: a position is written like"),
        ("uncalculated.xlsx", "row 2: the cell under 'Red' is a formula with no result: open"),
        ("strict-namespace.xlsx", "Strict Open XML"),
    ],
)
def test_a_sample_that_could_be_misread_is_an_error(name, words):
    assert words in run("moves", "--file", FILES / name, status=2).stderr
    assert words in run("puzzles", "--kind", "moves", "--from", FILES / name, status=2).stderr
    with pytest.raises(NotationError, match=words):
        list(read_positions(FILES / name))


@pytest.mark.parametrize(("name", "line"), [("a.txt", f"{ONE},3"), ("a.csv", f"{TWO},3")])
def test_a_number_that_may_be_a_pawn_or_a_card_is_an_error_until_a_header_says(name, line):
    Path(name).write_text(line, encoding="ascii")
    assert "may be a pawn or a card" in error_of("moves", "--file", name)
    Path(name).write_text(f"state\n{line}", encoding="ascii")
    assert read(name) == quietly((line, None))


def test_read_positions_yields_the_rows_up_to_a_bad_one():
    Path("a.csv").write_text(f"state,card,Name\n{ONE},3,Zo\xeb\n{ONE},,\n{ONE},13,", "cp1252")
    rows = read_positions("a.csv", rules="classic", encoding="cp1252")
    first, second = next(rows), next(rows)
    assert (first.state, first.card) == (parse_state(ONE, rules="classic"), Card.THREE)
    assert (first.data, second.card) == ({"Name": "Zo\xeb"}, None)
    with pytest.raises(NotationError, match="row 4: no card '13'"):
        next(rows)
    with pytest.warns(UserWarning, match="guessed to be Windows-1252"):
        assert next(read_positions("a.csv")).state == parse_state(ONE)


def test_only_control_characters_are_escaped_in_text():
    (row,) = read_positions(FILES / "ordinary-spaces.csv")
    assert {"\xa0", "\u3000", "\u200c"} < set(row.data["title"])
    assert row.data["title"] in run("moves", "--file", FILES / "ordinary-spaces.csv").stdout
    shown = run("moves", "--file", "-", input=f"state,title\n{ONE},a\x1b[2J\u202eb").stdout
    assert "title: a\\x1b[2J\\u202eb" in shown


def test_our_own_csv_reads_back():
    data = {"id": "007", "sum": "=1+1", "typed": "'=1", "said": "'tis", "parts": "x;=1+1"}
    text = json.dumps({"state": ONE, "card": 3} | data)
    run("moves", "--file", "-", "-o", "out.csv", input=text)
    (row,) = read_positions("out.csv")
    assert row.data.items() >= (data | {"move": "3:13-16"}).items()
    assert '"x;=1+1"' in Path("out.csv").read_text(encoding="utf-8")
    (puzzle,) = json_lines("puzzles", "--kind", "legal", "--from", "out.csv", "--json")
    assert puzzle["move"] == "3:13-16"
    assert run("apply", ONE, "'3:13-16").stdout == f"{row.data['after']}\n"


def test_a_pack_and_a_file_of_answers_may_be_json_arrays():
    pack = json_lines("puzzles", "--kind", "legal", "--count", "2", "--seed", "1", "--json")
    cases = json_lines("corpus", "--cases", "20")
    for indent in (None, 2):
        assert "Puzzle 2" in run("book", "-", input=json.dumps(pack, indent=indent)).stdout
        run("check", "--answers", "-", input=json.dumps(cases, indent=indent))
    assert "item 3: " in error_of("book", "-", input=json.dumps([*pack, {}]))


@pytest.mark.parametrize(
    ("columns", "cells", "words"),
    [
        ("Depth:", "two", "the depth 'two' is not a whole number"),
        ("cards", "10 3.5 12", "no card '3.5'"),
        ("card,cards", "7,10 3 12", "its cards do not begin with its card"),
    ],
)
def test_a_puzzles_cell_that_cannot_be_read_makes_its_row_bad(columns, cells, words):
    text = f"state,{columns}\n{ONE},{cells}"
    assert words in run("puzzles", "--kind", "win", "--from", "-", input=text, status=2).stderr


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
        ("state,card\n#\u00dcBERLAUF!,", "row 2: "),
        ("#N/D;3", "row 1: "),
        (f"{ONE}\t#NV", "no card '#NV'"),
        ("red=13 yellow=#REF!", "no square '#ref!'"),
        (f"state,to move\n{ONE},2", "under 'to move': no colour '2'"),
        (f"state,saved\n{ONE},yes", "If the column is your own, rename it"),
        (json.dumps({"state": ONE, "turn": True}), "under 'turn': no colour"),
        ("Red,Blue,Yelow\n13,21,18", "it is not clear what 'Yelow' is"),
        ("Red 1,Red pwan 2,Yellow 1\n13,21,18", "what 'Red pwan 2' is"),
        ("Red,Ann (Blue),Yellow\n13,21,18", "what 'Ann (Blue)' is"),
        ("Red pawn count,Red 1,Yellow\n2,13,18", "what 'Red pawn count' is"),
        ("Red (Ann),Red (wins),Yellow\n13,2,18", "what 'Red (wins)' is"),
        ("Red 1,Red pawns,Yellow\n13,2,18", "what 'Red pawns' is"),
        (f"state,Trun\n{ONE},yellow", "what 'Trun' is"),
        ("Red,,Blue\n13,21,18", "it is not clear what 'column 2' is"),
        ("Red 1;Yellow 1\n13,21;18", "'Red 1' is for one pawn"),
        ("Red (Ann),Yellow\nthirteen,18", "no square 'thirteen'"),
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
