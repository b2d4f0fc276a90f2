import attrs
import pytest

from sorry_rules.conformance import report_to_html
from sorry_rules.conformance.report.pages import matrix_to_html
from tests.conformance.checks import report_of

pytestmark = pytest.mark.slow

NAME = '<img src=x onerror="throw 1">\u00e9'


def visit(page, path, html):
    path.write_text(html, encoding="ascii")
    page.goto(path.as_uri())


def test_the_report_shows_its_boards_at_any_width(browser_page, tmp_path):
    report = attrs.evolve(report_of("backward-does-not-bump"), engine=NAME)
    visit(browser_page, tmp_path / "report.html", report_to_html(report))
    assert browser_page.inner_text("h1") == f"{NAME} deviates"
    assert browser_page.locator(".finding svg").count() == 3
    assert browser_page.inner_text("tr:has(.failed) th") == "bump"
    browser_page.set_viewport_size({"width": 360, "height": 700})
    assert browser_page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_matrix_leads_to_each_engines_findings(browser_page, tmp_path):
    reports = [attrs.evolve(report_of("twelve-starts"), engine=NAME), report_of("both-pawns-slide")]
    visit(browser_page, tmp_path / "matrix.html", matrix_to_html(reports))
    assert browser_page.locator(".matrix .failed, .matrix .ruling").all_inner_texts() == ["✗", "r"]
    browser_page.get_by_role("link", name=NAME).click()
    browser_page.locator("summary").first.click()
    assert browser_page.locator(".finding svg").first.is_visible()
