"""Turns a fact, a cause or an engine's error into a finding with a small example."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import attrs

from sorry_rules.conformance.cases.suite import Scope
from sorry_rules.conformance.diagnosis.exact.facts import Fact
from sorry_rules.conformance.diagnosis.exact.model import Model
from sorry_rules.conformance.diagnosis.finding_words import in_words
from sorry_rules.conformance.diagnosis.inferred.causes import Cause
from sorry_rules.conformance.diagnosis.inferred.differences import IMPOSSIBLE, Symptom, symptoms_of
from sorry_rules.conformance.diagnosis.shrink import shrink
from sorry_rules.conformance.report.values import Finding
from sorry_rules.conformance.traits.moves import rule_of
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.cards import card_name
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.rulebook import ENGINE_ERROR

_MOST_BOARDS = 50
_MOST_CANDIDATES = 200  # cases that are considered for one example


class _Example(NamedTuple):
    """A trial as a finding would show it, and which of its symptoms are that finding's."""

    flaws: tuple[bool, ...]  # what makes it a worse example, the gravest first
    trial: Trial
    own: list[Symptom]
    is_alone: bool


@attrs.frozen
class Examples:
    """Builds findings. With `ask`, it shrinks each example by asking about smaller positions."""

    scope: Scope
    model: Model
    ask: Callable[[Case], Trial] | None

    def _smallest(self, trial: Trial, fails: Callable[[Trial], bool]) -> Trial:
        return shrink(trial, self.scope, self.ask, fails) if self.ask else trial

    def of_errors(self, errors: Sequence[Trial]) -> Iterator[tuple[Finding, list[Trial]]]:
        for kind in dict.fromkeys(trial.error_kind for trial in errors):
            trials = [trial for trial in errors if trial.error_kind == kind]
            yield self._of_error(kind, trials), trials

    def _of_error(self, kind: str, trials: list[Trial]) -> Finding:
        trial = min(trials, key=lambda each: each.case.size())
        if kind != "timeout":
            trial = self._smallest(trial, lambda smaller: smaller.error_kind == kind)
        cards, name = {each.case.card for each in trials}, card_name(trial.case.card)
        id = f"{ENGINE_ERROR}/{kind}" + (f"/{trial.case.card}" if len(cards) == 1 else "")
        title = f"The engine gives no usable answer{f' with {name}' * (len(cards) == 1)} ({kind})."
        example = _Example((), trial, [], is_alone=True)
        words = f"With {name}, {trial.error}"
        return _finding(id, title, len(trials), example, words, trial.case.move, exact=True)

    def of_fact(self, fact: Fact) -> Finding:
        def shows(symptom: Symptom) -> bool:
            """Returns whether the symptom goes once the engine's model allows for this fact."""
            left = self.model.judge(symptom.trial.original)
            if symptom.board:
                return symptom.board not in left.extra
            return all(symptom.move not in each.moves for each in left.missing)

        def is_typical(symptom: Symptom) -> bool:
            """Returns whether the rule set that the example names lacks only this fact."""
            return bool(symptom.trial.as_asked) or not fact.alone.judge(symptom.trial).differs

        example = self._example(fact.trials, fact.without, shows, is_typical)
        words, move = in_words(example.own[0])
        words = f"{fact.words} {words}"
        found = _finding(fact.id, fact.title, len(fact.trials), example, words, move, exact=True)
        return attrs.evolve(found, ruling=found.rule == "switch-slide")

    def of_cause(self, cause: Cause) -> Finding:
        def form(symptom: Symptom) -> object:
            return symptom.kind, bool(symptom.board), bool(symptom.ruling) != cause.ruling

        telling = [each for each in cause.symptoms if bool(each.ruling) == cause.ruling]
        ((usual, _),) = Counter(map(form, telling or cause.symptoms)).most_common(1)
        example = self._example(cause.trials, self.model, cause.shows, lambda s: form(s) == usual)
        words, move = in_words(example.own[0])
        exact = cause.symptoms[0].kind in IMPOSSIBLE
        found = _finding(
            cause.id, cause.title, len(cause.trials), example, words, move, exact=exact
        )
        return attrs.evolve(found, ruling=cause.ruling)

    def _example(
        self,
        trials: Sequence[Trial],
        others: Model,
        shows: Callable[[Symptom], bool],
        is_typical: Callable[[Symptom], bool],
    ) -> _Example:
        """Returns the smallest of the best examples. `others` has the engine's other differences.

        If those affect a case, it is shown under the rule set of `others`. A position cannot name
        another board, so a case that the board affects is the last resort.
        """
        on_our_board = Model(others.rules)

        def example(trial: Trial) -> _Example:
            right = others.judge(trial).right_outcomes
            views = (view for view in (trial, on_our_board.judge(trial)) if view.differs)
            told = next((view for view in views if view.right_outcomes == right), trial)
            symptoms = symptoms_of(told)
            own = sorted(filter(shows, symptoms), key=lambda each: not is_typical(each))
            boards, is_plain = {each.board for each in own} - {None}, any(map(is_typical, own))
            is_alone = all(each in own or each.board in boards for each in symptoms)
            flaws = not own, told.right_outcomes != right, not is_alone, not is_plain
            return _Example((*flaws, told is not trial), told, own or symptoms, is_alone)

        by_size = sorted(trials, key=lambda trial: trial.case.size())
        best = example(by_size[0])
        for trial in by_size[1:_MOST_CANDIDATES]:
            if any(best.flaws):
                best = min(best, example(trial), key=lambda each: each.flaws)

        def is_as_good(trial: Trial) -> bool:
            flaws = example(trial).flaws if trial.answered and trial.differs else (True,)
            return not flaws[0] and flaws <= best.flaws

        return example(self._smallest(best.trial.original, is_as_good))


def _finding(
    id: str,
    title: str,
    count: int,
    example: _Example,
    words: str,
    move: Move | None,
    *,
    exact: bool,
) -> Finding:
    """Builds a finding. It leaves out the example's boards that belong to other findings."""
    trial, own = example.trial, example.own
    state, card, place = trial.case.state, trial.case.card, trial.original.place
    missing, extra = trial.missing, trial.extra
    if own and not example.is_alone:
        missing = [each for each in missing if any(s.move in each.moves for s in own)]
        extra = [board for board in extra if any(s.board == board for s in own)]
    moves = legal_moves(state, card)
    turn = apply(state, moves[0]).turn if moves else state.turn  # for boards that give none
    return Finding(
        id=id,
        rule=rule_of(id),
        ruling=False,
        count=count,
        title=title,
        message=f"{place}: {words}" if place else words,
        state=state,
        card=card,
        move=move,
        missing=tuple(
            str(apply(state, each.moves[0]) if each.moves else state) for each in missing
        ),
        extra=tuple(board.text(state, turn) for board in extra[:_MOST_BOARDS]),
        exact=exact,
    )
