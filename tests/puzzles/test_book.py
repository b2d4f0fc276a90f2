"""The book, as text and as the PDF that the real Chromium prints."""

import io
import math
import os
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

from sorry_rules import SorryError, initial_state, parse_rules
from sorry_rules.core.rulebook import meanings
from sorry_rules.core.rules import OPTIONS
from sorry_rules.puzzles import load_puzzles, puzzles_to_book, puzzles_to_html, puzzles_to_jsonl
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.kinds import BY_NAME
from tests.commands import ROOT, error_of, run
from tests.puzzles.examples import ALL, CARDS, HOME, MOVES, WIN, made

EXAMPLE = ROOT / "examples/puzzles"
NOTATION = re.compile(r"(\d|sorry):(\d|start|safe|pass|keep|saved)|safe\d|pawn on \d")


def printed(page, folder, html, paper="A4"):
    """The text of each printed page, and the size of the smallest text in points."""
    import pypdf

    (folder / "print.html").write_text(html, encoding="ascii")
    page.goto((folder / "print.html").as_uri())
    sizes = []

    def measure(text, cm, tm, font, size):
        if text.strip():
            sizes.append(size * math.hypot(*cm[:2]) * math.hypot(*tm[:2]))

    pages = pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    return [" ".join(each.extract_text(visitor_text=measure).split()) for each in pages], min(sizes)


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("per_page", "counts"), [(1, [1] * 24), (2, [2] * 12), (4, [4, 2] * 4)])
def test_the_printed_book(browser_page, tmp_path, paper, per_page, counts):
    book = puzzles_to_book(load_puzzles(EXAMPLE / "pack.jsonl"), title="Mine", per_page=per_page)
    pages, smallest = printed(browser_page, tmp_path, book, paper)
    assert 8 <= smallest < 9
    for text, words in zip(
        pages, ["Mine", "How to play", "A worked example", "1. First steps"], strict=False
    ):
        assert words in text
    key = next(number for number, text in enumerate(pages) if "A dotted arrow" in text)
    assert [len(re.findall(r"level \d of 5", text)) for text in pages[3:key]] == counts
    assert re.findall(r"Puzzle (\d+)", " ".join(pages[key:])) == [str(n) for n in range(1, 25)]
    for number, text in enumerate(pages[1:], 2):
        assert re.search(rf"^{number}\D|\D{number}$", text)
    assert not NOTATION.search(" ".join(pages))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["family", "family+teams"])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_rules_fit_on_one_page(browser_page, tmp_path, rules, paper):
    puzzle = made("moves", f"red=5 blue= yellow= green= rules={rules}", 3)
    pages, _ = printed(browser_page, tmp_path, puzzles_to_book([puzzle]), paper)
    assert "How to play" in pages[1]
    assert "A worked example" in pages[2]


@pytest.mark.slow
def test_notation_long_answers_and_hostile_text_print_whole(browser_page, tmp_path):
    words = "<script>throw 1</script> caf\xe9"
    long_list = attrs.evolve(
        made("moves", "red=10,26,40 yellow=start", 7), note="Word " * 400 + "End."
    )
    pack = [long_list, *(attrs.evolve(p, chapter=words, title=words, note=words) for p in ALL)]
    book = puzzles_to_book(pack, title=words, per_page=4, notation=True)
    pages, smallest = printed(browser_page, tmp_path, book)
    text = " ".join(pages)
    assert smallest >= 8
    assert (text.count("Word"), text.count("End.")) == (400, 1)
    assert words in pages[0]
    assert "10:57-56" in text


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_page_prints_four_puzzles_to_a_sheet_and_then_the_key(browser_page, tmp_path, paper):
    html = puzzles_to_html([WIN, MOVES, HOME, CARDS, WIN])
    pages, smallest = printed(browser_page, tmp_path, html, paper)
    assert smallest >= 8
    assert [len(re.findall(r"level \d of 5", text)) for text in pages[:3]] == [4, 1, 0]
    assert ["Suppose instead" in text for text in pages[:3]] == [False, False, True]
    assert not browser_page.locator(".paper").is_visible()


