"""Cards that a rule set defines work everywhere that a rule set does."""

import json
import random

import pytest
from hypothesis import given, settings

from sorry_rules import (
    Card,
    Game,
    InvalidStateError,
    Move,
    NotationError,
    SorryError,
    View,
    initial_state,
    outcomes,
    render,
    state_from_json,
)
from sorry_rules.bots import BOT_NAMES, arena, make_bot, matches
from sorry_rules.cli.playing import terminal_game
from sorry_rules.conformance import check_function
from sorry_rules.rl.pettingzoo import env
from sorry_rules.strategies import rule_sets
from tests.commands import error_of, json_lines, run
from tests.conformance.plain_engine import Engine
from tests.schemas import valid

ODD = (
    "family+card-4:4+card-5:5/split+card-6:6/start/again+card-7:7+card-9:back9/switch+card-11:none"
)
ENDLESS = "classic+card-1:1+card-2:2"
ONLY_SORRY = "+".join(f"card-{number}:none" for number in range(1, 13))


def test_a_game_is_dealt_played_shown_and_saved_with_its_own_deck():
    game, rng = Game.new(2, rules=ODD, seed=1), random.Random(1)
    assert game.view(None).pile_size == 48
    while not game.is_over:
        view = game.view(game.state.turn)
        before, game = game, game.play(make_bot(rng.choice(BOT_NAMES), seed=1).choose(view))
        if game.ply % 20 == 0:
            assert View.from_json(valid("view", view.to_json(steps=True))) == view
            assert "<svg" in render.svg(before.state, move=game.last_move)
    assert {move.card for move in game.history} == set(game.state.rules.cards)
    assert Game.from_record(json.dumps(valid("record", json.loads(game.to_record())))) == game


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game.new(deck={6: 4, 1: 4}),
        lambda: Game.from_state(initial_state(), stack=[6]),
        lambda: Game.from_state(initial_state(), discards=[6]),
        lambda: Game.new(dealing="manual").deal(6),
        lambda: Game.new().play("6:pass"),
        lambda: Game.new().play(Move("red", Card.SIX, "pass")),
    ],
)
def test_a_game_refuses_a_card_that_its_rules_lack(call):
    with pytest.raises(NotationError, match=r"no card '?6'?: the cards are"):
        call()


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (f"family+{ONLY_SORRY}", "could save them all"),
        (f"classic+hand:2+{ONLY_SORRY}", "must hold 8"),
    ],
)
def test_a_game_refuses_a_deck_that_hands_or_saved_cards_could_empty(rules, words):
    with pytest.raises(InvalidStateError, match=words):
        Game.new(rules=rules)


def test_moves_lists_the_rule_sets_cards(tmp_path):
    lines = json_lines("moves", "red=5 yellow=20", "--rules", ODD, "--json")
    assert (
        " ".join(valid("moves", line)["card"] for line in lines) == "1 2 3 4 5 6 7 8 9 10 12 sorry"
    )
    assert "no card '11'" in error_of("moves", "red=5 yellow=20", "11", "--rules", ODD)
    (tmp_path / "in.csv").write_text('state,card\n"red=5 yellow=20",9\n', encoding="utf-8")
    assert "9:5x20" in run("moves", "--file", str(tmp_path / "in.csv"), "--rules", ODD).stdout


def test_rules_says_what_each_card_does():
    (told,) = json_lines("rules", ODD, "--json")
    assert valid("rules", told)["cards"]["4"] == "Move a pawn forward 4. The deck has 4 of these."
    assert told["differences"]["card-11:none"] == "The deck has no 11."
    assert "card-N:POWERS" in run("rules").stdout


def test_hint_and_review_say_that_the_evaluator_knows_only_the_printed_deck(tmp_path):
    words, game = "trained on the printed deck", Game.new(2, rules=ODD, seed=1)
    game.play(game.legal_moves()[0]).save(tmp_path / "game.json")
    for args in (
        ["hint", "red=5 yellow=", "6", "--rules", ODD],
        ["review", str(tmp_path / "game.json")],
    ):
        assert words in run(*args).stdout
        (data,) = json_lines(*args, "--json")
        assert words in valid(args[0], data)["notes"][0]
    assert words not in run("hint", "red=5 yellow=", "5").stdout


