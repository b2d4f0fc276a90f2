import pytest
from hypothesis import given

from sorry_rules import Game, SorryError, apply, legal_moves, parse_state
from sorry_rules.bots import Share, arena, rank_moves, review, win_chances
from sorry_rules.bots.network import NETWORKS, weight_bytes
from sorry_rules.strategies import cards, states
from tests.commands import python
from tests.game.playing import stacked
from tests.properties.symmetry import quarter


@given(states())
def test_the_sides_chances_add_up_and_turn_with_the_board(state):
    chances = win_chances(state)
    assert tuple(chances) == state.players
    assert sum(chances.values()) == pytest.approx(2 if state.rules.teams else 1)
    turned = {quarter(color): chance for color, chance in chances.items()}
    assert win_chances(quarter(state)) == pytest.approx(turned)


@given(states(), cards())
def test_every_legal_move_is_ranked_by_the_chance_after_it(state, card):
    ranking = rank_moves(state, card)
    assert sorted(str(each.move) for each in ranking) == sorted(map(str, legal_moves(state, card)))
    chances = [win_chances(apply(state, each.move))[state.turn] for each in ranking]
    assert [each.chance for each in ranking] == chances == sorted(chances, reverse=True)


def test_a_move_that_wins_at_once_is_first():
    best, *_ = rank_moves(parse_state("red=safe2,safe3,home,home yellow=start"), 7)
    assert (str(best.move), best.chance) == ("7:safe2-home,safe3-home", 1)


def test_hints_need_no_package_but_attrs_and_the_weights_are_small():
    code = """
import sys
sys.modules.update(numpy=None, numba=None)
from sorry_rules import initial_state
from sorry_rules.bots import win_chances
print(round(win_chances(initial_state(2))["red"], 1))
"""
    assert python(code) == "0.5\n"
    assert sum(len(weight_bytes(name)) for name in NETWORKS) < 1_000_000


def test_a_review_prices_a_blunder():
    game = stacked("red=4,safe5 yellow=start", 4, 5).play("4:safe5-safe1").play("5:pass")
    blunder, forced = review(game.with_state(game.state))
    assert (blunder.ply, str(blunder.best.move), forced.cost) == (1, "4:4-0", 0)
    # Of 8,000 playouts after each move, red won 65.0% and 61.9%.
    assert (blunder.best.chance, blunder.chance_after) == pytest.approx((0.650, 0.619), abs=0.015)
    assert blunder.cost == blunder.best.chance - blunder.chance_after
    assert review(Game.new()) == ()


def test_an_interval_is_wilsons():
    assert {(Share(0, n).low, Share(n, n).high) for n in range(1, 100)} == {(0, 1)}
    assert (Share(81, 263).low, Share(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


class Watcher:
    def __init__(self):
        self.seats = set()

    def choose(self, view):
        if view.ply < 2:
            self.seats.add((view.color, view.ply))
        return view.legal_moves[0]


def test_an_arena_rotates_the_seats_and_the_first_turn():
    watcher = Watcher()
    shares = arena([watcher, "random"], 4, rules="modern")
    assert watcher.seats == {("red", 0), ("red", 1), ("yellow", 0), ("yellow", 1)}
    assert sum(share.count for share in shares) == 4


def test_in_a_team_arena_each_of_two_bots_plays_a_team():
    first, second = arena(["learned", "random"], 10, rules="modern+teams+hand:2")
    assert first.count > second.count == 10 - first.count


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        (["greedy"], "2 to 4 bots"),
        (["greedy", "nowhere:Bot"], "failed to load: ModuleNotFoundError"),
        (["greedy", "builtins:list"], "no method choose"),
    ],
)
def test_a_bad_entrant_is_refused(bots, words):
    with pytest.raises(SorryError, match=words):
        arena(bots, 1)
