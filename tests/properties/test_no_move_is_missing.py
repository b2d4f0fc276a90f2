"""Every move that the rules allow is offered. The other files check those that are offered."""

from itertools import permutations, product

from sorry_rules import Move, Step, apply, is_legal
from tests.properties.positions import for_every_card
from tests.properties.rulebook import (
    counted_moves,
    destination,
    is_blocked,
    moves_a_bumped_pawn,
    parts,
    sharers,
    shares_of_seven,
    sizes_of_a_split,
    sorry_bumps,
    switches,
)


def splits(state):
    """Every way to share a 7 between different pawns, in every order that can be played."""
    movers = sharers(state)
    for size in sizes_of_a_split(state.rules):
        orders = dict.fromkeys(permutations(movers, size))
        for shares, chosen in product(shares_of_seven(size), orders):
            steps = [
                (color, source, destination(state.rules, "7", color, source, count))
                for (color, source), count in zip(chosen, shares, strict=True)
            ]
            if all(target is not None for _, _, target in steps):
                split = Move(state.turn, "7", "split", [Step(*step) for step in steps])
                if not is_blocked(state, split) and not moves_a_bumped_pawn(state, split):
                    yield split


@for_every_card
def test_any_pawn_that_can_take_the_count_may_take_it(state, card, moves):
    assert counted_moves(state, card) <= set(moves)


@for_every_card
def test_a_7_may_be_split_between_any_two_pawns_in_either_order(state, card, moves):
    """With `any-split`, among any number of them.

    Orders that end in the same position are listed once, but each can be played.
    """
    if card == "7":
        listed = {(parts(move), apply(state, move)) for move in moves}
        for split in splits(state):
            assert is_legal(state, split), split
            assert (parts(split), apply(state, split)) in listed


@for_every_card
def test_an_11_may_switch_any_pawn_on_the_track_with_any_opponent_there(state, card, moves):
    if card == "11":
        assert switches(state) <= set(moves)


@for_every_card
def test_sorry_may_bump_any_opponent_on_the_track(state, card, moves):
    if card == "sorry":
        assert sorry_bumps(state) <= set(moves)
