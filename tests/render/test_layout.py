from itertools import pairwise, product

import pytest

from sorry_rules import Board, Color, Slide, Zone
from tests.schemas import valid

BOARD = Board()


@pytest.mark.parametrize("color", Color)
def test_neighbouring_squares_have_neighbouring_cells(color):
    def apart(one, other):
        (a, b), (c, d) = BOARD.cell(one, color=color), BOARD.cell(other, color=color)
        return abs(a - c) + abs(b - d)

    safety = [BOARD.safety_entry(color), "safe1", "safe2", "safe3", "safe4", "safe5"]
    assert {apart(*pair) for way in ([*BOARD.track, 0], safety) for pair in pairwise(way)} == {1}
    assert apart("safe5", "home") == apart("start", BOARD.start_circle(color)) == 2


def test_no_two_squares_share_a_cell_and_all_are_on_the_grid():
    cells = [BOARD.cell(square) for square in BOARD.track]
    for color, zone in product(Color, Zone):
        column, row = BOARD.cell(zone, color=color)
        spread = (-1, 0, 1) if zone in ("start", "home") else (0,)
        cells += [(column + x, row + y) for x, y in product(spread, spread)]
    assert len(cells) == len(set(cells))
    assert {number for cell in cells for number in cell} == set(range(BOARD.size))


def test_the_slides_follow_the_rule_set():
    assert BOARD.slides("red")[:2] == (
        Slide("blue", (16, 17, 18, 19)),
        Slide("blue", (24, 25, 26, 27, 28)),
    )
    boards = [Board(f"classic+slides:{which}") for which in ("others", "all", "none")]
    assert [(len(b.slides("red")), len(b.slides())) for b in boards] == [(6, 8), (8, 8), (0, 0)]


def test_the_json_form_has_it_all():
    data = valid("board", Board("modern").to_json())
    green = data["colors"]["green"]
    assert (data["rules"], data["size"], data["track"]["59"]) == ("modern", 16, [0, 1])
    assert (green["start_circle"], green["safety_entry"]) == ("49", "47")
    assert green["cells"]["safe1"] == [1, 13]
    assert green["slides"][0] == {"color": "red", "squares": ["1", "2", "3", "4"]}
