"""The puzzle page in a browser, as a solver meets it."""

import re

from sorry_rules.puzzles import puzzles_to_html

PHONE = {"width": 390, "height": 720}

# The controls at a point, and a little way around it, where a second tap might fall.
UNDER_THE_FINGER = """async ([x, y]) => {
    await new Promise((resume) => setTimeout(() => requestAnimationFrame(resume)));
    return [[0, 0], [-8, 0], [8, 0], [0, -8], [0, 8]].map(([right, down]) => {
        const element = document.elementFromPoint(x + right, y + down);
        const control = element?.closest("button, a, summary, .board");
        if (control?.matches("summary:has(h1)")) return "contents";
        if (control?.matches(".choices [aria-disabled=true]")) return null;
        return control?.matches(".board") ? "board" : control?.textContent ?? null;
    });
}"""


class Screen:
    def __init__(self, page, folder, puzzles, size=PHONE, **options):
        path = folder / "puzzles.html"
        path.write_text(puzzles_to_html(puzzles, **options), encoding="ascii")
        page.set_viewport_size(size)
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

    def touch(self, x, y):
        """Touch the screen, and check that no other control comes under the finger."""
        before = self.page.evaluate(UNDER_THE_FINGER, [x, y])
        self.page.touchscreen.tap(x, y)
        self.finger = x, y
        after = self.page.evaluate(UNDER_THE_FINGER, [x, y])
        assert {new for old, new in zip(before, after, strict=True) if new != old} <= {None}

    def reach(self, control):
        """Scroll to a control if it is out of sight, and return its middle."""
        return control.evaluate("""(control) => {
            const middle = () => {
                const { x, y, width, height } = control.getBoundingClientRect();
                return [x + width / 2, y + height / 2];
            };
            const isSeen = control.contains(document.elementFromPoint(...middle()));
            if (!isSeen) control.scrollIntoView({ block: "center" });
            return middle();
        }""")

    def tap(self, *places, off=(0, 0)):
        """Touch places, so many pixels off their middles, and return the message."""
        for place in places:
            x, y = self.reach(self.find(f"[data-place='{place}']"))
            self.touch(x + off[0], y + off[1])
        return self.message

    def press(self, *labels):
        for label in labels:
            name = re.compile(f"^{re.escape(label)}$")
            self.touch(*self.reach(self.find("button, a, summary").filter(has_text=name)))
        return self.message

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.message

    def go_on(self, number):
        contents, link = self.page.locator("summary:has(h1)"), self.page.locator("nav a")
        for control in (contents, link.nth(number - 1), contents):
            self.touch(*self.reach(control))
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
