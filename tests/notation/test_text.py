import pytest

from sorry_rules import (
    InvalidStateError,
    NotationError,
    parse_card,
    parse_move,
    parse_rules,
    parse_state,
)

STATE = parse_state("red=12,safe3 yellow=40 turn=yellow saved=red,yellow")


@pytest.mark.parametrize(
    "text",
    [
        "SAVED=Yellow,Red  TURN=yellow\tYELLOW=40\r\nRED=SAFE3,12",
        " red = 12 , safe3 , start yellow =40 turn= yellow saved = red , yellow rules = family ",
        "red=12,\u00a0safe3 yellow=40 turn=yellow saved=red,yellow rules=classic + keep-sorry"
        " + partner-switch",
    ],
)
def test_case_order_and_white_space_do_not_matter(text):
    assert parse_state(text) == STATE


def test_the_rules_argument_applies_only_to_a_position_that_names_none():
    assert str(parse_state("red= blue=", rules="modern").rules) == "modern"
    assert str(parse_state("red= blue= rules=classic", rules="modern").rules) == "classic"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hello", "a position is written like"),
        ("red=3 yellow", "no square '3 yellow'"),
        ("red=3,,4 yellow=5", "no square ''"),
        ("red=3 4 yellow=5", "no square '3 4'"),
        ("red=3=4 yellow=5", "no field '3'"),
        ("red=٣ yellow=5", "no square"),
        ("red=3 yellow=5 turn=red turn=red", "turn is given twice"),
        ("red=3 yellow=5 turn=", "no colour ''"),
        ("red=3 yellow=5 saved=pink", "no colour 'pink': the colours are red, blue, yellow and"),
    ],
)
def test_a_position_that_cannot_be_read_names_the_cause_and_quotes_the_text(text, words):
    with pytest.raises(NotationError, match=words) as refusal:
        parse_state(text)
    assert repr(text) in str(refusal.value)


def test_an_impossible_position_quotes_the_text_too():
    with pytest.raises(InvalidStateError, match="'red=3 yellow=3'"):
        parse_state("red=3 yellow=3")


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        (" SORRY! : Start - 40 ", "sorry:start-40"),
        ("7: yellow/12-15 , Red / 30-34", "7:12-15,red/30-34"),
        ("11:12 X 40", "11:12x40"),
        ("5 : Saved : start-40", "5:saved:start-40"),
        ("3:PASS", "3:pass"),
    ],
)
def test_a_move_is_read_for_the_player_to_move(text, canonical):
    move = parse_move(STATE, text)
    assert (move.player, str(move)) == ("yellow", canonical)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("12-15", "a card, a colon"),
        ("5:kept:start-4", "a card, a colon"),
        ("6:12-18", "no card '6': the cards are 1, 2, 3, 4, 5, 7, 8, 10, 11, 12 and sorry"),
        ("5:", "cannot read ''"),
        ("5:12-60", "no square '60'"),
        ("5:12-red/17", "cannot read"),
        ("5:/12-17", "no colour ''"),
        ("7:12-15,20x30", "a switch cannot"),
        ("7:" + ",".join(["1-2"] * 8), "split has two steps, or up to seven"),
    ],
)
def test_a_move_that_cannot_be_read_names_the_cause(text, words):
    with pytest.raises(NotationError, match=words):
        parse_move(STATE, text)


READERS = [parse_state, parse_rules, parse_card, lambda text: parse_move(STATE, text)]


@pytest.mark.parametrize("read", READERS)
def test_text_past_64_kb_is_refused(read):
    with pytest.raises(NotationError, match="limit is 64 KB"):
        read(" " * 65_537)


def test_text_of_exactly_64_kb_is_read():
    assert parse_state(str(STATE).ljust(65_536)) == STATE


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("piece", ["a", "red=", "5:", "1,", "\x1b[2J", "/", "1-"])
def test_an_error_quotes_only_a_short_and_harmless_piece(read, piece):
    with pytest.raises(NotationError) as refusal:
        read("5:" + piece * 10_000)
    assert len(str(refusal.value)) < 400
    assert str(refusal.value).isprintable()
