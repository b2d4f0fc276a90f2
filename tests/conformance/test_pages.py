import csv
import io
import unicodedata
from functools import cache

import attrs
import pytest

from sorry_rules import parse_rules, parse_state
from sorry_rules.conformance import check_function, report_to_html
from sorry_rules.conformance.report import text
from sorry_rules.conformance.report.pages import matrix_to_csv, matrix_to_html
from sorry_rules.conformance.report.report import Report
from sorry_rules.conformance.report.values import Tally
from sorry_rules.core.rulebook import RULE_IDS, summary
from tests.conformance.checks import PLAIN, report_of

pytestmark = pytest.mark.slow

NAME = '<img src=x onerror="throw 1">\u00e9'
PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1100, "height": 600}
# Whether the middle of an element is in the window, with nothing else drawn over it.
IS_SEEN = """element => {
    const box = element.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return element.contains(top);
}"""


def visit(page, path, html):
    path.write_text(html, encoding="ascii")
    page.goto(path.as_uri())


def finding(id, **changes):
    (example,) = report_of("twelve-starts").findings
    return attrs.evolve(example, id=id, rule=id.partition("/")[0], **changes)


@cache
def mixed():
    """A report that has a rule of every status."""
    findings = (
        finding("bump/accepted"),
        finding("bump/to-1,16", exact=True),
        finding("slide/plays-slides:own", exact=True),
        finding("deck/counts/1", exact=True, missing=(), extra=()),
        finding("split-order/ruling", ruling=True),
    )
    rules = {each.rule: Tally(tested=9, failed=2, correct=7) for each in findings} | {
        "jump": Tally(tested=1200, failed=0, correct=1100, status="passed"),
        "seven-split": Tally(tested=107, failed=0, correct=3, status="obscured"),
        "turn-order": Tally(tested=0, failed=0),
    }
    report = Report(
        engine="mixed",
        declared_rules=parse_rules("classic"),
        closest_rules=parse_rules("classic"),
        cases=2246,
        correct=1412,
        rules=rules,
        findings=findings,
        _command=("python", "my engine.py"),
    )
    return report.judged(known=["bump/accepted", "slide/plays-slides:own"])


# The report


def test_the_report_shows_its_boards_at_any_width(browser_page, tmp_path):
    report = attrs.evolve(report_of("twelve-starts"), engine=NAME)
    visit(browser_page, tmp_path / "report.html", report_to_html(report))
    assert browser_page.inner_text("h1") == f"{NAME} deviates"
    assert browser_page.locator(".finding svg").count() == 3
    assert browser_page.inner_text("tr:has(.failed) th") == "leave-start"
    browser_page.set_viewport_size(PHONE)
    assert browser_page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_report_opens_with_the_score_and_a_link_to_each_finding(browser_page, tmp_path):
    visit(browser_page, tmp_path / "report.html", report_to_html(mixed()))
    assert browser_page.inner_text("h1 + p") == "1,412 of 2,246 cases right."
    headings = [each.title for each in mixed().findings]
    ids = [text.heading(mixed(), each) for each in mixed().findings]
    assert browser_page.locator(".contents .id").all_inner_texts() == ids
    links = browser_page.locator(".contents a")
    assert links.all_inner_texts() == headings
    for link, heading in zip(links.all(), headings, strict=True):
        link.click()
        assert browser_page.inner_text(":target h3").endswith(heading)
        assert browser_page.locator(":target h3").evaluate(IS_SEEN)


def test_one_click_selects_the_command_of_a_finding_that_has_a_case(browser_page, tmp_path):
    report = attrs.evolve(mixed(), _command=("python", NAME))
    visit(browser_page, tmp_path / "report.html", report_to_html(report))
    browser_page.locator(".command").first.click()
    selected = browser_page.evaluate("getSelection().toString()")
    assert selected == text.rerun_command(report, report.findings[0])
    assert browser_page.locator(".command").count() == 4
    assert browser_page.locator("[id^=deck] :is(.command, svg)").count() == 0


