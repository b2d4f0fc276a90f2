import re

import pytest

from sorry_rules import PHRASES, SorryError, describe, parse_move, parse_state, why_illegal

STATE = parse_state("red=13 yellow=18")
MOVE = parse_move(STATE, "3:13-16")


def test_a_name_is_left_as_written_and_other_players_keep_their_colours():
    words = describe(STATE, MOVE, names={"red": "de {Vries}"})
    assert words == "de {Vries} moves from 13 to 16, slides to 19 and bumps yellow's pawn on 18."


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("7:13-14,17-23", "Ana splits the 7: moves from 13 to 14, then moves from 17 to 23."),
        ("11:13x40", "Ana switches their pawn on 13 with yellow's on 40."),
        ("3:13-16", "Ana moves from 13 to 16, slides to 19 and bumps their own pawn on 17."),
        (
            "sorry:start-40",
            "Ana plays Sorry!: takes a pawn from Start to 40 and bumps yellow's pawn on 40.",
        ),
    ],
)
def test_a_player_with_a_name_is_not_called_it(move, words):
    state = parse_state("red=13,17 yellow=40")
    assert describe(state, parse_move(state, move), names={"red": "Ana"}) == words


def test_phrases_give_another_language():
    spanish = {
        "red": "rojo",
        "yellow": "amarillo",
        "and": " y ",
        "move": "va de {source} a {target}",
        "slide": "se desliza",
        "bump": "come a {owner}",
    }
    words = describe(STATE, MOVE, phrases=spanish)
    assert words == "Rojo va de 13 a 16, se desliza y come a amarillo."


def test_every_field_is_text_so_a_format_that_is_accepted_also_works():
    as_text = {key: re.sub(r"\{(\w+)\}", r"{\1:s}", phrase) for key, phrase in PHRASES.items()}
    assert describe(STATE, MOVE, phrases=as_text) == describe(STATE, MOVE)


@pytest.mark.parametrize("phrase", ["{nobody}", "{", "{}", "{0}", "{source.real}", "{source:d}"])
def test_a_phrase_with_a_wrong_field_is_refused_with_the_right_ones(phrase):
    with pytest.raises(SorryError, match=r"its fields are \{source\} and \{target\}"):
        describe(STATE, MOVE, phrases={"move": phrase})


def test_an_unknown_key_or_colour_is_refused():
    with pytest.raises(SorryError, match="no phrase 'jump'"):
        describe(STATE, MOVE, phrases={"jump": "salta"})
    with pytest.raises(SorryError, match="purple"):
        describe(STATE, MOVE, names={"purple": "Ana"})


@pytest.mark.parametrize("parameter", ["names", "phrases"])
@pytest.mark.parametrize("given", [["Ana"], "Ana", {"red": 1}])
def test_names_and_phrases_are_mappings_to_text(parameter, given):
    with pytest.raises(TypeError, match=parameter):
        describe(STATE, MOVE, **{parameter: given})


def test_a_reason_has_the_facts_for_another_wording():
    state = parse_state("red=20,25 yellow=start")
    assert why_illegal(state, parse_move(state, "5:20-25")).to_json() == {
        "rule": "own-square",
        "message": "Red already has a pawn on 25.",
        "params": {"player": "red", "card": "5", "move": "5:20-25"}
        | {"color": "red", "source": "20", "target": "25", "blocker": "red", "square": "25"},
    }


def test_counts_among_a_reasons_params_are_numbers():
    state = parse_state("red=safe4 yellow=start")
    params = why_illegal(state, parse_move(state, "5:safe4-home")).params
    assert (params["count"], params["needed"]) == (5, 2)


@pytest.mark.parametrize(
    ("rules", "move", "sentence"),
    [
        ("classic", "8:20-28", "Red draws an 8 and moves from 20 to 28."),
        (
            "classic",
            "7:20-21,30-36",
            "Red splits the 7: it moves from 20 to 21, then moves from 30 to 36.",
        ),
        ("family", "sorry:keep", "Red keeps the Sorry! card for later."),
        ("classic", "sorry:pass", "Red draws Sorry! and passes."),
        ("classic+hand:2", "5:20-25", "Red plays a 5 and moves from 20 to 25."),
        ("classic+hand:2", "sorry:pass", "Red discards Sorry! and passes."),
    ],
)
def test_a_sentence_can_name_the_card(rules, move, sentence):
    state = parse_state(f"red=20,30 yellow= rules={rules}")
    assert describe(state, parse_move(state, move), card=True) == sentence
