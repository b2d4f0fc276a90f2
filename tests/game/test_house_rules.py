"""Rules that are the host's own code."""

import json
import pickle

import pytest

from sorry_rules import (
    RULE_IDS,
    Drew,
    Edited,
    Game,
    HouseRule,
    IllegalMoveError,
    InvalidStateError,
    SorryError,
    View,
    Won,
    parse_move,
)
from sorry_rules.bots import BOT_NAMES, make_bot
from tests.commands import error_of, run
from tests.game.playing import ANOTHER_TURN, GENTLE, stacked
from tests.game.test_next_steps import clicked
from tests.schemas import valid

TWO, ANY = "red=20,35 yellow=22", "red=20,35,safe3 yellow=22 rules=family+any-split"


def forbidding(allows, position, *cards):
    return stacked(position, *cards, house_rules=[HouseRule("mine", allows=allows)])


def spares_35(state, move):
    return all(step.source != 35 or step.target == 36 for step in move.steps)


@pytest.mark.parametrize("position", [TWO, ANY])
def test_a_prohibition_reaches_the_moves_the_clicks_the_bots_and_play(position):
    plain, game = stacked(position, 7), forbidding(spares_35, position, 7)
    view = game.view("red")
    assert view.legal_moves == game.legal_moves() == game.views("red")[0].legal_moves
    assert view.legal_moves == tuple(m for m in plain.legal_moves() if spares_35(None, m))
    everything = {text for text, _ in clicked(plain.view("red"))}
    allowed = {text for text in everything if spares_35(None, parse_move(game.state, text))}
    assert {text for text, _ in clicked(view)} == allowed != everything
    assert {text for text in everything if not game.why_illegal(text)} == allowed
    assert game.next_steps() == view.next_steps()
    for name in BOT_NAMES:
        assert game.play(make_bot(name, seed=1).choose(view)).ply == 1


def test_a_refusal_names_the_house_rule():
    game = stacked("red=20,30 yellow=25", 5, house_rules=[GENTLE])
    reason = game.why_illegal("5:20-25")
    assert (reason.rule, reason.params["name"]) == ("house-rule", "no bumping")
    assert reason.rule in RULE_IDS
    for call in game.play, lambda move: game.submit("red", move, version=0):
        with pytest.raises(IllegalMoveError, match='The house rule "no bumping" forbids that move'):
            call("5:20-25")


@pytest.mark.parametrize("first", [20, 35])
def test_a_split_that_is_allowed_in_one_order_is_offered_in_that_order_by_any_copy(first):
    game = forbidding(lambda state, move: move.steps[0].source == first, TWO, 7)
    view = game.view("red")
    assert [move.steps[0].source for move in view.legal_moves] == [first] * 7
    for copy in (
        view,
        pickle.loads(pickle.dumps(view)),
        View.from_json(valid("view", view.to_json())),
    ):
        assert (copy, {option.step.source for option in copy.next_steps()}) == (view, {first})
    assert bool(game.why_illegal("7:20-23,35-39")) != bool(game.why_illegal("7:35-39,20-23"))


@pytest.mark.parametrize(
    ("position", "card", "move", "message"),
    [
        ("red=20,30 yellow=25", 5, "5:pass", "it must be played. Try 5:30-35."),
        ("red=20 yellow=31", 11, "11:pass", "it must be played. Try 11:20x31."),
        ("red=20,21 yellow=26", 7, "7:20-21,21-27", "on 21. The other order is legal."),
        ("red=20,22 yellow=27", 7, "7:20-22,22-27", "Red already has a pawn on 22."),
        ("red=20,30 yellow=25", 5, "5:20-26", "not to 26."),
    ],
)
def test_a_refusal_suggests_no_forbidden_move(position, card, move, message):
    reason = stacked(position, card, house_rules=[GENTLE]).why_illegal(move)
    assert reason.message.endswith(message)
    assert ("example" in reason.params) == ("Try" in message or "order" in message)


def test_a_rule_that_would_leave_no_move_is_waived_and_the_others_still_hold():
    nothing = HouseRule("nothing", allows=lambda state, move: False)
    game = stacked("red=20,30 yellow=25", 5, house_rules=[nothing, GENTLE])
    assert list(map(str, game.legal_moves())) == ["5:30-35"]
    assert stacked("red=20 yellow=25", 5, house_rules=[GENTLE]).play("5:20-25").ply == 1


def test_a_pass_and_a_keep_are_not_asked_about():
    game = forbidding(lambda state, move: not move.steps[0], "red= yellow=20", "sorry", 3)
    assert list(map(str, game.legal_moves())) == ["sorry:keep"]


