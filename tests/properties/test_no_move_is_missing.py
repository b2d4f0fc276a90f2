"""Every move that the rules allow is offered. The other files check those that are offered."""

from itertools import permutations

from sorry_rules import Move, Step, apply, is_legal
from tests.properties.positions import for_every_card
from tests.properties.rulebook import (
    SHARES_OF_SEVEN,
    counted_moves,
    destination,
    is_blocked,
    moves_a_bumped_pawn,
    our_pawns,
    sorry_bumps,
    switches,
)


def splits(state):
    """Every way to share a 7 between different pawns, in every order that can be played."""
    for shares in SHARES_OF_SEVEN:
        for chosen in dict.fromkeys(permutations(our_pawns(state), len(shares))):
            parts = [
                (color, source, destination(state.rules, "7", color, source, count))
                for (color, source), count in zip(chosen, shares, strict=True)
            ]
            if all(target is not None for _, _, target in parts):
                split = Move(state.turn, "7", "split", [Step(*part) for part in parts])
                if not is_blocked(state, split) and not moves_a_bumped_pawn(state, split):
                    yield split


@for_every_card
def test_any_pawn_that_can_take_the_count_may_take_it(state, card, moves):
    assert counted_moves(state, card) <= set(moves)


@for_every_card
def test_a_7_may_be_split_between_any_two_pawns_in_either_order(state, card, moves):
    """Two orders that end in the same position are listed once, but both can be played."""
    if card == "7":
        listed = {(frozenset(move.steps), apply(state, move)) for move in moves}
        for split in splits(state):
            assert is_legal(state, split), split
            assert (frozenset(split.steps), apply(state, split)) in listed


@for_every_card
def test_an_11_may_switch_any_pawn_on_the_track_with_any_opponent_there(state, card, moves):
    if card == "11":
        assert switches(state) <= set(moves)


@for_every_card
def test_sorry_may_bump_any_opponent_on_the_track(state, card, moves):
    if card == "sorry":
        assert sorry_bumps(state) <= set(moves)
