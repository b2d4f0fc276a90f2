"""The page in the real Chromium."""

import io

import pytest

from sorry_rules import Board
from sorry_rules.puzzles import puzzles_to_html
from tests.puzzles.examples import BEST, MOVES, RIVALS, WIN

pytestmark = pytest.mark.slow

TITLE = "</title><script>throw 1</script> caf\xe9"


@pytest.fixture
def page(browser_page, tmp_path):
    path = tmp_path / "puzzles.html"
    path.write_text(puzzles_to_html([WIN, MOVES, BEST, RIVALS, WIN], title=TITLE), encoding="ascii")
    browser_page.goto(path.as_uri())
    return browser_page


def click(page, number, *squares):
    """Click red's squares in a puzzle, and give what the page then says."""
    puzzle = page.locator(".puzzle").nth(number)
    board = puzzle.locator("svg")
    scale = board.bounding_box()["width"] / 684
    for square in squares:
        x, y = ((22 + 40 * (at + 0.5)) * scale for at in Board().cell(square, color="red"))
        board.click(position={"x": x, "y": y})
    return puzzle.locator(".say").inner_text()


@pytest.mark.parametrize("width", [1200, 360])
def test_a_win_is_solved_by_clicks_at_any_width(page, width):
    page.set_viewport_size({"width": width, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.inner_text("h1") == TITLE
    assert click(page, 0, 30) == "No pawn can move from there."
    assert click(page, 0, 57, "safe5").startswith("Not that. After 10:57-safe5")
    assert click(page, 0, 57, 56) == "Right. Yellow moves from 20 to 23. Red plays the 12."
    assert click(page, 0, 56, "home").startswith("Solved!")


def test_all_moves_are_found_in_either_order_of_a_split(page):
    assert click(page, 1, 40, 48) == "It cannot land there."
    assert click(page, 1, 40, 45, "safe4", "home").startswith("Found 1 of 3")
    assert click(page, 1, "safe4", "home", 40, 45).startswith("Found 1 of 3")
    assert click(page, 1, 40, 47, "safe4", "safe5", 40, 46).startswith("Solved!")


def test_a_wrong_best_move_is_told_its_chance_and_a_button_settles_a_doubt(page):
    assert "a chance of 0.0%" in click(page, 2, "safe1", "safe2")
    assert click(page, 3, 20, 31) == "Which do you mean?"
    page.get_by_role("button", name="switch").click()
    assert click(page, 3) == "Found 1 of 2: 11:20x31"


def test_it_prints_four_to_a_page_with_the_key_on_its_own(page):
    import pypdf

    assert not page.locator(".key").is_visible()
    pages = [each.extract_text() for each in pypdf.PdfReader(io.BytesIO(page.pdf())).pages]
    assert [text.count(" of 5") for text in pages] == [4, 1, 0]
    assert ["10:57-56" in text for text in pages] == [False, False, True]