def test_only_a_passed_rule_looks_like_a_pass_and_the_key_has_every_mark(browser_page, tmp_path):
    visit(browser_page, tmp_path / "report.html", report_to_html(mixed()))
    assert browser_page.locator(".tallies tr:has(.passed) th").all_inner_texts() == ["jump"]
    row = browser_page.locator(".tallies tr:has(.obscured) > *").all_inner_texts()
    assert row[:5] == ["seven-split", "~ obscured", "107", "3", "0"]
    marks = set(browser_page.locator(".tallies td:first-of-type").all_inner_texts())
    assert len({mark[0] for mark in marks}) == 6
    terms = set(browser_page.locator("#key dt").all_inner_texts())
    assert marks | {"ruling", "exact", "inferred"} <= terms


def test_a_rule_is_quoted_with_the_options_that_change_it(browser_page, tmp_path):
    state = parse_state("red=1 blue=7 rules=classic+no-switch-slide")
    findings = (finding("slide/any", state=state),)
    report = attrs.evolve(mixed(), declared_rules=state.rules, findings=findings)
    visit(browser_page, tmp_path / "report.html", report_to_html(report))
    words = summary("slide", state.rules)
    assert "no-switch-slide" in words
    assert words in browser_page.inner_text(".finding")
    assert words in browser_page.inner_text(".tallies")


@pytest.mark.parametrize("rules", ["classic", "modern", "classic+slides:all"])
def test_a_right_board_is_not_shown(rules):
    report = check_function(PLAIN.outcomes, rules=rules, cards=[1, 2, 3])
    assert report.board["colors"]["red"]["slides"]
    assert "The engine's board" not in report_to_html(report)


def test_a_wrong_board_is_shown_only_where_it_is_known_to_differ(browser_page, tmp_path):
    board = report_of("twelve-starts").board
    red, blue = (board["colors"][color] for color in ("red", "blue"))
    colors = board["colors"] | {
        "red": red | {"entry": 3, "slides": [[1, "safe1"], *red["slides"][1:]]},
        "blue": blue | {"circle": None, "slides": None},
    }
    report = attrs.evolve(mixed(), board={"track": None, "safety": 4, "colors": colors})
    visit(browser_page, tmp_path / "report.html", report_to_html(report))
    assert browser_page.locator(".differences tbody tr").all_inner_texts() == [
        "squares of Safety\t4\t5",
        "Safety entry\tred 3\tred 2",
        "slides that carry red\t1 to safe1\t16 to 19",
    ]


@pytest.mark.parametrize(
    "pawns",
    [
        "red=13,13,safe2,safe2 blue=14,20 yellow=20,21,21 green=22,22",
        "red=0,0,0,1 blue=0,safe5,safe5,safe5 yellow=1,1,home green=1,1,start",
    ],
)
def test_every_pawn_on_a_shared_square_shows(browser_page, tmp_path, pawns):
    stacked = finding("one-per-square/two-pawns", missing=(), extra=(f"{pawns} turn=red",))
    report = attrs.evolve(mixed(), findings=(stacked,))
    visit(browser_page, tmp_path / "report.html", report_to_html(report))
    picture = browser_page.locator(".finding svg").last
    picture.scroll_into_view_if_needed()
    # The share of each pawn's shape that nothing but its own letter covers.
    shares = picture.locator("text:text-matches('^[RBYG]$')").evaluate_all(
        """letters => letters.map(letter => {
            const shape = letter.previousSibling, steps = [-12, -8, -4, 0, 4, 8, 12];
            const points = steps.flatMap(x => steps.map(y => new DOMPoint(x, y)))
                .filter(point => shape.isPointInFill(point))
                .map(point => point.matrixTransform(shape.getScreenCTM()));
            const top = point => document.elementFromPoint(point.x, point.y);
            return points.filter(p => [shape, letter].includes(top(p))).length / points.length;
        })"""
    )
    assert len(shares) == len(pawns.replace(",", " ").split())
    assert min(shares) > 0.9


# The matrix


def large_class():
    """Thirty engines, and a column for every rule there is."""
    rules = dict.fromkeys(RULE_IDS, Tally(tested=1, failed=0, correct=1, status="passed"))
    report = attrs.evolve(mixed(), rules=rules, findings=())
    return [attrs.evolve(report, engine=f"student-{number:02}") for number in range(30)]


