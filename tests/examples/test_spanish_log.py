import runpy

import pytest

from sorry_rules import PHRASES, Game, describe, parse_move, parse_state
from tests.commands import ROOT


@pytest.fixture(scope="module")
def log():
    return runpy.run_path(str(ROOT / "examples/spanish_log.py"))


def test_every_phrase_is_translated(log):
    assert log["SPANISH"].keys() == PHRASES.keys()


def test_the_log_names_a_player_in_every_line_and_ends_with_a_win(log, capsys):
    log["main"]()
    lines = capsys.readouterr().out.splitlines()
    assert all(line.lstrip("(").split()[0] in log["NAMES"].values() for line in lines)
    assert any("no puede pasar" in line for line in lines)
    assert lines[-1].endswith("a la meta y gana.")


def test_a_move_reads_as_a_spanish_sentence(log):
    state = parse_state("red=13 yellow=18")
    move = parse_move(state, "3:13-16")
    assert describe(state, move, names=log["NAMES"], phrases=log["SPANISH"]) == (
        "Ana avanza de 13 a 16, se desliza hasta 19 y se come el peón de Marta en 18."
    )


@pytest.mark.parametrize(
    ("pawns", "move", "words"),
    [
        ("10", "sorry:pass", "Ana no tiene la carta Sorry!."),
        ("10", "3:pass", "Ana no puede pasar, porque tiene una jugada posible."),
        ("safe1,safe4", "3:safe1-safe4", "Ana ya tiene un peón en la casilla segura 4."),
        ("safe4", "3:safe4-home", "A la meta se llega con el número exacto: 2, no 3."),
        ("1", "3:1-4", "Ana debe entrar en su zona segura desde la casilla 2."),
        ("home,home,home,home", "3:pass", "La partida ya ha terminado."),
        ("10", "3:10-12", "Ana no puede hacer esa jugada."),
    ],
)
def test_a_refusal_is_worded_from_its_params(log, pawns, move, words):
    game = Game.from_state(parse_state(f"red={pawns} yellow=start"), stack=[3])
    assert log["refusal"](game.why_illegal(move)) == words


def test_a_move_out_of_turn_names_both_players(log):
    game = Game.new(2, seed=1)
    reason = game.skip().why_illegal(game.legal_moves()[0])
    assert log["refusal"](reason) == "Le toca a Marta, no a Ana."
