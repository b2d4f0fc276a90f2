"""What the 7, the 11 and Sorry! may do besides moving one pawn by a count.

A card that a rule set defines with the power `split` or `switch` is held to the same sentences.
"""

from tests.properties.positions import for_every_card, for_every_move
from tests.properties.rulebook import (
    counted_moves,
    destination,
    forward_counts,
    has,
    moves_a_bumped_pawn,
    shares_of,
    sizes_of_a_split,
    sorry_bumps,
    switches,
)


@for_every_move
def test_a_split_moves_its_pawns_forward_seven_steps_in_all(before, move, after):
    if move.kind == "split":
        assert has(before.rules, move.card, "split")
        (whole,) = forward_counts(before.rules, move.card)
        assert len(move.steps) in sizes_of_a_split(before.rules)
        assert any(
            all(
                step.target == destination(before.rules, move.card, step.color, step.source, count)
                for step, count in zip(move.steps, shares, strict=True)
            )
            for shares in shares_of(whole, len(move.steps))
        )


@for_every_move
def test_a_pawn_that_one_part_of_a_split_bumps_cannot_take_the_other(before, move, after):
    if move.kind == "split":
        assert not moves_a_bumped_pawn(before, move)


@for_every_card
def test_only_an_11_switches_and_only_with_an_opponent_on_the_track(state, card, moves):
    """With `partner-switch`, a team that has nothing else to do may switch its own pawns."""
    if offered := {move for move in moves if move.kind == "switch"}:
        assert offered <= switches(state, card)


@for_every_card
def test_sorry_takes_a_pawn_from_start_to_an_opponents_square(state, card, moves):
    """With `teams` it may have to take the partner's, and with `sorry-four` it may count four."""
    if card == "sorry":
        offered = {move for move in moves if move.steps}
        assert offered <= sorry_bumps(state) | counted_moves(state, card)
