"""`play` in a real terminal of 80 by 24."""

import re
import sys

import pytest

from sorry_rules import Game, legal_moves, parse_state
from tests.cli.tmux import terminal

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs tmux")]


def playing(folder, position, *cards, size=(80, 24)):
    Game.from_state(parse_state(position), stack=cards, seed=1).save(folder / "game.json")
    return terminal(folder, "play", "--resume", "game.json", size=size)


def has_the_board(screen):
    lines = screen.splitlines()
    return lines[0].startswith("  0   1>") and lines[15].startswith(" 45  44")


def test_the_board_the_replies_and_the_menu_are_in_view_together(tmp_path):
    position = "red=20,30 blue=6 yellow=37,home,home,home green=50 saved=yellow"
    with playing(tmp_path, position, 5, 3, 4, 1, 8) as game:
        assert has_the_board(game.shows("Red drew a 5"))
        screen = game.type("1", until="Red drew an 8")
        assert has_the_board(screen)
        for words in (
            "B 3:6-9",
            "Y 4:37-33",
            "Yellow is\n",
            "holding 1\n",
            "[3] Blue moves",
            "2. 8:30-38  Red moves",
        ):
            assert words in screen
        for answer, words in [
            ("hint", r"Hint: \d is 8:"),
            ("x", "not a choice"),
            ("help", "a slide begins"),
        ]:
            screen = game.type(answer, until=words)
            assert has_the_board(screen)
            assert "2. 8:30-38" in screen
        assert "Last moves" not in game.type("undo", until="Red drew a 5")


@pytest.mark.parametrize(("size", "pages"), [((80, 24), 2), ((120, 40), 1)])
def test_a_long_menu_hides_no_board_and_every_move_is_on_some_page(tmp_path, size, pages):
    position = "red=6,21,36,51 yellow=start"
    count = len(legal_moves(parse_state(position), 7))
    with playing(tmp_path, position, 7, 3, 5, size=size) as game:
        screens = [game.shows("Red drew a 7")]
        if pages > 1:
            screens.append(game.type("", until=f" {count}\\. "))
        assert all(map(has_the_board, screens))
        numbers = [int(n) for screen in screens for n in re.findall(r"(\d+)\. \d", screen)]
        assert "6-10,21-24~" in screens[0]
        assert numbers == list(range(1, count + 1))
        game.type(count, until="Red drew a 5")


def test_the_split_picker_keeps_the_board_and_marks_slides_and_bumps(tmp_path):
    with playing(tmp_path, "red=6,21,36 yellow=26 rules=classic+any-split", 7) as game:
        game.shows("4. Split the 7")
        screen = game.type("4", until="First part")
        assert has_the_board(screen)
        assert "] 24~!" in screen
        assert has_the_board(game.type("6-7", until="So far: 6-7"))


def test_a_small_terminal_gets_the_plain_dialogue(tmp_path):
    with playing(tmp_path, "red=20,30 yellow=", 5, 3, 8, size=(70, 15)) as game:
        game.shows("2. 5:30-35")
        assert "Last moves" not in game.type("2", until="Red drew an 8")
