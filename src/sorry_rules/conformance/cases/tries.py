"""Chooses the moves to send to an engine that can judge a move but cannot list them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import attrs

from sorry_rules.conformance.traits.moves import rule_of, traits_of
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.board import CIRCLE, TRACK
from sorry_rules.core.move import SPLIT, STEP, Move, Step
from sorry_rules.core.next_steps import playable_moves
from sorry_rules.core.rules import with_options
from sorry_rules.core.state import State, side_to_move
from sorry_rules.near_misses import rule_against

_MOST_FOLLOW_UPS = 24


def every_move(case: Case, *, thorough: bool) -> list[Case]:
    """Returns a case for each legal move, followed by one for each near miss."""
    moves = [*playable_moves(case.state, case.card), *case.near_misses(thorough=thorough)]
    return [Case(case.state, case.card, move) for move in moves]


def probing_moves(cases: Iterable[Case]) -> Iterator[Case]:
    """Yields each legal move and, for every fifth case, the same step in the wrong direction."""
    for number, case in enumerate(cases):
        for move in playable_moves(case.state, case.card):
            yield Case(case.state, case.card, move)
            for step in move.steps if number % 5 == 0 else ():
                if isinstance(step.source, int) and isinstance(step.target, int):
                    turned = Step(
                        step.color, step.source, (2 * step.source - step.target) % len(TRACK)
                    )
                    yield Case(case.state, case.card, Move(move.player, move.card, STEP, [turned]))


def varied_moves(cases: Iterable[Case], each: int) -> Iterator[Case]:
    """Yields the legal moves and near misses that test something new.

    The cases have far more moves than a run has time for. A move is kept if one of its rules has
    been tried fewer than `each` times in one of its settings, such as its card or its colour.
    """
    seen: Counter[tuple[str, object]] = Counter()

    def is_new(rules: list[str], settings: list[object]) -> bool:
        keys = [(rule, setting) for rule in rules for setting in settings]
        if all(seen[key] >= each for key in keys):
            return False
        seen.update(keys)
        return True

    for case in cases:
        state, card = case.state, case.card
        legal = playable_moves(state, card)
        opponents = set(state.players).difference(side_to_move(state))
        is_alone = not any(square in TRACK for color in opponents for square in state.pawns(color))
        is_blocked = CIRCLE[state.turn] in state.pawns(state.turn)
        choices = frozenset((move.kind, move.saved) for move in legal), is_alone, is_blocked
        for move in legal:
            traits = [trait for trait in traits_of(state, move) if rule_of(trait)]
            general = [trait for trait in traits if trait.endswith("/any")]
            if is_new(traits, [card, state.turn, move.kind, choices]) or is_new(
                general, [step.target for step in move.steps[:1]]
            ):
                yield Case(state, card, move)
        for move in case.near_misses(thorough=True):
            shape = tuple(_shape(state, step) for step in move.steps[:1]) or choices
            settings: list[object] = [(card, move.kind, more) for more in (state.turn, shape)]
            if is_new([rule_against(state, move)], settings):
                yield Case(state, card, move)
        if case.powers.split and not state.rules.any_split and not seen["any-split", None]:
            for move in _split_three_ways(case):
                seen["any-split", None] += 1
                yield Case(state, card, move)


def _split_three_ways(case: Case) -> list[Move]:
    """Returns a split among three pawns, if the case has one under any-split."""
    state = case.state.replace(rules=with_options(case.state.rules, {"any_split": True}))
    moves = playable_moves(state, case.card)
    return [move for move in moves if len({step.source for step in move.steps}) == 3][:1]


def _shape(state: State, step: Step) -> object:
    """Returns the kinds of square that a step starts and ends on, and whose pawn it lands on."""
    met = state.occupant(step.target)
    zones = ("track" if s in TRACK else str(s)[:4] for s in (step.source, step.target))
    return *zones, met and (met is step.color, met in side_to_move(state))


def followed_up(trial: Trial, ask: Callable[[Case], Trial]) -> Trial:
    """Asks follow-up questions about a wrongly judged move, and returns the clearest trial."""
    case, move = trial.case, trial.case.move
    if not (move and trial.differs):
        return trial
    if not move.steps:  # whether a pass is legal follows from whether anything else is
        others = [
            c for c in every_move(case, thorough=case.powers.split) if c.move and c.move.steps
        ]
        wrong = next((t for t in map(ask, others[:_MOST_FOLLOW_UPS]) if t.differs), None)
        return wrong or trial
    if move.kind is SPLIT and not trial.boards:
        turned = ask(attrs.evolve(case, move=attrs.evolve(move, steps=move.steps[::-1])))
        return attrs.evolve(trial, other_order_accepted=bool(turned.given))
    return trial
