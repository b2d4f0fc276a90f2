"""The page in the real Chromium, by touch at the size of a phone.

`Screen` checks after every tap that no other control has come under the finger.
"""

import copy
import html
import json
import re

import attrs
import pytest

from sorry_rules.puzzles import generate, puzzles_to_html
from sorry_rules.puzzles.export.app import app_json
from tests.puzzles.examples import (
    ALL,
    BEST,
    CARDS,
    HOME,
    ILLEGAL,
    LEGAL,
    MOVES,
    RIVALS,
    WIN,
    legal,
    made,
)
from tests.puzzles.screen import Screen

pytestmark = pytest.mark.slow

FOUR_COLOURS = (
    "red=57,home,home,home blue=20,home,home,home yellow=35,home,home,home green=8,home,home,home"
)
EIGHT_CARDS = made("win", f"{FOUR_COLOURS} rules=classic", 10, 2, 2, 2, 3, "sorry", 8, 12)


@pytest.fixture
def show(browser_page, tmp_path):
    return lambda *puzzles, **options: Screen(browser_page, tmp_path, puzzles, **options)


def test_a_win_is_solved_and_a_stray_tap_leaves_it_so(show):
    screen = show(WIN)
    assert screen.texts(".card.red b") == ["10", "12"]
    assert screen.tap(57, 56) == "Yes! A goes back 1. Yellow's B goes forward 3. Play your 12."
    screen.wait_for_pawn("B", 23)
    screen.find(".card.current").filter(has_text="12").wait_for()
    assert screen.texts(".card.played b") == ["10", "3"]
    solved = screen.tap(56, "red/home")
    assert solved == "Solved! A goes forward 12, reaches Home, and wins the game."
    assert screen.tap(30, 23) == solved
    assert screen.is_all_in_view()


def test_a_wrong_tap_gets_its_reason_and_the_pawn_stays_lifted(show):
    screen = show(WIN)
    assert screen.tap(20) == "That pawn is yellow's."
    assert screen.tap(57, 55) == "The 10 cannot take that pawn there."
    assert screen.find(".target").count() == 2
    assert screen.press("Pass") == "This card can be used, so you cannot pass."
    assert screen.tap(56).startswith("Yes!")


