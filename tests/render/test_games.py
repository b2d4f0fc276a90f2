from xml.etree import ElementTree

import pytest

from sorry_rules import Game, HouseRule, View, parse_state, render
from tests.game.playing import stacked

SVG = "{http://www.w3.org/2000/svg}"
BEFORE_SPLIT = stacked("red=13,35 yellow=18,50", 7, 11)
SPLIT = BEFORE_SPLIT.play("7:13-16,35-39")
BEFORE_SWITCH = stacked("red=13 yellow=37", 11, "sorry")
SWITCH = BEFORE_SWITCH.play(next(m for m in BEFORE_SWITCH.legal_moves() if m.kind == "switch"))
THREE = stacked("red=home,home,home,safe5 blue=home,home,home,safe5 yellow=9", 1, 1)
WON = THREE.play("1:safe5-home")


def marks(picture):
    """Returns the lines of a picture, which include its arrows and crosses."""
    return [line.attrib for line in ElementTree.fromstring(picture).iter(f"{SVG}polyline")]


def captions(subject):
    """Returns the texts in the middle of the picture, from top to bottom."""
    texts = ElementTree.fromstring(render.svg(subject)).iter(f"{SVG}text")
    return [text.text for text in texts if text.get("x") == "320" and text.text]


def notes(subject):
    return " ".join(render.text(subject).splitlines()[18:])


@pytest.mark.parametrize(("before", "game"), [(BEFORE_SPLIT, SPLIT), (BEFORE_SWITCH, SWITCH)])
def test_the_last_move_is_drawn_on_the_current_board(before, game):
    assert marks(render.svg(game)) == marks(render.svg(before.state, move=game.last_move))
    assert marks(render.svg(game)) != marks(render.svg(game.state))
    assert render.text(game).splitlines()[:16] == render.text(game.state).splitlines()[:16]
    assert f"Last move: red {game.last_move}" in captions(game)


def test_the_drawn_card_is_shown():
    assert captions(SPLIT) == ["11", "Yellow to move", "Last move: red 7:13-16,35-39"]
    assert notes(SPLIT) == (
        "Yellow to move. Last move: red 7:13-16,35-39. Drawn card: 11. Rules: family"
    )
    assert captions(SWITCH)[0] == "Sorry!"
    assert "Drawn card: Sorry! Rules" in notes(SWITCH)


def test_a_move_that_is_given_replaces_the_arrows_of_the_last_move():
    move = SPLIT.legal_moves()[0]
    assert marks(render.svg(SPLIT, move=move)) == marks(render.svg(SPLIT.state, move=move))


def test_a_move_that_a_house_rule_edited_is_drawn_on_the_edited_board():
    edited = parse_state("red=19,39 yellow=5 turn=yellow")
    rule = HouseRule("teleport", after=lambda before, move, state: edited)
    game = Game.from_state(BEFORE_SPLIT.state, stack=[7], house_rules=[rule]).play(SPLIT.last_move)
    assert marks(render.svg(game)) == marks(render.svg(SPLIT))
    assert render.text(game).splitlines()[:16] == render.text(edited).splitlines()[:16]


def test_a_game_restored_by_undo_names_its_last_move_without_arrows():
    restored = SPLIT.play(SPLIT.legal_moves()[0]).undo()
    assert captions(restored) == captions(SPLIT)
    assert marks(render.svg(restored)) == marks(render.svg(SPLIT.state))


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (THREE.resign("yellow"), ["1", "Red to move", "Yellow resigned"]),
        (THREE.resign("red").resign("blue"), ["Yellow won:", "the others resigned"]),
        (WON, ["Red won", "Last move: red 1:safe5-home"]),
        (WON.play_on(), ["1", "Red won", "The places: red", "Blue to move"]),
        (WON.play_on().resign("blue"), ["Red won", "The places: red, yellow and blue"]),
    ],
)
def test_the_caption_is_the_true_result(game, expected):
    assert captions(game) == expected


@pytest.mark.parametrize("draw", [render.text, render.svg, render.png])
def test_every_view_is_drawn_like_its_game(draw):
    sent = View.from_json(SPLIT.view("yellow").to_json())
    assert draw(SPLIT) == draw(SPLIT.view("red")) == draw(sent) != draw(SPLIT.state)


@pytest.mark.parametrize("draw", [render.text, render.svg])
def test_a_picture_does_not_depend_on_the_hands(draw):
    one, other = (Game.new(2, rules="family+hand:5", seed=seed) for seed in (1, 2))
    assert one.cards != other.cards
    assert draw(one) == draw(other) == draw(one.view("red"))


@pytest.mark.parametrize("draw", [render.text, render.svg, render.png])
def test_anything_else_is_refused(draw):
    with pytest.raises(TypeError, match="a Game or a View"):
        draw("red=13 yellow=18")
