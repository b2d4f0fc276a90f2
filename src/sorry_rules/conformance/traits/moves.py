"""Lists the traits of a legal move, which are labels for whatever is notable about it."""

import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from sorry_rules.conformance.boards import pawns_of
from sorry_rules.conformance.traits.pawns import (
    begins_slide,
    landing_traits,
    own_arrivals,
    own_squares,
    path_traits,
    slide_at,
)
from sorry_rules.core.board import HOME, START
from sorry_rules.core.cards import Card
from sorry_rules.core.hops import Hop
from sorry_rules.core.move import KEEP, PASS, SPLIT, SWITCH, Move, Step
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.splits import find_split
from sorry_rules.core.state import State, powers_in, side_to_move


@lru_cache(maxsize=2**12)
def rule_of(trait: str) -> str:
    return trait.partition("/")[0]


def traits_of(state: State, move: Move) -> frozenset[str]:
    traits = {f"/{move.card}", f"/{move.kind}", f"/{len(state.players)}-players"}
    traits.update(_ending_traits(state, move), _kind_traits(state, move))
    for arrival in own_arrivals(state, move):
        traits.update(path_traits(state, move, arrival), landing_traits(state, move, arrival))
    return frozenset(map(sys.intern, traits))


def _ending_traits(state: State, move: Move) -> Iterator[str]:
    pawns, after = pawns_of(state), apply(state, move)
    homes = [squares.count(HOME) for squares in pawns]
    if state.rules.pawns in homes:
        yield "teams/one-colour-home"
    elif state.rules.pawns - 1 in homes and state.rules.pawns > 1:
        yield "game-over/one-pawn-left"
    if after.is_over:
        yield "game-over/winning-move"
    if move.steps and pawns_of(after) == pawns:
        yield "null-move/any"


def _kind_traits(state: State, move: Move) -> Iterator[str]:
    if move.saved:
        yield "keep-sorry/saved"
    if any(step.color is not move.player for step in move.steps):
        yield "teams/partners-pawn"
    if move.kind is KEEP:
        yield "keep-sorry/keep"
    elif move.kind is PASS:
        yield "eleven-optional/pass" if powers_in(state, move.card).switch else "must-move/pass"
    elif move.kind is SPLIT:
        yield from _split_traits(state, move)
    elif move.kind is SWITCH:
        yield from _switch_traits(state, move.card, *move.steps)


def _split_traits(state: State, move: Move) -> Iterator[str]:
    steps = move.steps
    yield "seven-split/any"
    if len(steps) > 2:
        yield "any-split/any"
    if len({step.color for step in steps}) > 1:
        yield "teams/shared-split"
    if [step.source for step in steps].count(START) > 1:
        yield "any-start/two-pawns"
    if _parts_meet(state, move):
        yield "split-order/parts-meet"


def hops_meet(a: Hop, b: Hop) -> bool:
    """Returns whether one part of a split lands on or slides over the other's pawn at any time."""
    ours, theirs = (hop.landing.sweeps | hop.landing.blocker for hop in (a, b))
    return bool(ours & (b.source.mask | theirs) or theirs & a.source.mask)


def _parts_meet(state: State, move: Move) -> bool:
    """Returns whether a split's parts interact, so that the ruling `split-order` matters."""
    hops = find_split(state._turn.cards[move.card], move.steps)
    return any(hops_meet(*pair) for pair in combinations(hops, 2))


def _switch_traits(state: State, card: Card, step: Step) -> Iterator[str]:
    other = state.occupant(step.target)
    yield "partner-switch/any" if other in side_to_move(state) else "eleven-switch/any"
    if other and (name := own_squares(state, other).get(step.target)):
        yield f"eleven-switch/on-its-{name}"
    forced = legal_moves(state, card)[-1].kind is not PASS
    yield f"eleven-optional/switch-{'with' if forced else 'without'}-forward-11"
    if begins_slide(state, step.source):
        yield f"{'both-slide' if state.rules.both_slide else 'switch-slide'}/other-pawn"
        if state.rules.both_slide and step.target in slide_at(state, step.source):
            yield "slide/from-on-it"
