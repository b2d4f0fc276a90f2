"""`legal_moves`, `is_legal`, `why_illegal` and `apply` agree on which moves are legal."""

import attrs

from sorry_rules import (
    RULE_IDS,
    Color,
    IllegalMoveError,
    Move,
    apply,
    is_legal,
    legal_moves,
    why_illegal,
)
from tests.properties.positions import for_one_move, orders
from tests.properties.rulebook import SAFETY

SQUARES = ["start", *range(60), *SAFETY, "home"]


def near_misses(state, move):
    """Moves that differ from `move` in one detail. Most of them are illegal."""
    yield from (attrs.evolve(move, card=card) for card in state.rules.cards)
    yield from (attrs.evolve(move, player=color) for color in Color)
    yield attrs.evolve(move, saved=not move.saved)
    yield from (Move(move.player, move.card, kind) for kind in ("pass", "keep"))
    for index, step in enumerate(move.steps):
        others = [attrs.evolve(step, color=color) for color in Color]
        for field in ("source", "target"):
            at = SQUARES.index(getattr(step, field))
            nearby = [SQUARES[at - 1], SQUARES[(at + 1) % len(SQUARES)], "start", "home"]
            others += [attrs.evolve(step, **{field: square}) for square in nearby]
        for other in others:
            yield attrs.evolve(move, steps=[*move.steps[:index], other, *move.steps[index + 1 :]])
        for kind in ("step", "switch"):
            yield attrs.evolve(move, kind=kind, steps=[step])
    yield attrs.evolve(move, steps=move.steps[::-1])


@for_one_move
def test_apply_accepts_exactly_the_legal_moves(state, move, after):
    """It refuses each of the others in the name of a rule that is in `RULE_IDS`."""
    listed = {each for card in state.rules.cards for each in legal_moves(state, card)}
    for tried in near_misses(state, move):
        reason = why_illegal(state, tried)
        try:
            outcome = apply(state, tried)
        except IllegalMoveError as error:
            assert tried not in listed
            assert not is_legal(state, tried)
            assert reason.rule == error.rule
            assert reason.rule in RULE_IDS
            assert reason.message in str(error)
            continue
        assert is_legal(state, tried)
        assert reason is None
        # Of the orders of its steps that end in this position, exactly one is listed.
        assert [apply(state, each) for each in orders(tried) if each in listed].count(outcome) == 1
