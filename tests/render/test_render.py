import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sorry_rules
from sorry_rules import Board, IllegalMoveError, SorryError, parse_state, render
from sorry_rules.strategies import moves, states

SVG = "{http://www.w3.org/2000/svg}"
STATE = parse_state("red=21,safe2 yellow=26,home")


@given(states())
def test_the_text_fits_a_terminal_and_shows_each_pawn_in_its_place_without_colour(state):
    text = render.text(state)
    lines = text.splitlines()
    assert text.isascii()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert re.sub(r"\x1b\[[0-9;]*m", "", render.text(state, ansi=True)) == text
    for color in state.players:
        for square in state.pawns(color):
            column, row = Board().cell(square, color=color)
            if square in ("start", "home"):
                room = lines[row + 1][4 * column - 1 : 4 * column + 5]
                assert room.count(color[0].upper()) == state.pawns(color).count(square)
            else:
                assert lines[row][4 * column :].startswith(f"[{color[0].upper()}]")


@given(states(), st.data())
def test_the_svg_is_well_formed_and_letters_each_pawn_in_its_place(state, data):
    picture = ElementTree.fromstring(render.svg(state, move=data.draw(moves(state)), numbers=True))
    assert picture.find(f"{SVG}title").text == str(state)
    letters = [text for text in picture.iter(f"{SVG}text") if text.text in tuple("RBYG")]
    pawns = [(color, square) for color in state.players for square in state.pawns(color)]
    for letter, (color, square) in zip(letters, pawns, strict=True):
        column, row = Board().cell(square, color=color)
        slack = 1 if square in ("start", "home") else 0
        assert letter.text == color[0].upper()
        assert abs(float(letter.get("x")) // 40 - column) <= slack
        assert abs(float(letter.get("y")) // 40 - row) <= slack


def test_numbers_highlights_and_arrows_come_only_when_asked_for():
    plain = render.svg(STATE)
    assert ">59<" in render.svg(STATE, numbers=True)
    assert ">59<" not in plain
    ringed = render.svg(STATE, highlight=[21, "safe2", ("yellow", "home")])
    assert ringed.count("<circle") == plain.count("<circle") + 6
    assert "dasharray" in render.svg(STATE, move="3:21-24")
    assert "dasharray" not in plain
    with pytest.raises(IllegalMoveError):
        render.svg(STATE, move="3:21-25")


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("red", "Red is holding 1 Sorry! card"),
        ("blue,blue,yellow", "Sorry! cards held: blue 2, yellow 1"),
    ],
)
def test_saved_cards_are_named_in_the_caption(saved, words):
    state = parse_state(f"red=5 blue=6 yellow=7 saved={saved}")
    assert f"Red to move. {words}. Rules" in render.text(state)
    assert f">{words}<" in render.svg(state)


def test_a_picture_shows_itself_in_a_notebook():
    assert sorry_rules.render.svg(STATE, size=300)._repr_svg_().count('width="300"') == 1


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"size": -5}, SorryError, "size must be 1 to"),
        ({"highlight": [("pink", 3)]}, SorryError, "no colour 'pink'"),
        ({"highlight": [("red", 3, 4)]}, TypeError, "each of highlight"),
    ],
)
def test_a_bad_option_of_a_picture_is_refused(options, error, words):
    with pytest.raises(error, match=words):
        render.svg(STATE, **options)
