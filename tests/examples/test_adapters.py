"""The example adapters, on the real `apologies` and under the real node."""

import sys

import pytest
from apologies import Character, Engine, NoOpInputSource
from apologies.game import Card, CardType, Game, GameMode, PlayerColor
from apologies.rules import Move, Rules

from sorry_rules.conformance import check_command
from tests.commands import ROOT

ADAPTERS = ROOT / "examples/adapters"
KNOWN = [
    "one-per-square/two-pawns/own,safety,slide-end/7",
    "turn-order/turn-or-pass",
    "slide/from-on-it",
    "safety-protects/same-number",
    "eleven-optional/no-pass/11",
    "draw-again/turn-after-pass/2",
    "switch-slide/plays-both-slide",
    "split-order/ruling",
]


@pytest.mark.slow
def test_the_javascript_engine_conforms():
    assert check_command(["node", ADAPTERS / "js/adapter.js"]).verdict == "conforms"


def boards_from_the_library(state, card):
    """What `apologies` makes of a position, with no adapter between."""
    boards = set()
    face = Card("0", CardType("A" if card == "sorry" else card.value))
    rules, color = Rules(GameMode.STANDARD), PlayerColor(state.turn.title())
    for move in rules.construct_legal_moves(set_up(state).create_player_view(color), face):
        game = set_up(state)
        rules.execute_move(game, game.players[color], move)
        boards.add(
            frozenset(
                (each.value.lower(), *sorted(name_of(pawn.position) for pawn in player.pawns))
                for each, player in game.players.items()
            )
        )
    return boards


def set_up(state):
    game = Game(len(state.players))
    for color in state.players:
        pawns = game.players[PlayerColor(color.title())].pawns
        for pawn, square in zip(pawns, state.pawns(color), strict=True):
            if isinstance(square, int):
                pawn.position.move_to_square(square)
            elif square == "home":
                pawn.position.move_to_home()
            elif square != "start":
                pawn.position.move_to_safe(int(square[-1]) - 1)
    return game


def name_of(position):
    if position.safe is not None:
        return f"safe{position.safe + 1}"
    return str(position).removeprefix("square ")


def board_of(text):
    fields = (field.replace("=", ",").split(",") for field in text.split(" turn=")[0].split())
    return frozenset((color, *sorted(squares)) for color, *squares in fields)


@pytest.mark.slow
def test_apologies_deviates_and_the_library_itself_confirms_each_finding():
    report = check_command([sys.executable, ADAPTERS / "apologies_adapter.py"])
    assert {finding.rule for finding in report.findings} == {
        *("safety-protects", "slide", "one-per-square", "eleven-optional", "turn-order"),
        *("draw-again", "switch-slide", "split-order"),
    }
    for finding in report.findings:
        if finding.rule not in ("turn-order", "draw-again"):
            boards = boards_from_the_library(finding.state, finding.card)
            assert boards >= set(map(board_of, finding.extra)), finding.id
            assert boards.isdisjoint(map(board_of, finding.missing)), finding.id
    assert report.judged(known=[*KNOWN, *report.untested], strict=True).passed


def test_the_librarys_own_engine_confirms_the_findings_about_turns():
    players = [Character(str(number), NoOpInputSource()) for number in range(4)]
    engine = Engine(GameMode.STANDARD, players, first=PlayerColor.RED)
    assert [engine.next_turn()[0].value for _ in range(4)] == ["Red", "Yellow", "Green", "Blue"]
    unusable_two = Move(Card("two", CardType.CARD_2), [])
    turn_is_done = engine.execute_move(PlayerColor.RED, unusable_two)
    assert turn_is_done