def test_a_cell_of_the_matrix_reveals_the_finding_behind_it(browser_page, tmp_path):
    reports = [attrs.evolve(mixed(), engine=NAME), mixed(), Report(engine="absent", problem=NAME)]
    visit(browser_page, tmp_path / "matrix.html", matrix_to_html(reports))
    assert browser_page.locator(".matrix tbody th").all_inner_texts() == [NAME, "mixed", "absent"]
    scores = browser_page.locator(".matrix td.right").all_inner_texts()
    assert scores == ["1,412 of 2,246", "1,412 of 2,246", ""]
    assert browser_page.inner_text("#row-2 [title='seven-split: obscured']") == "~"
    for title, id in {
        "bump: failed": "bump/to-1,16",
        "slide: known": "slide/plays-slides:own",
        "split-order: ruling": "split-order/ruling",
    }.items():
        browser_page.click(f"#row-2 [title='{title}'] a")
        assert id in browser_page.inner_text("#engine-2 :target h3 + p")
        assert browser_page.locator(":target h3").evaluate(IS_SEEN)
        assert browser_page.locator(":target svg").first.evaluate(IS_SEEN)
        browser_page.click(":target .back a")
        assert browser_page.locator("#row-2 th").evaluate(IS_SEEN)


@pytest.mark.parametrize("window", [PHONE, DESKTOP])
def test_the_names_stay_in_view_in_the_far_corner_of_the_matrix(browser_page, tmp_path, window):
    browser_page.set_viewport_size(window)
    visit(browser_page, tmp_path / "matrix.html", matrix_to_html(large_class()))
    corner = browser_page.locator(".matrix td").last
    assert not corner.evaluate(IS_SEEN)
    corner.evaluate("cell => cell.scrollIntoView({block: 'end', inline: 'end'})")
    assert corner.evaluate(IS_SEEN)
    assert browser_page.locator(".matrix tbody th").last.evaluate(IS_SEEN)
    assert browser_page.locator(".matrix thead span").last.evaluate(IS_SEEN)
    assert browser_page.evaluate("document.documentElement.scrollWidth") <= window["width"]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_printed_matrix_loses_no_column_and_no_row(browser_page, tmp_path, paper):
    import pypdf

    reports = large_class()
    visit(browser_page, tmp_path / "matrix.html", matrix_to_html(reports))
    pdf = pypdf.PdfReader(io.BytesIO(browser_page.pdf(format=paper, page_ranges="1")))
    words = unicodedata.normalize("NFKC", pdf.pages[0].extract_text())  # undoes ligatures
    printed = "".join(words.split())
    assert "".join(RULE_IDS) in printed
    for report in reports:
        assert f"{report.engine}1,412of2,246conforms{'✓' * len(RULE_IDS)}" in printed


def test_the_csv_has_the_score_and_each_status():
    right = attrs.evolve(mixed(), findings=(), rules={"jump": mixed().rules["jump"]})
    first, second = csv.DictReader(matrix_to_csv([mixed(), right]).splitlines())
    assert (first["correct"], first["cases"]) == ("1412", "2246")
    assert (list(first)[4:6], list(first)[-1]) == (["cases", "problem"], "correct")
    rules = ["jump", "bump", "slide", "split-order", "seven-split", "turn-order"]
    statuses = ["passed", "failed", "known", "ruling", "obscured", "untested"]
    assert [first[rule] for rule in rules] == statuses
    assert second["deck"] == "untested"


@pytest.mark.parametrize("window", [PHONE, DESKTOP])
def test_the_back_link_shows_the_row_with_the_headings(browser_page, tmp_path, window):
    browser_page.set_viewport_size(window)
    visit(browser_page, tmp_path / "matrix.html", matrix_to_html([mixed()] * 30))
    for row in ("#row-1", "#row-15", "#row-30"):
        browser_page.locator(f"{row} td a").first.click()
        browser_page.click(":target .back a")
        assert browser_page.locator(".matrix thead .name").bounding_box()["y"] >= 0
        assert browser_page.locator(f"{row} th").evaluate(IS_SEEN)
