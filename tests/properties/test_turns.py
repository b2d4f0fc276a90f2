"""Whose turn follows, and the end of the game."""

from sorry_rules import legal_moves
from tests.properties.positions import for_every_move
from tests.properties.rulebook import COLORS, deck, has, side


def draws_again(rules, move):
    if move.kind == "pass" and (rules.hand or rules.no_idle_redraw):
        return False
    return has(rules, move.card, "again") and not move.saved


def has_finished(state, color):
    return all(square == "home" for mate in side(state, color) for square in state.pawns(mate))


@for_every_move
def test_the_turn_goes_clockwise_to_the_next_seated_color(before, move, after):
    if not draws_again(before.rules, move) and not has_finished(after, move.player):
        seated = [color for color in COLORS if color in before.players]
        assert after.turn == seated[(seated.index(move.player) + 1) % len(seated)]


@for_every_move
def test_after_a_2_the_same_player_draws_again(before, move, after):
    if draws_again(before.rules, move):
        assert after.turn == move.player


@for_every_move
def test_the_first_side_with_every_pawn_home_wins_at_once(before, move, after):
    won = has_finished(after, move.player)
    assert after.is_over == won
    assert set(after.winners) == (side(before, move.player) if won else set())


@for_every_move
def test_after_a_win_the_turn_stays_and_no_move_is_legal(before, move, after):
    if has_finished(after, move.player):
        assert after.turn == move.player
        assert all(legal_moves(after, card) == () for card in deck(after.rules))
