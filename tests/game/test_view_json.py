import pytest

from sorry_rules import Game, NotationError, SorryError, View
from sorry_rules.bots import make_bot
from tests.game.playing import played, stacked
from tests.schemas import valid

GAME = stacked("red=20,35 yellow=25", 5, 3, 7).play("5:20-25").skip()


@pytest.mark.parametrize("rules", ["family", "classic+teams+hand:3"])
def test_a_view_comes_back_from_json_whole(rules):
    game = played(Game.new(4, rules=rules, seed=4), 60).skip().resign("blue")
    for view in game.views("red"):
        again = View.from_json(view.to_json())
        assert (again, again.to_json()) == (view, view.to_json())


def test_a_bot_across_a_network_has_the_same_clicks_and_makes_a_legal_move():
    view = View.from_json(valid("view", GAME.view("red").to_json(steps=True)))
    assert view.to_json(steps=True) == GAME.view("red").to_json(steps=True)
    assert make_bot("greedy").choose(view) in GAME.legal_moves()


def test_events_and_fields_of_a_later_release_are_left_out():
    data = GAME.view("red").to_json()
    later = data | {"clock": 3, "events": [{"kind": "danced"}, *data["events"]]}
    assert View.from_json(later) == GAME.view("red")


def test_a_view_needs_no_drawn_card_as_its_schema_says():
    data = GAME.view("red").to_json()
    del data["drawn"]
    view = View.from_json(valid("view", data))
    assert (view.drawn, view.legal_moves) == (None, GAME.view("red").legal_moves)


@pytest.mark.parametrize("field", sorted(GAME.view("red").to_json().keys() - {"winners"}))
def test_a_field_of_the_wrong_type_is_refused(field):
    with pytest.raises(SorryError):
        View.from_json(GAME.view("red").to_json() | {field: 1.5})


def test_ids_that_are_not_the_pawns_are_refused():
    data = GAME.view("red").to_json()
    data["pawn_ids"]["red"][0] = "7"
    with pytest.raises(NotationError, match="not the pawns of its state"):
        View.from_json(data)