def test_the_learning_environments_refuse_defined_cards():
    with pytest.raises(SorryError, match="fixed for the printed cards, so it cannot play card-4:4"):
        env(rules=ODD)


@pytest.mark.slow
def test_openspiel_refuses_defined_cards():
    from sorry_rules.rl.openspiel import SorryGame

    with pytest.raises(SorryError, match="fixed for the printed cards"):
        SorryGame({"rules": ODD})


def test_an_arena_gives_up_if_nobody_wins_and_counts_the_games_that_it_stopped(monkeypatch):
    monkeypatch.setattr(matches, "MOVE_LIMIT", 150)
    with pytest.raises(SorryError, match="nobody won any of the first 8 games within the limit"):
        arena(["random", "random"], 1000, rules=ENDLESS)
    (result,) = json_lines("arena", "greedy", "greedy", "--games", "16", "--json")
    assert 0 < result["unfinished"] == 16 - sum(bot["wins"] for bot in result["bots"])
    told = run("arena", "greedy", "greedy", "--games", "16").stdout
    assert f"Nobody won {result['unfinished']} games" in told


def test_bots_at_the_terminal_stop_at_the_move_limit(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(terminal_game, "MOVE_LIMIT", 30)
    done = run("play", "random", "random", "--rules", ENDLESS, "--save", "game.json", status=2)
    assert "it may be impossible to win" in done.stderr
    assert Game.load("game.json").ply == 30


@pytest.mark.slow
def test_the_simulator_gives_up_if_nobody_wins_and_counts_the_games_that_it_stopped():
    from sorry_rules.sim import simulate

    with pytest.raises(SorryError, match="nobody won any of the first 20 games"):
        simulate(initial_state(2, rules=ENDLESS), 10**6)
    with pytest.raises(InvalidStateError, match="could save them all"):
        simulate(initial_state(2, rules=f"family+{ONLY_SORRY}"), 10)
    # With no 1 and no way back, a pawn on the last Safety square is there for good.
    result = simulate(
        initial_state(2, rules="classic+pawns:1+card-1:none+card-4:4+card-10:10"), 300
    )
    assert 0 < result.unfinished == 300 - sum(result.wins.values()) < 300


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [ODD, "classic+card-4:4+card-10:10", "modern+card-1:none+card-12:12/split+card-6:start"],
)
def test_the_validator_passes_an_engine_that_plays_the_cards_that_it_declares(rules):
    assert check_function(Engine(winners=True).outcomes, rules=rules).verdict == "conforms"


@pytest.mark.slow
@given(rule_sets(any_split=True, defined_cards=True))
@settings(max_examples=20)
def test_the_validator_has_cases_for_each_card_of_any_deck_and_finds_no_fault_in_the_core(rules):
    asked = set()

    def right_outcomes(state, card):
        asked.add(card)
        return outcomes(state_from_json(state), card)

    assert check_function(right_outcomes, rules=rules, cases=400).findings == ()
    assert asked == set(rules.cards)


@pytest.mark.parametrize(
    ("declared", "played", "rule"),
    [
        ("6/start", "6", "leave-start"),
        pytest.param("6/split", "6", "seven-split", marks=pytest.mark.slow),
        pytest.param("6/switch", "6", "eleven-switch", marks=pytest.mark.slow),
        pytest.param("6/again", "6", "draw-again", marks=pytest.mark.slow),
        pytest.param("6/back2", "6", "card-distance", marks=pytest.mark.slow),
    ],
)
def test_the_validator_finds_a_missing_power_of_a_defined_card(declared, played, rule):
    def lacking(state, card):
        return Engine().outcomes(state | {"rules": f"classic+card-6:{played}"}, card)

    report = check_function(lacking, rules=f"classic+card-6:{declared}", cards=[1, 6])
    assert {finding.card for finding in report.findings} == {"6"}
    assert report.rules[rule].status == "failed"
