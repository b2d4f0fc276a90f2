"""The book, as text and as the PDF that the real Chromium prints."""

import contextlib
import io
import math
import os
import random
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import attrs
import pytest

from sorry_rules import (
    NotationError,
    SorryError,
    apply,
    initial_state,
    legal_moves,
    parse_move,
    why_illegal,
)
from sorry_rules.core.rulebook import meanings
from sorry_rules.core.rules import OPTIONS
from sorry_rules.near_misses import near_misses_of
from sorry_rules.puzzles import (
    generate,
    load_puzzles,
    puzzles_to_book,
    puzzles_to_html,
    puzzles_to_jsonl,
)
from sorry_rules.puzzles.explaining.scene import Scene
from sorry_rules.puzzles.export.rules import rules_in_words
from sorry_rules.puzzles.kinds import BY_NAME
from tests.commands import ROOT, error_of, run
from tests.puzzles.examples import ALL, CARDS, HOME, LEGAL, MOVES, STORED, WIN, legal, made

EXAMPLE = ROOT / "examples/puzzles"
NOTATION = re.compile(r"(\d|sorry):(\d|start|safe|pass|keep|saved)|safe\d|pawn on \d")


def saved(folder, html):
    (folder / "print.html").write_text(html, encoding="ascii")
    return (folder / "print.html").as_uri()


def printed(page, folder, html, paper="A4", **dialog):
    """The text of each printed page, and the size of the smallest text in points."""
    import pypdf

    page.goto(saved(folder, html))
    sizes = []

    def measure(text, cm, tm, font, size):
        if text.strip():
            sizes.append(size * math.hypot(*cm[:2]) * math.hypot(*tm[:2]))

    pages = pypdf.PdfReader(io.BytesIO(page.pdf(format=paper, **dialog))).pages
    return [" ".join(each.extract_text(visitor_text=measure).split()) for each in pages], min(sizes)


