"""A game's entries in words, and the sender of a move."""

import pytest

from sorry_rules import Game, IllegalMoveError, parse_state

GAME = Game.from_state(parse_state("red=21,safe2 blue=40 yellow=26 rules=classic"), stack=[7, 3])
RED_HOME = GAME.state.replace(pawns={"red": ["home"] * 4})
PLAYING_ON = GAME.with_state(RED_HOME.replace(pawns={"blue": ["safe3", *["home"] * 3]})).play_on()


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (GAME, ""),
        (GAME.play("7:21-28"), "Ana draws a 7 and moves from 21 to 28."),
        (GAME.skip(), "Ana loses the turn."),
        (GAME.resign("blue"), "Blue resigns."),
        (GAME.resign("blue").resign("yellow"), "Yellow resigns. Ana wins."),
        (Game.new(4, rules="classic+teams").resign("blue"), "Blue resigns. Ana wins with yellow."),
        (
            GAME.move_pawn("blue", 40, -14),
            "Blue moves back from 40 to 26 and bumps yellow's pawn on 26.",
        ),
        (GAME.with_state(GAME.state), ""),
        (GAME.with_state(RED_HOME), "Ana wins."),
        (PLAYING_ON, "The others play on without Ana."),
        (
            PLAYING_ON.play("3:safe3-home"),
            "Blue draws a 3 and moves from safe3 to Home and finishes.",
        ),
        (PLAYING_ON.resign("blue"), "Blue resigns. Yellow finishes."),
        (Game.new(2, dealing="manual").deal(1), ""),
    ],
)
def test_every_kind_of_entry_has_its_words(game, words):
    assert game.describe(names={"red": "Ana"}) == words


def test_an_entry_takes_other_phrases():
    assert GAME.skip().describe(phrases={"skip": "pierde el turno"}) == "Red pierde el turno."


@pytest.mark.parametrize("move", ["7:21-28", "3:40-43", "12:pass", GAME.legal_moves()[0]])
@pytest.mark.parametrize("sender", ["blue", "green"])
def test_another_sender_learns_only_whose_turn_it_is(move, sender):
    assert GAME.why_illegal(move, player=sender).message == f"It is red's turn, not {sender}'s."
    with pytest.raises(IllegalMoveError) as raised:
        GAME.play(move, player=sender)
    assert raised.value.rule == "turn-order"


def test_the_player_to_move_may_name_themselves():
    assert GAME.play("7:21-28", player="red") == GAME.play("7:21-28")
