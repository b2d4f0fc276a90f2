"""When a player may pass."""

from tests.properties.positions import for_every_card
from tests.properties.rulebook import side


def forbids_a_pass(state, move):
    """A saved card is never forced, and a switch only with an opponent, under `must-switch`.

    Keeping a card takes the pass's place.
    """
    if move.kind == "switch":
        other = state.occupant(move.steps[0].target)
        return state.rules.must_switch and other not in side(state, state.turn)
    return move.kind in ("step", "split", "keep") and not move.saved


@for_every_card
def test_a_player_who_can_use_the_card_may_not_pass(state, card, moves):
    if any(forbids_a_pass(state, move) for move in moves):
        assert "pass" not in [move.kind for move in moves]


@for_every_card
def test_a_player_who_cannot_use_the_card_may_pass(state, card, moves):
    if not any(forbids_a_pass(state, move) for move in moves):
        assert "pass" in [move.kind for move in moves]
