"""The library agrees with a plain second engine, which shares no code with it."""

from sorry_rules import state_to_json
from tests.conformance.plain_engine import Position
from tests.properties.positions import for_every_card, plays
from tests.properties.rulebook import parts


def in_plain_form(move):
    return move.kind, tuple((s.color, s.source, s.target) for s in move.steps), move.saved


@for_every_card
def test_the_core_and_the_plain_engine_agree(state, card, moves):
    """They allow the same moves, and each move leads to the same position.

    The core lists one order of a split for each position that it can end in.
    """
    before = state_to_json(state)
    theirs = {move: before | after for move, after in Position(before).moves(card).items()}
    ours = {move: after for move, after in plays(state) if move.card == card}
    assert {in_plain_form(move): state_to_json(after) for move, after in ours.items()} == theirs
    listed = [(m.kind, m.saved, parts(m), ours[m]) for m in moves]
    assert len(listed) == len(set(listed))
    assert set(listed) == {(m.kind, m.saved, parts(m), after) for m, after in ours.items()}
