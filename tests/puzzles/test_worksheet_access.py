"""The page by keyboard alone, and as a screen reader is told of it."""

import shutil
import subprocess

import pytest

from tests.puzzles.examples import ALL, CARDS, LEGAL, MOVES, RIVALS, WIN
from tests.puzzles.screen import Screen

pytestmark = pytest.mark.slow

AXE = "axe-core@4.10.3"


def tab_to(screen, name):
    """Press Tab until the focus is on the thing of that name."""
    focused = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
    for _ in range(40):
        if screen.page.evaluate(focused) == name:
            return
        screen.keys("Tab")
    pytest.fail(f"Tab never reaches {name!r}")


def test_puzzles_are_solved_by_keyboard_alone(browser_page, tmp_path):
    screen = Screen(browser_page, tmp_path, [WIN, RIVALS, CARDS])
    tab_to(screen, "Square 57, red A")
    assert screen.keys("Enter", "Escape").startswith("Play your 10.")
    tab_to(screen, "Square 57, red A")
    screen.keys("Space")
    tab_to(screen, "Square 56, can land here")
    assert screen.keys("ArrowDown", "Enter") == "The 10 cannot take that pawn there."
    assert screen.keys("ArrowUp", "Enter").startswith("Yes!")
    assert screen.keys("Enter", "Enter").startswith("Solved!")

    tab_to(screen, "Next puzzle")
    screen.keys("Enter")
    browser_page.locator(f"[data-id='{RIVALS.id}'] h2:focus").wait_for()
    for buttons in (["Enter"], ["Tab", "Enter"]):
        tab_to(screen, "Square 20, red A")
        assert (
            screen.keys("Enter", *["ArrowDown"] * 10, "ArrowLeft", "Enter") == "Which do you mean?"
        )
        screen.keys(*buttons)
    assert screen.message == "Solved! You found them all."

    tab_to(screen, "Next puzzle")
    screen.keys("Enter")
    browser_page.locator(f"[data-id='{CARDS.id}'] h2:focus").wait_for()
    for label in ("3", "5", "7", "Sorry!", "16 of 45"):
        tab_to(screen, label)
        screen.keys("Enter")
    assert screen.message.startswith("Solved!")


def test_the_arrow_keys_reach_every_place(browser_page, tmp_path):
    screen = Screen(browser_page, tmp_path, [MOVES])
    reached = screen.find(".places").evaluate("""(places) => {
        const seen = new Set([places.firstChild]);
        for (const place of seen) {
            for (const way of ["Left", "Right", "Up", "Down"]) {
                place.focus();
                const key = `Arrow${way}`;
                place.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
                seen.add(document.activeElement);
            }
        }
        return seen.size;
    }""")
    assert reached == 60 + 2 * 7


def test_a_screen_reader_is_told_the_position_and_can_press_a_square(browser_page, tmp_path):
    screen = Screen(browser_page, tmp_path, [WIN, LEGAL])
    for name in ("Square 57, red A", "Square 56, can land here"):
        screen.puzzle.get_by_role("button", name=name).dispatch_event("click")
    assert screen.puzzle.get_by_role("status").inner_text().startswith("Yes!")
    assert screen.find(".position").text_content().startswith("The pawns: red A, square 56;")
    screen.go_on(2)
    assert screen.find(".position").text_content().endswith("Square 24 is the marked square.")


def install_axe(folder):
    npm = shutil.which("npm")
    assert npm, "this test needs npm"
    flags = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"]
    subprocess.run([npm, "install", *flags, "--prefix", folder, AXE], check=True, timeout=300)
    return (folder / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def test_axe_finds_nothing_serious(browser_page, tmp_path):
    browser_page.emulate_media(reduced_motion="reduce")
    screen = Screen(browser_page, tmp_path, ALL)
    browser_page.add_script_tag(content=install_axe(tmp_path))

    def serious():
        return [
            (each["id"], [node["html"] for node in each["nodes"]])
            for each in browser_page.evaluate("axe.run().then((result) => result.violations)")
            if each["impact"] in ("serious", "critical")
        ]

    for number in range(1, len(ALL) + 1):
        screen.go_on(number)
        screen.press("Hint", "The answer")
        assert serious() == []
    screen.go_on(ALL.index(CARDS) + 1)
    screen.press("1", "3")
    assert serious() == []
    screen.go_on(ALL.index(WIN) + 1)
    for taps in ([57, 50], ["red/safe5"], [57, 56], [56, "red/home"]):
        screen.tap(*taps)
        assert serious() == []
        if screen.message.startswith("Not quite."):
            screen.press("Undo")
    browser_page.locator("summary:has(h1)").tap()
    assert serious() == []
    assert screen.message.startswith("Solved!")
