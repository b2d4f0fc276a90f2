"""The puzzle page in a browser, as a solver meets it."""

from sorry_rules.puzzles import puzzles_to_html

PHONE = {"width": 390, "height": 720}


class Screen:
    def __init__(self, page, folder, puzzles, **options):
        path = folder / "puzzles.html"
        path.write_text(puzzles_to_html(puzzles, **options), encoding="ascii")
        page.set_viewport_size(PHONE)
        page.set_default_timeout(15_000)
        page.goto(path.as_uri())
        self.page, self.puzzle = page, page.locator(".puzzle:visible")

    def find(self, selector):
        return self.puzzle.locator(selector)

    def texts(self, selector):
        return self.find(selector).all_inner_texts()

    @property
    def message(self):
        return self.find(".say").inner_text()

    def middle(self, place):
        box = self.find(f"[data-place='{place}']").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *places, off=(0, 0)):
        """Touch places, so many pixels off their middles, and return the message."""
        for place in places:
            x, y = self.middle(place)
            self.page.touchscreen.tap(x + off[0], y + off[1])
        return self.message

    def press(self, *labels):
        for label in labels:
            self.puzzle.get_by_role("button", name=label, exact=True).tap()
        return self.message

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.message

    def go_on(self, number):
        self.page.locator("nav a").nth(number - 1).tap()
        self.page.locator(".puzzle").nth(number - 1).wait_for()

    def wait_for_pawn(self, letter, place):
        """Wait until a pawn is drawn on a square."""
        is_there = """([letter, x, y]) => {
            const pawns = document.querySelectorAll(".puzzle:not([hidden]) .pawn");
            const box = [...pawns].find((p) => p.textContent === letter).getBoundingClientRect();
            return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 6;
        }"""
        self.page.wait_for_function(is_there, arg=[letter, *self.middle(place)])

    def is_all_in_view(self):
        boxes = [self.find(part).bounding_box() for part in (".question", ".board", ".say")]
        return self.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"] and all(
            box["y"] >= 0 and box["y"] + box["height"] <= PHONE["height"] for box in boxes
        )