def test_an_extra_turn_is_part_of_the_move_and_comes_before_the_next_card():
    game = stacked("red=20 yellow=25", 5, 3, house_rules=[GENTLE, ANOTHER_TURN])
    after = game.play("5:20-25")
    assert (after.version, after.state.turn, after.undo()) == (1, "red", game)
    assert after.events[-2:] == (Edited(), Drew("red", "3"))
    assert Edited() not in after.play("3:25-28").events


def editing(change, position, *cards):
    rule = HouseRule("mine", after=lambda before, move, state: state.replace(**change))
    return stacked(position, *cards, house_rules=[rule])


def test_the_events_and_the_sentence_tell_how_the_turn_really_ends():
    won = editing({"pawns": {"red": ["home"] * 4}}, "red=20 yellow=", 2).play("2:20-22")
    assert (won.events[1:], won.cards) == ((Edited(), Won(("red",))), ())
    assert won.describe() == "Red draws a 2 and moves from 20 to 22. Red wins."
    last = "red=safe5,home,home,home yellow="
    robbed = editing({"pawns": {"red": []}}, last, 1).play("1:safe5-home")
    assert robbed.describe() == "Red draws a 1 and moves from safe5 to Home."
    assert len(robbed.cards) == 1
    again = editing({"pawns": {"yellow": [9]}}, "red=20 yellow=", 2).play("2:20-22")
    assert again.describe().endswith("and draws again.")


def test_a_result_must_be_a_position_of_this_game():
    with pytest.raises(InvalidStateError, match="the game's rules are family"):
        editing({"rules": "classic"}, "red=20 yellow=", 5).play("5:20-25")
    forgetful = HouseRule("mine", after=lambda before, move, state: None)
    with pytest.raises(TypeError, match="what `after` returns must be a State"):
        stacked("red=20 yellow=", 5, house_rules=[forgetful]).play("5:20-25")


BUMPED = stacked("red=20 yellow=25", 5, 10, house_rules=[ANOTHER_TURN, GENTLE]).play("5:20-25")


@pytest.mark.parametrize("given", [[], [GENTLE], [GENTLE, ANOTHER_TURN, HouseRule("more")]])
def test_a_record_replays_without_the_rules_but_goes_on_only_with_them(given):
    game = Game.from_record(
        json.dumps(valid("record", json.loads(BUMPED.to_record()))), house_rules=given
    )
    assert (game, game.views(None)) == (BUMPED, BUMPED.views(None))
    for call in game.skip, lambda: game.play("10:25-35"), lambda: game.submit("red", "", version=1):
        with pytest.raises(SorryError, match="rules 'a bump earns a turn' and 'no bumping'"):
            call()


def test_loading_pickling_and_a_rematch_keep_the_rules(tmp_path):
    BUMPED.save(tmp_path / "game.json")
    loaded = Game.load(tmp_path / "game.json", house_rules=[GENTLE, ANOTHER_TURN])
    for game in loaded, pickle.loads(pickle.dumps(BUMPED)):
        assert game.play("10:25-35") == BUMPED.play("10:25-35")
    again = BUMPED.resign("red").rematch()
    assert json.loads(again.play(again.legal_moves()[0]).to_record())["house_rules"] == [
        "a bump earns a turn",
        "no bumping",
    ]


def test_a_rule_that_cannot_be_pickled_is_missed_and_not_ignored():
    game = pickle.loads(pickle.dumps(forbidding(lambda state, move: True, TWO, 5)))
    with pytest.raises(SorryError, match="house rules 'mine'"):
        game.play("5:20-25")


def test_a_game_that_was_saved_without_house_rules_can_be_given_some():
    game = Game.from_record(stacked("red=20,30 yellow=25", 5).to_record(), house_rules=[GENTLE])
    assert game.why_illegal("5:20-25").rule == "house-rule"


def test_the_commands_say_that_they_ignore_house_rules(tmp_path):
    BUMPED.play("10:25-35").save(tmp_path / "game.json")
    words = "ignores the house rules 'a bump earns a turn' and 'no bumping'"
    assert words in run("review", tmp_path / "game.json").stdout
    assert words in run("puzzles", "--from", tmp_path / "game.json", "--kind", "moves").stderr
    assert "to play on" in error_of("play", "--resume", tmp_path / "game.json")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: HouseRule(spares_35), TypeError, "name must be a string"),
        (lambda: HouseRule("a", allows=["7:20-27"]), TypeError, "allows must be a function"),
        (lambda: Game.new(house_rules=[spares_35]), TypeError, "must be a HouseRule"),
        (lambda: Game.new(house_rules=[GENTLE, GENTLE]), SorryError, "a name of its own"),
    ],
)
def test_a_bad_rule_is_refused_at_once(call, error, words):
    with pytest.raises(error, match=words):
        call()