def text_of(html):
    return " ".join(re.sub(r"<style.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL).split())


def test_chapters_gather_their_puzzles_and_go_by_kind_where_none_is_named():
    one, two = (attrs.evolve(WIN, chapter="One"), attrs.evolve(HOME, chapter="Two"))
    assert "1. One puzzles 1 to 2 2. Two puzzle 3" in text_of(puzzles_to_book([one, two, one]))
    assert "1. Find every move puzzle 1 2. Which cards?" in text_of(puzzles_to_book([MOVES, CARDS]))
    assert "1. Mixed puzzles puzzles 1 to 3" in text_of(puzzles_to_book([MOVES, CARDS, MOVES]))


@pytest.mark.parametrize("puzzle", ALL)
def test_the_blanks_do_not_depend_on_the_answer(puzzle):
    opening = initial_state(2, rules=puzzle.state.rules)
    elsewhere = attrs.evolve(puzzle, state=opening, solution=(), rule=None)
    blanks = BY_NAME[puzzle.kind].blanks
    assert blanks(puzzle, Scene.of(puzzle.state)) == blanks(elsewhere, Scene.of(opening))


def test_each_rule_set_has_its_own_page():
    text = text_of(
        puzzles_to_book([WIN, made("moves", "red=5 yellow= rules=modern+slides:own", 3)])
    )
    family, modern = text.split("How to play")[1:]
    assert "another colour&#39;s slide" in family
    assert "keep the card for later" in family
    assert "the two slides of its own colour" in modern
    assert "draw again" not in modern


def test_the_rules_for_teams_say_that_a_team_wins():
    puzzle = made("moves", "red=5 blue= yellow= green= rules=classic+teams", 3)
    text = text_of(puzzles_to_book([puzzle]))
    assert "A team wins when all its pawns are Home." in text
    assert "The first player to bring" not in text


@pytest.mark.parametrize(
    "option",
    [text for each in OPTIONS.values() for text in meanings(each) if "N" not in text]
    + ["pawns:1", "hand:3"],
)
def test_the_rules_and_the_example_can_be_made_under_every_option(option):
    rules = parse_rules(f"classic+{option}")
    book = puzzles_to_book([made("moves", f"red=5 blue= yellow= green= rules={rules}", 3)])
    assert "goes forward 10, and bumps blue" in book


def test_a_pack_is_taken_as_it_is():
    edited = attrs.evolve(made("moves", "red=5 yellow=", 3), difficulty=4)
    assert "level&nbsp;4" in puzzles_to_book([edited])


@pytest.mark.parametrize(
    ("options", "words"), [({"puzzles": []}, "at least one"), ({"per_page": 3}, "1, 2 or 4")]
)
def test_a_bad_request_is_refused(options, words):
    with pytest.raises(SorryError, match=words):
        puzzles_to_book(**{"puzzles": [WIN]} | options)


def test_the_command_joins_packs_and_names_the_file_of_a_bad_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.jsonl").write_text(puzzles_to_jsonl([WIN]), encoding="ascii")
    Path("b.jsonl").write_text(puzzles_to_jsonl([CARDS]), encoding="ascii")
    Path("c.csv").write_text("state\nred=5 yellow=", encoding="ascii")
    run("book", "a.jsonl", "b.jsonl", "--per-page", 4, "-o", "book.html")
    assert Path("book.html").read_text(encoding="ascii") == puzzles_to_book(
        [WIN, CARDS], per_page=4
    )
    assert re.search(
        "c.csv: this is not a pack .* make a pack of it", error_of("book", "a.jsonl", "c.csv")
    )
    assert "print that to a PDF" in error_of("book", "a.jsonl", "-o", "book.pdf")
    assert "place of the input" in error_of("book", "a.jsonl", "-o", "a.jsonl")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the script is for a POSIX shell")
def test_the_example_book_is_what_its_script_makes(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run([EXAMPLE / "make.sh"], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    for name in ("pack.jsonl", "book.html"):
        assert (tmp_path / name).read_bytes() == (EXAMPLE / name).read_bytes()
    pack = load_puzzles(EXAMPLE / "pack.jsonl")
    assert (len({puzzle.id for puzzle in pack}), len({puzzle.kind for puzzle in pack})) == (24, 6)
    assert [puzzle.difficulty for puzzle in pack] == sorted(puzzle.difficulty for puzzle in pack)
