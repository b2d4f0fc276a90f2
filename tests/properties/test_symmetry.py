"""The rules are the same for every colour."""

from sorry_rules import apply, legal_moves
from tests.properties.positions import for_one_move
from tests.properties.symmetry import quarter


@for_one_move
def test_turning_the_board_turns_the_moves(state, move, after):
    def effects(position):
        moves = legal_moves(position, move.card)
        return {(m.kind, m.saved, frozenset(m.steps), apply(position, m)) for m in moves}

    assert effects(quarter(state)) == {
        (kind, saved, frozenset(map(quarter, steps)), quarter(outcome))
        for kind, saved, steps, outcome in effects(state)
    }
    assert apply(quarter(state), quarter(move)) == quarter(after)
