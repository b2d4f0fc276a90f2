"""Simplifies a failing position for as long as the engine still fails in the same way."""

from collections.abc import Callable, Iterator

import attrs

from sorry_rules.conformance.cases.suite import Scope
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.board import HOME, START
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.state import State, saved_cards

_MOST_QUESTIONS = 60  # for one finding


def shrink(
    trial: Trial, scope: Scope, ask: Callable[[Case], Trial], fails: Callable[[Trial], bool]
) -> Trial:
    asked: set[State] = set()
    while True:
        for state in _smaller(trial.case.state, scope):
            if len(asked) >= _MOST_QUESTIONS:
                return trial
            if state not in asked:
                asked.add(state)
                if fails(smaller := ask(attrs.evolve(trial.case, state=state))):
                    trial = smaller
                    break
        else:
            return trial


def _smaller(state: State, scope: Scope) -> Iterator[State]:
    """Yields positions with fewer players or saved cards, or with a pawn sent to Start or Home."""
    for seats in scope.seats:
        if state.turn in seats and set(seats) < set(state.players):
            yield state.replace(pawns=dict.fromkeys(set(state.players) - set(seats)))
    saved = saved_cards(state)
    for index in range(len(saved)):
        yield state.replace(saved=saved[:index] + saved[index + 1 :])
    for away in (START, HOME):
        for color in state.players:
            squares = state.pawns(color)
            for index, square in enumerate(squares):
                if square is START or square is away:
                    continue
                try:
                    yield state.replace(
                        pawns={color: [*squares[:index], away, *squares[index + 1 :]]}
                    )
                except InvalidStateError:  # a second side would have finished
                    continue
