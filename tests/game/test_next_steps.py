import pytest

from sorry_rules import Move, Step, apply
from tests.game.playing import stacked
from tests.schemas import valid

SEVEN = stacked("red=20,35 yellow=22", 7)
ANY_SPLIT = stacked("red=20,35,safe3 yellow=22 rules=family+any-split", 7)
BOTH = pytest.mark.parametrize("game", [SEVEN, ANY_SPLIT], ids=["two parts", "any-split"])


def clicked(view, done=(), events=()):
    """Each move that a JSON client can click its way to, with the events that it was shown."""
    for option in view.to_json(steps=True, done=done)["steps"]:
        shown = [*events, *option["events"]]
        assert ("move" in option) != ("then" in option)
        if "move" in option:
            yield option["move"], shown
        else:
            further = list(clicked(view, [*done, option["step"]], shown))
            assert further, "a dead end"
            yield from further


@BOTH
def test_the_clicks_reach_every_outcome_and_show_the_events_of_the_move(game):
    reached = set()
    for text, shown in clicked(game.view("red")):
        after = game.play(text)
        told = [event.to_json() for event in after.events[:-1]]
        assert shown == told
        reached.add(after.state)
    assert reached == {apply(game.state, move) for move in game.legal_moves()}


def test_the_tree_holds_the_second_parts():
    view = SEVEN.view("red")
    firsts = [o for o in valid("view", view.to_json(steps=True))["steps"] if "then" in o]
    assert len(firsts) == 12
    for option in firsts:
        assert option["then"] == view.to_json(steps=True, done=[option["step"]])["steps"] != []
    assert "steps" not in view.to_json()


def test_under_any_split_the_json_has_one_level():
    options = valid("view", ANY_SPLIT.view("red").to_json(steps=True))["steps"]
    assert {len(option["then"]) for option in options if "then" in option} == {0}


def test_a_pass_is_a_click_without_a_step():
    view = stacked("red=start yellow=start", 5).view("red")
    (option,) = valid("view", view.to_json(steps=True))["steps"]
    assert (option["step"], option["move"]) == (None, "5:pass")


@BOTH
def test_only_the_mover_has_clicks(game):
    assert game.view("red").next_steps() == game.next_steps() != ()
    for color in "yellow", None:
        assert game.view(color).next_steps() == ()
        assert game.view(color).to_json(steps=True)["steps"] == []


def test_steps_that_begin_no_move_have_no_clicks_and_other_values_are_refused():
    view = SEVEN.view("red")
    assert view.next_steps([Step("red", 1, 2)]) == ()
    for done in 5, "20-21", [5], [None]:
        with pytest.raises(TypeError):
            view.next_steps(done)


def test_a_refusal_out_of_turn_is_the_same_whatever_the_mover_holds():
    for rules in "family", "classic+hand:2":
        for move in Move("yellow", 5, "step", [Step("yellow", 40, 45)]), Move("yellow", 5, "pass"):
            games = [stacked(f"red=20 yellow=40 rules={rules}", card, 8) for card in (5, 3)]
            one, other = (game.why_illegal(move).to_json() for game in games)
            assert one == other
            assert one["rule"] == "turn-order"
            for game in games:
                with pytest.raises(ValueError, match="breaks turn-order: It is red's turn"):
                    game.play(move)


def test_a_game_and_a_view_take_the_steps_that_a_client_sends_back():
    game = stacked("red=21,safe2 yellow=26", 7)
    done = [{"color": "red", "source": "21", "target": "24"}]
    (last,) = game.next_steps(done)
    assert str(last.move) == "7:21-24,safe2-home"
    assert game.view("red").to_json(done=done)["steps"][0]["move"] == str(last.move)
