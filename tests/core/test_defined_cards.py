"""The option `card-N`. The cases and the properties check the moves; this checks the rest."""

import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sorry_rules import (
    Card,
    InvalidStateError,
    Move,
    NotationError,
    Rules,
    Step,
    apply,
    describe,
    initial_state,
    is_legal,
    legal_moves,
    move_from_json,
    move_to_json,
    next_steps,
    outcomes,
    parse_card,
    parse_move,
    parse_rules,
    perft,
    state_from_json,
    state_to_json,
    why_illegal,
)
from sorry_rules.core.rulebook import card_words, in_force, settings, text_of
from sorry_rules.near_misses import near_misses_of
from sorry_rules.strategies import cards, rule_sets, states
from tests.core.rulebook import position, reason
from tests.schemas import valid

PRINTED = (
    "card-1:1/start+card-2:2/start/again+card-3:3+card-4:back4+card-5:5+card-6:none+card-7:7/split"
    "+card-8:8+card-9:none+card-10:10/back1+card-11:11/switch+card-12:12"
)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        (f"classic+{PRINTED}", "classic"),
        ("Classic + Card-6 : START / 6", "classic+card-6:6/start"),
        (
            "classic+card-9:again/back2/switch/9/back1/3",
            "classic+card-9:3/9/back1/back2/switch/again",
        ),
        ("classic+card-12:none+card-4:4+teams", "classic+teams+card-4:4+card-12:none"),
        ("classic+card-6:6/start+card-6:start/6", "classic+card-6:6/start"),
        ("classic+card-2:2/start+no-redraw", "classic+no-redraw"),
        ("modern+card-2:2/start/again", "modern+card-2:2/start/again"),
        ("modern+card-3:3/start", "modern+card-3:3/start"),
        ("classic+card-7:7+keep-sorry+partner-switch", "family+card-7:7"),
    ],
)
def test_a_definition_has_one_canonical_text(typed, canonical):
    assert str(parse_rules(typed)) == canonical
    assert parse_rules(canonical) == parse_rules(typed)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ("card-6:jump", NotationError, "no power 'jump': the powers are 1 to 12, back1"),
        ("card-6:13", NotationError, "no power '13'"),
        ("card-6:back0", NotationError, "no power 'back0'"),
        ("card-6:6/", NotationError, "no power ''"),
        ("card-6:6/start/6", NotationError, "the power 6 is given twice"),
        ("card-6", NotationError, "powers follow a colon, as in 'card-6:6/start'"),
        ("card-13:1", NotationError, "can define card-1 to card-12"),
        ("card-6=6", NotationError, "as in 'card-6:6/start'"),
        ("card-6:6+start", NotationError, "join a card's powers with /, as in 'card-6:6/start'"),
        ("card-sorry:4", NotationError, "the Sorry! card cannot be redefined"),
        ("card-6:6+card-6:none", NotationError, "in two ways, card-6:6 and card-6:none"),
        ("card-6:none/6", InvalidStateError, "so it has no other power"),
        ("card-6:again", InvalidStateError, "needs a power that moves a pawn"),
        ("card-6:split", InvalidStateError, "exactly one forward count"),
        ("card-6:1/split", InvalidStateError, "of 2 or more"),
        ("card-6:3/6/split", InvalidStateError, "exactly one forward count"),
        ("card-8:8/split+any-split", InvalidStateError, "split needs a count of 7 or less"),
    ],
)
def test_a_definition_that_is_not_accepted_says_why(options, error, words):
    with pytest.raises(error, match=words):
        parse_rules(f"classic+{options}")


def test_a_card_option_without_a_preset_is_shown_with_one():
    with pytest.raises(NotationError, match=r"as in 'classic\+card-6:6'"):
        parse_rules("card-6:6")


@given(rule_sets(any_split=True, defined_cards=True))
def test_a_rule_set_survives_its_text_its_repr_its_json_and_a_pickle(rules):
    assert (
        parse_rules(str(rules)) == eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules
    )
    state = initial_state(rules=rules)
    assert state_from_json(valid("state", state_to_json(state))) == state


def test_the_constructor_takes_the_options_text():
    rules = Rules(card_options=["card-6:start/6"])
    assert rules.card_options == ("card-6:6/start",)
    assert attrs.evolve(rules, card_options=()) == Rules()
    with pytest.raises(TypeError, match="card_options must be a list"):
        Rules(card_options="card-6:6")


def test_the_deck_has_four_of_each_card_and_a_fifth_1():
    rules = parse_rules("classic+card-9:9+card-3:none")
    assert " ".join(rules.cards) == "1 2 4 5 7 8 9 10 11 12 sorry"
    assert (rules.deck[1], rules.deck[9], 3 in rules.deck, rules.deck.total()) == (5, 4, False, 45)
    assert parse_rules("classic+card-1:none").deck.total() == 40