def checked_contents(page, pages):
    """The page numbers of the contents, each checked against the printed page that it names."""
    numbers = [int(number) for number in re.findall(r"page (\d+)", " ".join(pages))]
    headings = [" ".join(text.split()) for text in page.locator("h1").all_inner_texts()[1:]]
    for number, heading in zip(numbers, headings, strict=False):
        text = pages[number - 1].replace(" ", "")
        assert text.removeprefix(str(number)).startswith(heading.replace(" ", ""))
    return numbers


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("per_page", "counts"), [(1, [1] * 24), (2, [2] * 12), (4, [4, 2] * 4)])
def test_the_printed_book(browser_page, tmp_path, paper, per_page, counts):
    book = puzzles_to_book(STORED, title="Mine", per_page=per_page)
    pages, smallest = printed(browser_page, tmp_path, book, paper)
    assert 8 <= smallest < 9
    assert "Mine" in pages[0]
    assert checked_contents(browser_page, pages) == [
        2,
        4,
        *range(5, len(counts) + 6, len(counts) // 4),
    ]
    key = next(number for number, text in enumerate(pages) if "A dotted arrow" in text)
    assert [len(re.findall(r"level \d of 5", text)) for text in pages[4:key]] == counts
    assert re.findall(r"Puzzle (\d+)", " ".join(pages[key:])) == [str(n) for n in range(1, 25)]
    for number, text in enumerate(pages[1:], 2):
        assert re.search(rf"^{number}\D|\D{number}$", text)
    assert not NOTATION.search(" ".join(pages))


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("per_page", [1, 2, 4])
def test_the_contents_are_true_of_an_untidy_book(browser_page, tmp_path, paper, per_page):
    rng = random.Random(per_page)
    pack = [
        attrs.evolve(
            puzzle,
            chapter=f"Part {number // 3} " + "Wide Words " * (number // 3 % 7),
            title="A long name " * rng.randrange(4),
            note="Some words. " * rng.choice([0, 0, 5, 25]),
        )
        for number, puzzle in enumerate([*ALL * 4, *map(in_rules, RULE_SETS[3:8])])
    ]
    book = puzzles_to_book(pack, title="A long name " * 5, per_page=per_page)
    pages, _ = printed(browser_page, tmp_path, book, paper)
    assert "Answers" in pages[1]  # the contents need a second page
    assert len(checked_contents(browser_page, pages)) == 7 + 1 + 15 + 1
    assert " ".join(pages).count("words.") == sum(puzzle.note.count("words.") for puzzle in pack)


@pytest.mark.slow
def test_the_contents_leave_out_a_number_that_is_not_certain(browser_page, tmp_path):
    endless = attrs.evolve(WIN, note="Word " * 2000)
    pages, _ = printed(browser_page, tmp_path, puzzles_to_book([endless, MOVES]))
    assert checked_contents(browser_page, pages) == [2, 4, 5]
    assert " ".join(pages).count("Word") == 2000
    book = puzzles_to_book([WIN, MOVES])
    for dialog in ({"paper": "A5"}, {"landscape": True}, {"scale": 1.25}):
        pages, _ = printed(browser_page, tmp_path, book, **dialog)
        assert checked_contents(browser_page, pages) == []


@pytest.mark.slow
def test_four_puzzles_with_eight_cards_fit_on_a_page_of_letter(browser_page, tmp_path):
    pack = list(generate("goal", 4, depth=4, seed=5))
    assert max(len(puzzle.cards) for puzzle in pack) >= 8
    pages, _ = printed(browser_page, tmp_path, puzzles_to_book(pack, per_page=4), "Letter")
    assert re.findall(r"Puzzle (\d) level", pages[4]) == ["1", "2", "3", "4"]


# Returns each pawn's letter or mark's label that is not the topmost thing throughout its middle.
COVERED = """() => [...document.querySelectorAll(".part text[font-weight]")].filter(text => {
  text.scrollIntoView({block: "center"});
  const {x, y, width, height} = text.getBoundingClientRect();
  return [.1, .5, .9].some(across => [.25, .5, .75].some(down =>
    document.elementFromPoint(x + across * width, y + down * height) !== text));
}).map(text => text.outerHTML)"""


@pytest.mark.slow
def test_nothing_covers_a_letter_or_the_label_of_a_mark(browser_page, tmp_path):
    splits = generate("legal", 10, themes=["split"], seed=1, rules="family+teams")
    browser_page.goto(saved(tmp_path, puzzles_to_book([*STORED[-10:], *splits], per_page=4)))
    assert browser_page.get_by_text("2nd").count() > 4
    assert browser_page.evaluate(COVERED) == []


def test_marks_are_numbered_only_if_there_are_several():
    split = legal("red=10,26 yellow=start", "7:10-13,26-30")
    one, two = (re.findall(r">(\d\w*)</text>", puzzles_to_book([p])) for p in (LEGAL, split))
    assert (one, two) == ([], ["1st", "2nd"])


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
    assert ["Suppose instead" in text for text in pages[:3]] == [False, False, False]
    assert "How to play" in pages[2]
    assert "Suppose instead" in " ".join(pages[3:])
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
    family, modern = text.split("How to play")[-2:]
    assert "another colour&#39;s slide" in family
    assert "keep the card for later" in family
    assert "the two slides of its own colour" in modern
    assert "draw again" not in modern


RULE_SETS = [
    "classic",
    "family",
    "modern",
    "family+teams",
    "classic+teams+any-split+partners-block+own-blocks-slide+must-switch",
    "modern+start:circle+bump-first+safety:closed+slides:own",
    "family+hand:5+overshoot+slides:none",
    "family+teams+card-6:6/start/again+card-9:9/split",
    "classic+card-4:4+card-7:7+card-10:10+card-11:11",
]


def in_rules(rules):
    return made("moves", f"red=5 blue= yellow= green= rules={rules}", 3)


def refusals(rules):
    """The ids of the rules that near misses, and moves of any shape, break during a game."""
    rng, state = random.Random(1), initial_state(4, rules=rules)
    for _ in range(150):
        card = rng.choice(rules.cards)
        one, other = (rng.choice([*state.pawns(state.turn), 9]) for _ in range(2))
        typed = [f"{card}:{one}-20,{other}-30", f"{card}:{one}x40", f"{card}:pass", "sorry:keep"]
        moves = list(near_misses_of(state, card))
        for text in typed:
            with contextlib.suppress(NotationError):
                moves.append(parse_move(state, text))
        yield from (reason.rule for move in moves if (reason := why_illegal(state, move)))
        state = apply(state, rng.choice(legal_moves(state, card)))
        if state.is_over:
            return


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_book_and_the_page_state_every_rule_that_refuses_a_move(rules):
    puzzle = in_rules(rules)
    ((rules, stated),) = rules_in_words([puzzle]).items()
    needed = set(refusals(rules))
    for asked in generate("legal", 12, seed=1, rules=rules):
        if asked.rule:
            _, not_legal = BY_NAME["legal"].quiz(asked, Scene.of(asked.state)).choices
            needed.update(choice.texts[0] for choice in not_legal.then.choices)
    assert len(needed) > 8
    assert needed <= set(stated.rules)
    book, page = (unescape(text_of(make([puzzle]))) for make in (puzzles_to_book, puzzles_to_html))
    for *_, words in [*stated.rules.values(), *stated.cards]:
        assert words in book
        assert page.count(words) >= 2  # on screen and on paper


@pytest.mark.slow
def test_the_rules_on_the_page_fit_a_small_phone(browser_page, tmp_path):
    browser_page.set_viewport_size({"width": 320, "height": 568})
    browser_page.goto(saved(tmp_path, puzzles_to_html([in_rules("family+teams")])))
    browser_page.get_by_text("The family+teams rules").click()
    assert browser_page.locator("details li", has_text="A team wins").is_visible()
    assert browser_page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_rules_for_teams_say_what_may_be_done_to_a_partner():
    text = unescape(text_of(puzzles_to_book([in_rules("family+teams")])))
    assert "Sorry! must take the place of a partner's pawn" in text
    assert "may switch with one of the partner's. The player may pass instead." in text
    assert "A saved card is never forced" in text
    assert "and that ends the game. This is changed by teams." in text
    assert "no effect" not in text


@pytest.mark.parametrize(
    "option",
    [text for each in OPTIONS.values() for text in meanings(each) if "N" not in text]
    + ["pawns:1", "hand:3"],
)
def test_the_rules_and_the_example_can_be_made_under_every_option(option):
    book = puzzles_to_book([in_rules(f"classic+{option}")])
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
