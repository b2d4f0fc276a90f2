"""Turns a fact, a cause or an engine's error into a finding with a small example."""

from collections.abc import Callable, Iterator, Sequence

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
        cards = {each.case.card for each in trials}
        id = f"{ENGINE_ERROR}/{kind}/{cards.pop()}" if len(cards) == 1 else f"{ENGINE_ERROR}/{kind}"
        words = f"With {card_name(trial.case.card)}, {trial.error}"
        return _finding(id, len(trials), trial, words, trial.case.move, exact=True)

    def of_fact(self, fact: Fact) -> Finding:
        def is_clear(trial: Trial) -> bool:
            """Returns whether this difference is the only thing wrong with the answer."""
            models = self.model, fact.alone
            is_wrong = trial.answered and trial.differs
            return is_wrong and not any(model.judge(trial).differs for model in models)

        by_size = sorted(fact.trials, key=lambda trial: trial.case.size())
        trial = next(filter(is_clear, by_size), by_size[0])
        # If the example has other differences too, describe it against a model that has those.
        told = self._smallest(trial, is_clear) if is_clear(trial) else fact.without.judge(trial)
        symptoms = symptoms_of(told)
        symptom = next((each for each in symptoms if each.kind not in IMPOSSIBLE), symptoms[0])
        words, move = in_words(symptom, next(iter(symptom.suspects), ""))
        found = _finding(fact.id, len(fact.trials), told, words, move, exact=True, fact=fact.words)
        return attrs.evolve(found, ruling=found.rule == "switch-slide")

    def of_cause(self, cause: Cause) -> Finding:
        def shown(trial: Trial) -> Symptom | None:
            return next(filter(cause.shows, symptoms_of(self.model.judge(trial))), None)

        def is_plain(trial: Trial) -> bool:
            """Returns whether the engine's board, options and impossible boards play no part."""
            is_possible = all(board.is_possible(trial.case.state) for board in trial.extra)
            is_alike = self.model.judge(trial).expected == trial.expected
            return is_alike and (is_possible or cause.rule == "one-per-square")

        telling = [each for each in cause.symptoms if cause.shows(each)] or cause.symptoms
        first = next((each for each in telling if is_plain(each.trial.original)), telling[0])
        must_be_plain = is_plain(first.trial.original)
        trial = self._smallest(
            first.trial.original,
            lambda t: (
                t.answered and t.differs and bool(shown(t)) and (is_plain(t) or not must_be_plain)
            ),
        )
        symptom = shown(trial) or first
        words, move = in_words(symptom, cause.rule)
        count = len({each.trial for each in cause.symptoms})
        exact = symptom.kind in IMPOSSIBLE
        found = _finding(cause.id, count, symptom.trial, words, move, exact=exact)
        return attrs.evolve(found, ruling=cause.ruling)


def _finding(
    id: str, count: int, told: Trial, words: str, move: Move | None, *, exact: bool, fact: str = ""
) -> Finding:
    """Builds a finding whose message is `fact` followed by `words`, which describe `told`.

    `told` may have been judged against the engine's model, but the missing and extra boards are
    always relative to the declared rules.
    """
    trial = told.original
    state, card = trial.case.state, trial.case.card
    if told.expected != trial.expected:
        words += " This allows for the engine's other differences. The boards shown do not."
    words = f"{fact} {words}".strip()
    moves = legal_moves(state, card)
    turn = apply(state, moves[0]).turn if moves else state.turn  # for boards that give none
    missing = (str(apply(state, each.moves[0]) if each.moves else state) for each in trial.missing)
    return Finding(
        id=id,
        rule=rule_of(id),
        ruling=False,
        count=count,
        title=words.partition(". ")[0].removesuffix(".") + ".",
        message=f"{trial.place}: {words}" if trial.place else words,
        state=state,
        card=card,
        move=move,
        missing=tuple(missing),
        extra=tuple(board.text(state, turn) for board in trial.extra[:_MOST_BOARDS]),
        exact=exact,
    )