def test_card_iterates_over_the_printed_cards_but_has_a_6_and_a_9():
    assert tuple(Card) == parse_rules("classic").cards == tuple(reversed(Card))[::-1]
    assert len(Card) == 11
    assert (parse_card(6), parse_card("9")) == ("6", "9")
    assert pickle.loads(pickle.dumps(parse_card(6))) is Card("6")
    move = Move("red", 6, "step", [Step("red", 5, 11)])
    assert move_from_json(valid("move", move_to_json(move))) == move


@pytest.mark.parametrize(("rules", "card"), [("classic", "6"), ("classic+card-12:none", "12")])
def test_a_call_that_knows_the_rule_set_refuses_a_card_that_it_lacks(rules, card):
    state = position(f"red=5 yellow= rules={rules}")
    move = Move("red", card, "pass")
    calls = [
        *((call, card) for call in (legal_moves, outcomes, next_steps)),
        (legal_moves, parse_card(card)),
        *((call, move) for call in (apply, is_legal, why_illegal, describe)),
        (parse_move, str(move)),
    ]
    for call, argument in calls:
        with pytest.raises(
            NotationError, match=f"no card '{card}': the cards are 1, 2, 3, 4, 5, 7,"
        ):
            call(state, argument)


def test_perft_tries_each_of_the_rule_sets_cards():
    assert perft(initial_state(2, rules="classic+card-6:6+card-9:9+card-3:none"), 1) == 12


@pytest.mark.parametrize(
    ("options", "move", "told"),
    [
        (
            "card-7:7",
            "7:20-23,30-34",
            "seven-split: No card can be split. With a 7 you may move a pawn forward 7.",
        ),
        ("card-5:5/split", "8:20-24,30-34", "seven-split: Only a 5 or a 7 can be split, not an 8."),
        (
            "card-5:5/split",
            "5:20-23,30-34",
            "seven-split: The two parts must both go forward, and add up to five before any slide."
            " These add up to 7.",
        ),
        (
            "card-11:11+card-9:switch",
            "11:20x40",
            "eleven-switch: Only a 9 switches pawns, not an 11. With an 11 you may move a pawn"
            " forward 11.",
        ),
        (
            "card-6:start",
            "6:20-26",
            "card-distance: A 6 moves no pawn by a count. With a 6 you may bring a pawn out of"
            " Start onto its start circle.",
        ),
        (
            "card-6:2/6/back3",
            "6:20-25",
            "card-distance: From 20, a 6 takes a pawn to 22, 26 or 17, not to 25.",
        ),
        (
            "card-6:6/start",
            "5:start-4",
            "leave-start: A pawn needs a 1, a 2 or a 6 to leave Start, not a 5.",
        ),
        (
            "card-1:1+card-2:2",
            "5:start-4",
            "leave-start: No number card takes a pawn out of Start.",
        ),
        (
            "start:count+card-6:2/6/start",
            "6:start-4",
            "start: From Start, a 6 takes a pawn to 5 or 9. It goes the whole count.",
        ),
    ],
)
def test_a_refusal_names_the_ordinary_rule_and_says_what_this_card_does(options, move, told):
    assert str(reason(f"red=20,30 yellow=40 rules=classic+{options}", move)) == told


@given(states(rules=rule_sets(defined_cards=True)), st.data())
def test_every_near_miss_with_any_card_has_a_reason(state, data):
    card = data.draw(cards(rules=state.rules))
    for move in near_misses_of(state, card, thorough=True)[:60]:
        assert why_illegal(state, move).message.endswith(".")


def test_a_sentence_names_the_card_that_was_split():
    state = position("red=20,30 yellow= rules=classic+card-5:5/split")
    assert describe(state, parse_move(state, "5:20-22,30-33")).startswith("Red splits the 5:")


def test_the_rules_in_words_name_the_rule_sets_cards():
    rules = parse_rules("family+teams+no-redraw+card-5:5/split/again+card-7:7+card-11:11+card-2:2")
    assert text_of("seven-split", rules).startswith("Only a 5 can be split")
    assert text_of("draw-again", rules).startswith("After a 5 ")
    assert {"eleven-switch", "eleven-optional"}.isdisjoint(in_force(rules))
    assert {"partner-switch", "no-redraw"}.isdisjoint(settings(rules))
    assert card_words(Card.FIVE, rules) == (
        "move a pawn forward 5, or split the 5 steps between two pawns, and either way draw again"
    )
