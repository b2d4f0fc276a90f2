from collections import Counter

import pytest

from sorry_rules import Card, Game, InvalidStateError, Reshuffled, SorryError, parse_state
from tests.game.playing import played

STATE = parse_state("red=20 yellow=40")


def test_a_game_deals_only_the_cards_of_its_deck():
    game = played(Game.new(2, deck={1: 2, "5": 3, Card.TEN: 0}, seed=1), 10)
    assert Counter(str(move.card) for move in game.history) == {"1": 4, "5": 6}


def test_a_deck_may_have_one_card_or_a_thousand():
    assert Game.new(2, deck={3: 1}).skip().cards == (Card.THREE,)
    assert Game.new(2, deck={3: 1000}).view(None).pile_size == 999


def test_known_discards_come_back_only_with_the_reshuffle():
    game = Game.from_state(STATE, deck={3: 1, 5: 2}, discards=[5, 5])
    view = game.view("red")
    assert (view.cards, view.pile_size, view.discards) == ((Card.THREE,), 0, (Card.FIVE,) * 2)
    assert Reshuffled() in game.skip().events


@pytest.mark.parametrize(
    ("rules", "deck", "error", "words"),
    [
        ("family", {}, InvalidStateError, "has 0 cards"),
        ("classic+hand:5", {1: 9}, InvalidStateError, "must hold 10"),
        ("family", {"sorry": 9}, InvalidStateError, "save them all"),
        ("family", {1: 1000, 2: 1}, SorryError, "at most 1,000"),
        ("family", {1: -1, 2: 5}, SorryError, "count of 1"),
        ("family", {6: 4}, SorryError, "no card"),
        ("family", {1: 1, "1": 2}, SorryError, "twice"),
        ("family", {1: 1.5}, TypeError, "count of 1"),
        ("family", [1, 2], TypeError, "a mapping"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused(rules, deck, error, words):
    with pytest.raises(error, match=words):
        Game.new(2, rules=rules, deck=deck)


def test_the_deck_must_supply_the_discards_and_the_saved_cards():
    with pytest.raises(InvalidStateError, match="the discards have"):
        Game.from_state(STATE, discards=[5] * 5)
    with pytest.raises(InvalidStateError, match="too few Sorry"):
        Game.from_state(STATE.replace(saved=["red"]), deck={1: 5})


def test_players_may_be_any_iterable_of_colours():
    expected = Game.new(["red", "green"], seed=1)
    names = {"red": "Ana", "green": "Luis"}
    for players in names, names.keys(), set(names), iter(names):
        assert Game.new(players, seed=1) == expected
