import io
import json

import pytest

from sorry_rules import parse_rules, parse_state, state_to_json
from sorry_rules.notation.files import open_text
from sorry_rules.notation.position_files import BadRow, read_rows
from sorry_rules.notation.spreadsheet import as_text
from tests.commands import python

FAMILY = parse_rules("family")
ONE, TWO = "red=12,20 yellow=40", "red=5 blue=7"
CLEAN = f'state,card,name\n"{ONE}",3,Zo\xeb\n{TWO},sorry,Bo\n'
EXPECTED = [
    (parse_state(ONE), "3", {"name": "Zo\xeb"}),
    (parse_state(TWO), "sorry", {"name": "Bo"}),
]


def rows_of(text):
    rows = read_rows(io.StringIO(text, newline=None), FAMILY).rows
    return [str(r) if isinstance(r, BadRow) else (r.state, r.card, r.data) for r in rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_usual_encoding_gives_the_same_rows(encoding, tmp_path):
    (tmp_path / "f").write_bytes(CLEAN.replace("\n", "\r\n").encode(encoding))
    with open_text(tmp_path / "f") as file:
        assert [(r.state, r.card, r.data) for r in read_rows(file, FAMILY).rows] == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        f"sep=;\nClass 4b;;\n;;\nName;CARD; State \nZo\xeb;3,0;{ONE}\n;;\n\nBo;Sorry!;{TWO}",
        f"Position\tcard\tname\rred = 12 , 20 yellow = 40\t3.0\tZo\xeb\r{TWO}\tsorry\tBo\r",
        CLEAN.replace(",3,", ", 3 ,").replace("Bo", "Bo,,") + "state,card,name\n# the end\n",
        json.dumps({"State": ONE, "card": 3.0, "name": "Zo\xeb"})
        + "\n\n"
        + json.dumps({**state_to_json(parse_state(TWO)), "card": "sorry", "name": "Bo"}),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rows(text):
    found = [(state, card, list(others.values())) for state, card, others in rows_of(text)]
    assert found == [(state, card, list(others.values())) for state, card, others in EXPECTED]


@pytest.mark.parametrize("text", [f"# mine\n{ONE}\n\n{TWO}", f'State\n"{ONE}"\n{TWO}\n'])
def test_plain_text_is_a_position_a_line(text):
    assert rows_of(text) == [(parse_state(ONE), None, {}), (parse_state(TWO), None, {})]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("red=60 blue=1,3,x", "no square '60'"),
        (f"{TWO},6,x", "no card '6'"),
        (f"{TWO},3.5,x", "no card '3.5'"),
        (",3,x", "no position"),
        (f"{ONE},3,x", "more cells than the header"),
        (f'{TWO},3,"x', "does not close it"),
        ("x" * 200_000, "limit is 128 KB"),
        ("x" * 3_000_000, "limit is 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_named_and_the_rest_are_read(row, words):
    header, rest = CLEAN.split("\n", 1)
    bad, *good = rows_of(f"{header}\n{row}\n{rest}")
    assert bad.startswith("row 2: ")
    assert words in bad
    assert good == EXPECTED


def test_a_cell_may_have_line_breaks_and_columns_may_be_nameless_or_repeated():
    ((_, _, others),) = rows_of(f'a,state,,a\n"x\ny",{TWO},1,2\n')
    assert others == {"a": "x\ny", "column 3": "1", "a 4": "2"}


@pytest.mark.slow
def test_a_long_file_is_read_in_flat_memory(tmp_path):
    (tmp_path / "f").write_text("state,card\n" + f"{TWO},3\n" * 20_000, encoding="ascii")
    code = """
import tracemalloc
from sorry_rules import parse_rules
from sorry_rules.notation.files import open_text
from sorry_rules.notation.position_files import read_rows
with open_text("f") as file:
    tracemalloc.start()
    count = sum(1 for _ in read_rows(file, parse_rules("family")).rows)
    print(count, tracemalloc.get_traced_memory()[1])
"""
    count, peak = map(int, python(code, cwd=tmp_path).split())  # no other test's caches or threads
    assert (count, peak < 300_000) == (20_000, True)


def test_a_spreadsheet_keeps_cells_as_text():
    risky = ["=1+1", " +x", "-A1", "@x", "\tx", "3:13-16", "13/45", "1-2", "Mar 3", "5 pm", "1 2 3"]
    risky += ["007", "1E5", "1" * 12, "9" * 50, "1.10", ".5", "5%", "$5", "(5)", "1,000", "-0"]
    assert [as_text(cell) for cell in risky] == ["'" + cell for cell in risky]
    plain = ["0", "100", "1" * 11, "4b", "7", "-5", "0.5", "", "3:pass", "red=1 blue=2", "may"]
    assert [as_text(cell) for cell in plain] == plain
