from xml.etree import ElementTree

import pytest

from sorry_rules import Color, parse_state
from sorry_rules.core.board import read_square
from sorry_rules.render.layers import loose_svg

BEFORE = parse_state("red=10 blue=20")


def words_of(**squares):
    pawns = {Color(color): list(map(read_square, each.split())) for color, each in squares.items()}
    picture = ElementTree.fromstring(loose_svg(pawns, BEFORE, "Blue next"))
    return [text.text or "" for text in picture.iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("red", "blue", "warnings"),
    [
        ("13 13", "20", ["2 pawns on 13"]),
        ("20 20", "20", ["3 pawns on 20"]),
        ("safe2 safe2", "7 7", ["2 pawns on safe2", "2 pawns on 7"]),
        ("start start start start start", "20", ["5 pawns in Start"]),
        ("safe2 home home", "safe2 start start start start", []),
    ],
)
def test_a_loose_picture_has_every_pawn_and_names_the_overfull_squares(red, blue, warnings):
    words = words_of(red=red, blue=blue)
    assert [each for each in words if "pawns" in each] == warnings
    assert (words.count("R"), words.count("B")) == (len(red.split()), len(blue.split()))
