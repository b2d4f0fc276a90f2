import pytest

from sorry_rules import (
    Card,
    Drew,
    Game,
    IllegalMoveError,
    InvalidStateError,
    Reshuffled,
    SorryError,
    parse_state,
)

STATE = parse_state("red=20 yellow=40")
WAITING = Game.from_state(STATE, dealing="manual")


def test_no_move_is_legal_until_the_card_has_been_dealt():
    assert WAITING.needs_card == WAITING.view(None).needs_card == "red"
    assert WAITING.cards == WAITING.legal_moves() == WAITING.next_steps() == ()
    with pytest.raises(IllegalMoveError, match="Red is still waiting for a card"):
        WAITING.play("5:20-25")


def test_a_dealt_card_is_an_entry_that_everyone_sees():
    game = WAITING.deal(5)
    assert (game.needs_card, game.cards, game.version, game.ply) == (None, (Card.FIVE,), 1, 0)
    assert game.view("red").events == (Drew("red", Card.FIVE),)
    assert game.view("yellow").events == (Drew("red", Card.FIVE),)
    assert game.play("5:20-25").needs_card == "yellow"
    assert game.undo() == WAITING


def test_every_hand_is_filled_before_anyone_moves():
    game, takers = Game.new(2, rules="classic+hand:2", dealing="manual"), []
    for card in 1, 2, 3, 4:
        assert game.legal_moves() == game.view("red").next_steps() == game.next_steps() == ()
        takers.append(game.needs_card)
        game = game.deal(card)
    assert takers == ["red", "red", "yellow", "yellow"]
    assert game.play("1:start-4").needs_card == "red"


def test_a_card_that_the_pile_cannot_hold_is_refused_until_the_reshuffle():
    game = Game.from_state(STATE, deck={3: 1, 5: 1}, dealing="manual").deal(5).skip()
    with pytest.raises(InvalidStateError, match="no card left"):
        game.deal(5)
    assert game.deal(3).skip().deal(5).events == (Reshuffled(), Drew("red", Card.FIVE))


def test_a_player_who_waits_for_a_card_can_be_skipped():
    assert WAITING.skip().needs_card == "yellow"


def test_no_card_is_dealt_unless_someone_waits():
    for game in WAITING.deal(5), WAITING.resign("red"), Game.new(2):
        assert game.needs_card is None
        with pytest.raises(SorryError, match=r"nobody is waiting|deals its own cards"):
            game.deal(3)


def test_bad_arguments_are_refused():
    with pytest.raises(SorryError, match="no card"):
        WAITING.deal(6)
    with pytest.raises(SorryError, match="shuffled and manual"):
        Game.new(2, dealing="dice")
    with pytest.raises(SorryError, match="a stack cannot go with manual"):
        Game.from_state(STATE, stack=[1], dealing="manual")
