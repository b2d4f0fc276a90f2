"""The words for rules and cards, which reports, puzzles and the `rules` command share."""

import pytest
from hypothesis.vendor.pretty import pretty

from sorry_rules import parse_card, parse_state
from sorry_rules.core.cards import CardCounts
from sorry_rules.core.rulebook import card_words, partner_words, text_of
from sorry_rules.core.rules import CLASSIC, nobody_won, read_rules

TAKES = "put a pawn from Start in the place of an opponent's on the track, and bump it"


@pytest.mark.parametrize(
    ("card", "rules", "words"),
    [
        ("sorry", "classic", TAKES),
        ("sorry", "family", f"{TAKES}, or keep the card for later"),
        ("5", "classic+any-start", "move a pawn forward 5, which can take it out of Start"),
        ("7", "classic", "move a pawn forward 7, or split the 7 steps between two pawns"),
        ("10", "classic", "move a pawn forward 10, or move a pawn back 1"),
    ],
)
def test_a_cards_words_follow_the_rule_set(card, rules, words):
    assert card_words(parse_card(card), read_rules(rules)) == words


def test_an_eleven_switches():
    assert ", or switch: " in card_words(parse_card(11), CLASSIC)


def test_an_option_that_is_off_says_so_and_an_unknown_rule_is_still_named():
    assert text_of("overshoot", CLASSIC).startswith("Only under overshoot: A forward count")
    assert text_of("house", CLASSIC) == "The rule house forbids it."


def test_giving_up_names_the_limit():
    assert "nobody won the game within the limit of 20,000 moves" in str(nobody_won(1, CLASSIC))


def test_what_is_no_card_is_not_among_the_counts():
    counts = CardCounts({parse_card(7): 4})
    assert (counts["7"], counts.get("joker")) == (4, None)


def test_a_failing_property_test_shows_a_position_as_its_repr():
    state = parse_state("red=13 yellow=18")
    assert pretty(state) == repr(state)


@pytest.mark.parametrize(
    ("card", "rules", "words"),
    [
        ("sorry", "classic+teams", "A Sorry! card takes a partner's place only when no opponent"),
        ("11", "family+teams", "When the team has no other use for an 11 and no opponent"),
    ],
)
def test_a_card_that_can_be_played_against_a_partner_says_when(card, rules, words):
    assert partner_words(parse_card(card), read_rules(rules)).startswith(words)
    assert not partner_words(parse_card(card), read_rules("classic+teams+partners-block"))


def test_a_hand_is_mentioned_only_where_there_is_one():
    assert "hand" not in text_of("drawn-card", CLASSIC)
    assert "hand" in text_of("drawn-card", read_rules("classic+hand:5"))