def test_a_tap_goes_to_the_nearest_sensible_square(show):
    screen = show(WIN)
    assert screen.tap(57, off=(0, -15)).startswith("You picked up A.")  # on the edge of 58
    assert screen.tap(56, off=(22, 4)).startswith("Yes!")  # beside the track


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_refutation_is_played_out_and_stays_until_the_next_try(show, motion):
    screen = show(HOME)
    screen.page.emulate_media(reduced_motion=motion)
    screen.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...all) {
            window.glided = true;
            return animate.apply(this, all);
        };
    }""")
    assert screen.tap("yellow/start", 36) == (
        "Not quite. B comes out of Start with the Sorry! card, and bumps red's E."
        " Red's F goes back 4, and bumps A."
        " Now you cannot bring a pawn Home with your 8: B is 62 steps from Home."
    )
    screen.puzzle.get_by_text("Press Undo to try again.").wait_for()
    screen.wait_for_pawn("B", 36)
    screen.wait_for_pawn("F", 30)
    assert screen.page.evaluate("!!window.glided") == (motion != "reduce")
    assert screen.texts(".story li")[-1] == "Red's F goes back 4, and bumps A."
    assert screen.tap(36).startswith("Not quite.")  # the second tap of a double tap
    assert screen.press("Undo").startswith("Play your Sorry!")
    screen.wait_for_pawn("A", 30)


def test_all_moves_are_found_and_listed_with_no_targets_shown(show):
    screen = show(MOVES)
    assert screen.texts(".caption") == [app_json(MOVES)["turns"][0]["prompt"]]  # and no count
    screen.tap(40)
    assert screen.find(".target, [aria-label*='can land']").count() == 0
    assert screen.tap(45, "red/safe4", "red/home").endswith("Found 1 so far.")
    assert screen.tap("red/safe4", "red/home", 40, 45).startswith("You already have that one.")
    assert screen.tap(40, 47).endswith("Found 2 so far.")
    screen.tap(40, 49)  # the end of the slide from 46
    assert len(screen.texts(".found li")) == 2
    assert screen.tap("red/safe4", "red/safe5") == "Solved! You found them all."
    assert len(screen.texts(".found li")) == 3


def test_undo_takes_back_a_lift_and_half_a_split_but_no_right_move(show):
    screen = show(MOVES, WIN)
    screen.tap(40, 45, "red/safe4")
    assert screen.press("Undo").startswith("Now move another pawn")
    screen.wait_for_pawn("B", 45)
    assert screen.press("Undo").startswith("Find every legal move.")
    screen.wait_for_pawn("B", 40)
    screen.go_on(2)
    screen.tap(57, 56, 56)
    assert screen.press("Undo", "Undo").startswith("Play your 12.")
    assert screen.keys("Escape").startswith("Play your 12.")


def test_escape_puts_down_a_pawn_that_the_mouse_picked_up(show):
    screen = show(WIN)
    screen.page.mouse.click(*screen.middle(57))
    assert screen.message.startswith("You picked up A.")
    assert screen.keys("Escape").startswith("Play your 10.")


def test_the_page_works_in_a_frame_as_a_notebook_shows_it(browser_page, tmp_path):
    outer = tmp_path / "notebook.html"
    frame = f'<iframe srcdoc="{html.escape(puzzles_to_html([WIN, CARDS]))}"></iframe>'
    outer.write_text(frame, encoding="utf-8")
    browser_page.goto(outer.as_uri())
    inner = browser_page.frame_locator("iframe")
    inner.get_by_label("Next puzzle").first.click()
    inner.locator(".screen .puzzle").nth(1).wait_for()
    assert "Which cards" in inner.locator(".puzzle:visible .question").inner_text()


def test_a_pawn_in_the_way_gives_the_reason_before_it_is_picked_up(show):
    screen = show(made("moves", "red=20,23,27 yellow=start", 3))
    assert screen.tap(20, 23).endswith("Pawn B is in the way of C.")
    assert screen.tap(23).startswith("You picked up B.")
    assert screen.tap(27).startswith("You picked up A.")


def test_a_button_settles_a_doubt(show):
    screen = show(RIVALS)
    assert screen.tap(20, 31) == "Which do you mean?"
    assert screen.press("Switch places").startswith("Yes! A switches places")


def test_a_best_move_is_solved(show):
    screen = show(BEST)
    assert "You cannot win in time." in screen.tap("red/safe1", "red/safe2")
    assert screen.is_all_in_view()
    screen.press("Undo")
    assert screen.tap("red/safe5", "red/home").startswith("Solved!")
    assert screen.is_all_in_view()


def test_a_goal_is_solved(show):
    screen = show(HOME)
    assert screen.tap("yellow/start", 34).endswith("Play your 8.")
    assert screen.tap(30, "yellow/home").startswith("Solved!")


def test_the_cards_and_their_share_are_found(show):
    screen = show(CARDS)
    assert screen.press("1").startswith("Not quite. A 1 does not do it")
    assert screen.press("3", "5", "3").startswith("You already have that one.")
    assert screen.press("7", "Sorry!").endswith("How many of the 45 cards is that?")
    assert screen.press("16 of 45").startswith("Solved!")
    assert screen.is_all_in_view()


def test_a_move_is_judged_legal_or_not(show):
    screen = show(ILLEGAL, LEGAL)
    assert screen.press("Not legal").endswith("Which rule does it break?")
    assert screen.press("A pawn needs the exact count to get Home.").startswith("Solved!")
    screen.go_on(2)
    assert screen.press("Legal").startswith("Solved!")
    screen.wait_for_pawn("B", 28)
    assert screen.page.inner_text(".score") == "2 of 2 solved"


def test_a_seven_with_too_many_ways_is_chosen_from_a_list(show):
    screen = show(
        made(
            "moves",
            "red=5,20,35 blue=start yellow=10,50 green=start rules=classic+teams+any-split",
            7,
        )
    )
    assert screen.message.endswith("use this list.")
    screen.find(".choices button").last.tap()
    assert "Found 1 so far" in screen.message


def taps_to(steps, index):
    """The options that make a choice, or None."""
    for option in steps["options"]:
        if option.get("choice") == index:
            return [option]
        if "then" in option and (rest := taps_to(option["then"], index)):
            return [option, *rest]
    return None


def choose(screen, turn, index):
    """Make a choice, yielding after each tap."""
    if not turn.get("steps"):
        yield screen.press(turn["choices"][index]["label"])
        return
    for option in taps_to(turn["steps"], index):
        for place in [option["from"], option["to"][0]] if "from" in option else []:
            yield screen.tap(place)
        if "from" not in option or screen.message == "Which do you mean?":
            yield screen.press(option["label"])


def find_all(screen, puzzle):
    (turn,) = app_json(puzzle)["turns"]
    for index in range(len(turn["choices"])):
        list(choose(screen, turn, index))


@pytest.mark.parametrize("rules", ["classic+teams", "classic+keep-sorry+any-split"])
def test_every_move_of_generated_puzzles_can_be_tapped(show, rules):
    pack = list(generate("moves", 5, rules=rules, seed=2))
    screen = show(*pack)
    for number, puzzle in enumerate(pack, 1):
        screen.go_on(number)
        find_all(screen, puzzle)
        assert screen.message.startswith("Solved!")


def test_each_puzzle_has_its_hints_and_its_answer_and_none_shows_notation(show):
    screen = show(*ALL)
    for number, puzzle in enumerate(ALL, 1):
        screen.go_on(number)
        assert screen.is_all_in_view()
        data = app_json(puzzle)
        assert data["why"] not in screen.puzzle.inner_text()
        screen.press("Hint", "Hint", "Hint", "Hint")
        assert screen.texts(".hints li") == data["turns"][0]["hints"]
        screen.press("The answer")
        assert data["why"] in screen.puzzle.inner_text()
        if len(data["main_line"]) > 1:
            assert screen.texts(".answer li") == data["main_line"]
        assert not re.search(r"\w:\w", screen.puzzle.inner_text())


def test_progress_survives_a_reload_and_a_repeated_puzzle_has_its_own(show):
    screen = show(WIN, MOVES, WIN)
    screen.tap(57, 56)
    screen.page.reload()
    assert screen.tap(56, "red/home").startswith("Solved!")
    screen.go_on(2)
    screen.tap(40, 47)
    screen.press("Hint")
    screen.page.reload()
    assert screen.texts(".found li") == ["B goes forward 7."]
    assert len(screen.texts(".hints li")) == 1
    assert screen.page.inner_text(".score") == "1 of 3 solved"
    screen.press("Start over")
    screen.page.reload()
    assert screen.texts(".found li") == []
    screen.go_on(3)
    assert screen.puzzle.get_attribute("data-id") == f"{WIN.id}-2"
    assert screen.message.startswith("Play your 10.")


def test_a_double_tap_on_the_last_move_leaves_the_puzzle_solved(show):
    puzzle = list(generate("moves", 6, seed=5))[-1]
    screen = show(puzzle, WIN)
    find_all(screen, puzzle)
    screen.touch(*screen.finger)
    screen.page.reload()
    assert screen.message.startswith("Solved!")


def test_starting_over_can_be_undone_even_after_a_double_tap_and_a_reload(show):
    screen = show(WIN)
    screen.tap(57, 56, 56, "red/home")
    assert screen.press("Start over", "Start over", "Hint", "Start over").startswith("Play your 10")
    screen.page.reload()
    assert screen.message.endswith("Undo brings your answers back.")
    assert screen.press("Undo", "Undo").startswith("Solved!")
    screen.press("Start over")
    screen.tap(57, 56, 56)
    assert screen.press("Undo", "Undo").startswith("Play your 12.")  # the new answers now count


def test_two_tabs_keep_each_others_answers(show):
    screen = show(MOVES, WIN)
    with screen.page.expect_popup() as popup:
        screen.page.evaluate("open(location.href)")
    other = copy.copy(screen)
    other.page, other.puzzle = popup.value, popup.value.locator(".puzzle:visible")
    other.find(".say").get_by_text("Find every").wait_for()
    screen.tap(40, 47)
    other.find(".found li").wait_for()
    other.press("Hint")
    other.tap(40, 45, "red/safe4", "red/home")
    screen.find(".found li").nth(1).wait_for()
    screen.press("Next")
    screen.tap(57, 56, 56, "red/home")
    other.page.get_by_text("1 of 2 solved").wait_for()
    other.page.reload()
    assert len(other.texts(".found li")) == 2


def test_progress_that_release_1_1_0_saved_is_loaded(show):
    screen = show(WIN, title="T")
    for answers, prompt, hints in [([], "Play your 10.", 2), (["10:57-56"], "Play your 12.", 0)]:
        saved = json.dumps({"answers": answers, "hints": 2})
        screen.page.evaluate(f"saved => localStorage['sorry-rules:T:{WIN.id}'] = saved", saved)
        screen.page.reload()
        assert screen.message.startswith(prompt)
        assert len(screen.texts(".hints li")) == hints


def test_hints_belong_to_the_turn_and_are_shown_with_its_board(show):
    screen = show(WIN)
    first, second = (turn["hints"] for turn in app_json(WIN)["turns"])
    assert first != second
    screen.tap(57, "red/safe5")
    assert screen.press("Hint", "Hint") == f"Hint 2 of {len(first)}. {first[1]}"
    screen.wait_for_pawn("A", 57)
    screen.tap(57, 56)
    assert screen.texts(".hints li") == []
    assert screen.press("Hint") == f"Hint 1 of {len(second)}. {second[0]}"


@pytest.mark.parametrize(
    ("position", "card", "source", "landing"),
    [
        ("red=28 yellow=start rules=classic", 4, 28, 24),
        ("red=19 yellow=start rules=classic+card-6:back3", 6, 19, 16),
        ("red=28 yellow=24 rules=classic", 11, 28, 24),
    ],
)
def test_a_second_tap_puts_down_a_pawn_that_a_slide_would_return(
    show, position, card, source, landing
):
    screen = show(made("moves", position, card))
    assert screen.tap(source, source).startswith("Find every legal move.")
    assert screen.texts(".found li") == []
    screen.tap(source, landing)
    assert len(screen.texts(".found li")) == 1


def test_the_prompt_for_the_rest_of_a_split_names_no_count_of_pawns_or_steps(show):
    screen = show(
        made("moves", "red=5,20,35 yellow=start rules=classic+any-split+card-6:3/split", 6)
    )
    assert screen.tap(5, 6) == "Now move another pawn, for the next part of the split."
    assert screen.tap(20, 21) == "Now move another pawn, for the next part of the split."
    assert screen.tap(35, 36).startswith("Yes!")


def test_only_several_marks_are_numbered(show):
    screen = show(LEGAL, legal("red=20,21 yellow=start", "7:21-25,20-23"))
    assert screen.find(".marks").text_content() == ""
    assert screen.puzzle.get_by_label("Square 24, the marked square").count() == 1
    screen.press("Next")
    assert screen.find(".marks text").all_text_contents() == ["1st", "2nd"]
    assert screen.puzzle.get_by_label("Square 23, the 2nd marked square").count() == 1


def overlaps(screen):
    """The parts of the page that cover one another, spill out of their box, or leave the screen."""
    return screen.page.evaluate("""() => {
        const scrolled = scrollY;
        scrollTo(0, 0);
        const parts = "button, a, summary, h2, .question, .say, .card, .caption, [data-place]";
        const boxes = [...document.querySelectorAll(parts)]
            .filter((part) => part.checkVisibility())
            .map((part) => [part, part.getBoundingClientRect()]);
        scrollTo(0, scrolled);
        const name = (part) => part.dataset.place ?? part.textContent;
        const faults = [];
        boxes.forEach(([part, a], at) => {
            const spills = part.scrollWidth > part.clientWidth + 1 && !part.matches(".played");
            if (a.left < 0 || a.right > innerWidth || spills) faults.push([name(part)]);
            for (const [other, b] of boxes.slice(at + 1)) {
                const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
                const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
                const areSquares = part.dataset.place && other.dataset.place;
                if (across > 2 && down > 2 && !areSquares) faults.push([name(part), name(other)]);
            }
        });
        return faults;
    }""")


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (1280, 720)], ids=str)
def test_nothing_overlaps_or_comes_under_the_finger_at_any_stage(show, size):
    long = "A long title, about the afternoon when everything went wrong"
    eight = attrs.evolve(EIGHT_CARDS, title=long, chapter=long)
    pack = [eight, MOVES, RIVALS, BEST, CARDS, ILLEGAL, LEGAL]
    screen = show(*pack, title=long, size={"width": size[0], "height": size[1]})
    assert screen.find(".card").count() == 8
    for puzzle in pack:
        turns = app_json(puzzle)["turns"]
        turn = turns[0]
        while turn:
            wrong = [at for at, choice in enumerate(turn["choices"]) if not choice["correct"]]
            right = [at for at, choice in enumerate(turn["choices"]) if choice["correct"]]
            for index in wrong[:1] + (right if turn["find"] == "all" else right[:1]):
                screen.press("Undo", "Hint")
                for _ in choose(screen, turn, index):
                    assert overlaps(screen) == []
            following = turn["choices"][index]["next"]
            turn = following and turns[following]
        assert screen.message.startswith("Solved!")
        screen.press("The answer")
        screen.page.evaluate("scrollTo(0, document.body.scrollHeight)")
        screen.press("The answer", "Start over", "Undo")
        assert overlaps(screen) == []
        if puzzle is not pack[-1]:
            screen.press("Next")
    assert screen.page.inner_text(".score") == "7 of 7 solved"


def test_junk_in_storage_is_ignored(show):
    screen = show(WIN, title="T")
    wrong = '{"answers": ["10:57-safe5", {}], "hints": {}}'
    for junk in ["{", "null", "7", '{"answers": "x", "hints": -1}', '{"hints": ["x"]}', wrong]:
        screen.page.evaluate(f"junk => localStorage['sorry-rules:T:{WIN.id}'] = junk", junk)
        screen.page.reload()
        assert screen.press("Hint").startswith("Hint 1 of")
        assert screen.tap(57, 56, 56, "red/home").startswith("Solved!")
        assert screen.page.evaluate("localStorage.length") == 1  # so that was the page's own key


def test_a_split_that_exchanges_the_letters_is_said_to_end_in_the_same_position(show):
    screen = show(made("moves", "red=20,22,home,home yellow=", 7))
    assert "same position" not in screen.tap(20, 21, 22, 28)
    alike = [screen.tap(20, 23, 22, 26), screen.tap(22, 23, 20, 26)]
    assert sum("Your move ends in the same position as this one" in each for each in alike) == 1


def test_the_board_points_to_a_message_that_is_out_of_sight(show):
    screen = show(WIN, size={"width": 320, "height": 480})
    screen.press("Hint")
    assert screen.texts(".caption") == ["Hint 1 of 3. Read below \u2193"]


def test_a_double_tap_on_a_button_answers_only_once(show):
    screen = show(made("moves", "red=58,home,home,home yellow=18", 11))
    screen.page.mouse.dblclick(*screen.reach(screen.find(".choices button")))
    assert screen.message.startswith("Yes! You pass.")


def test_it_works_without_storage(show, browser_page):
    refuse = "Object.defineProperty(window, 'localStorage', {get() { throw Error('off'); }})"
    browser_page.add_init_script(refuse)
    assert show(WIN).tap(57, 56, 56, "red/home").startswith("Solved!")


def test_titles_and_notes_stay_text(show):
    text = "</title></script><script>throw 1</script><img src=x> {{ 1 }} caf\xe9"
    screen = show(attrs.evolve(WIN, chapter=text, title=text, note=text), title=text)
    assert screen.page.title() == screen.page.inner_text("h1") == text
    assert screen.puzzle.inner_text().count(text) == 3
    assert screen.tap(57, 56).startswith("Yes!")
    assert screen.is_all_in_view()


def test_an_empty_pack_is_a_page_with_only_its_title(show):
    assert show(title="None yet").page.inner_text("h1") == "None yet"
