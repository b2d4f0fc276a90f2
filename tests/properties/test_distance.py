"""How far a card moves a pawn, and the way into Safety and Home."""

from sorry_rules import progress
from tests.properties.positions import for_every_move
from tests.properties.rulebook import SAFETY, card_played, counts, destination, forward_counts, side


@for_every_move
def test_a_card_moves_a_pawn_by_exactly_its_count(before, move, after):
    if move.kind == "step" and move.steps[0].source != "start":
        (step,), card = move.steps, card_played(move)
        assert step.target in [
            destination(before.rules, card, step.color, step.source, count)
            for count in counts(before, card)
        ]


@for_every_move
def test_home_takes_the_exact_count(before, move, after):
    if any(step.target == "home" for step in move.steps):
        walked = sum(progress(s.color, s.target) - progress(s.color, s.source) for s in move.steps)
        forward = [4] if card_played(move) == "sorry" else forward_counts(before.rules, move.card)
        assert walked <= max(forward) if before.rules.overshoot else walked in forward


@for_every_move
def test_a_pawn_in_home_stays_there(before, move, after):
    for color in before.players:
        arrivals = sum(step.color == color and step.target == "home" for step in move.steps)
        assert after.pawns(color).count("home") == before.pawns(color).count("home") + arrivals


@for_every_move
def test_opponents_in_safety_and_home_are_out_of_reach(before, move, after):
    def sheltered(state, color):
        return [square for square in state.pawns(color) if square in (*SAFETY, "home")]

    for color in set(before.players) - side(before, before.turn):
        assert sheltered(after, color) == sheltered(before, color)
