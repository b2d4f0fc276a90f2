"""From an engine's answers to a report. Every way in ends here."""

from collections import Counter
from collections.abc import Callable, Iterator

from sorry_rules.conformance.cases.suite import Scope
from sorry_rules.conformance.diagnosis.coverage import (
    TURN_RULES,
    rules_tested,
    testable,
)
from sorry_rules.conformance.diagnosis.exact.search import agrees, closest_rules, departures
from sorry_rules.conformance.diagnosis.findings import finding
from sorry_rules.conformance.diagnosis.inferred.causes import Cause, find_causes
from sorry_rules.conformance.diagnosis.inferred.differences import Symptom, symptoms_of
from sorry_rules.conformance.diagnosis.shrink import shrink
from sorry_rules.conformance.report.report import ABANDONED, Finding, Report, Tally
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.cards import CARDS, Card
from sorry_rules.core.rule_ids import ENGINE_ERROR
from sorry_rules.core.rules import Rules
from sorry_rules.core.value import ReadOnlyDict
from sorry_rules.game.samples import seatings

MAX_WRONG_BOARDS = 500_000  # which are all kept in memory

_MOST_KEPT = 5000  # of the right answers, to try other rule sets on
_MOST_TRAITS = 100_000


class Evidence:
    """The answers so far. It keeps every wrong one, and of the right ones what diagnosis needs."""

    def __init__(self, engine: str, scope: Scope) -> None:
        self.engine, self.scope = engine, scope
        self.answered = self.skipped = self.wrong_boards = 0
        self.abandoned = False
        self.wrong: list[Trial] = []
        self.errors: list[Trial] = []
        self.right: list[Trial] = []
        self.right_moves: list[frozenset[str]] = []
        self.tested: Counter[str] = Counter()
        self.cards: Counter[Card] = Counter()
        self.left_out: set[str] = set()  # what the protocol can test, and no answer has given
        self.given: set[str] = set()

    def add(self, trial: Trial) -> None:
        if trial.skipped:
            self.skipped += 1
            return
        if trial.error:
            self.errors.append(trial)
            return
        state = trial.case.state
        self.answered += 1
        self.cards[trial.case.card] += 1
        if trial.differs:
            self.wrong.append(trial)
            self.wrong_boards += len(trial.extra)
            self.abandoned |= self.wrong_boards > MAX_WRONG_BOARDS
        elif len(self.right) < _MOST_KEPT:
            self.right.append(trial)
        self.tested.update(rules_tested(trial))
        if len(self.right_moves) < _MOST_TRAITS:  # where two moves end alike, one may still be lost
            pawns = {board.pawns for board in trial.boards}
            right = (each.moves for each in trial.expected if each.outcome.pawns in pawns)
            self.right_moves += (
                trial.traits[m[0]] for m in right if len(m) == 1 and m[0] in trial.traits
            )
        if not trial.case.move:  # a reply to `try` has only pawns
            self.left_out |= {"turn", "saved"} if state.rules.can_keep else {"turn"}
        for board in trial.boards:
            self.given.update(f for f in ("turn", "saved") if getattr(board, f) is not None)

    def untested(self) -> Iterator[str]:
        if self.abandoned:
            yield ABANDONED
        yield from sorted(self.left_out - self.given, reverse=True)
        if self.skipped:
            yield "skipped-cases"
        yield from (f"card:{card}" for card in CARDS if card not in self.cards)
        for seats in seatings(self.scope.rules):
            if seats not in self.scope.seats:
                yield f"seats:{','.join(seats)}"
        for rule in testable(self.scope.rules):
            if not self.tested[rule] and ("turn" in self.given or rule not in TURN_RULES):
                yield rule

    def report(self, ask: Callable[[Case], Trial] | None = None) -> Report:
        """The diagnosis. With `ask`, the engine is asked about smaller positions."""
        declared = self.scope.rules
        if not self.answered:
            return Report(engine=self.engine, declared_rules=declared, problem=self._silence())
        closest = closest_rules(declared, self.wrong, self.right)
        findings = [self._finding(cause, ask) for cause in self._causes(closest)]
        kinds = dict.fromkeys(trial.error_kind for trial in self.errors)
        findings += (self._error_finding(kind, ask) for kind in kinds)
        findings.sort(key=lambda each: (each.ruling, -each.count, each.id))
        failed: Counter[str] = Counter()
        for each in findings:
            failed[each.rule] += each.count
        rules = dict.fromkeys([*testable(declared), *failed])
        tallies = {r: Tally(tested=max(self.tested[r], failed[r]), failed=failed[r]) for r in rules}
        return Report(
            engine=self.engine,
            declared_rules=declared,
            closest_rules=closest,
            cases=self.answered + len(self.errors),
            untested=tuple(each for each in self.untested() if each not in failed),
            rules=ReadOnlyDict(tallies),
            findings=tuple(findings),
        )

    def _silence(self) -> str:
        if self.errors:
            return f"It answered no case properly: {self.errors[0].error}"
        return "It skipped every case." if self.skipped else "There is no case to check."

    def _causes(self, closest: Rules) -> list[Cause]:
        causes: list[Cause] = []
        declared, left = self.scope.rules, list(self.wrong)
        mended = {trial for trial in left if agrees(trial, closest)} if closest != declared else ()
        for rule, detail, undone in departures(declared, closest):
            cause = _by_option(rule, detail, closest, undone)
            trials = [trial for trial in left if trial in mended and not agrees(trial, undone)]
            trials.sort(key=lambda trial: trial.case.size())
            cause.symptoms = [Symptom(trial, "option") for trial in trials]
            explained = set(trials)
            left = [trial for trial in left if trial not in explained]
            causes += [cause] if trials else []
        symptoms = [symptom for trial in left for symptom in symptoms_of(trial)]
        return causes + find_causes(symptoms, self.right_moves, self.cards)

    def _finding(self, cause: Cause, ask: Callable[[Case], Trial] | None) -> Finding:
        def shown(trial: Trial) -> Symptom | None:
            return next(filter(cause.shows, symptoms_of(trial)), None)

        trial = cause.symptoms[0].trial
        if ask:
            trial = shrink(trial, self.scope, ask, lambda smaller: bool(shown(smaller)))
        count = len({symptom.trial for symptom in cause.symptoms})
        return finding(cause.id, count, trial, shown(trial) or cause.symptoms[0], cause.ruling)

    def _error_finding(self, kind: str, ask: Callable[[Case], Trial] | None) -> Finding:
        trials = [trial for trial in self.errors if trial.error_kind == kind]
        trial = min(trials, key=lambda each: each.case.size())
        if ask and kind != "timeout":
            trial = shrink(trial, self.scope, ask, lambda smaller: smaller.error_kind == kind)
        cards = {each.case.card for each in trials}
        detail = f"{kind}/{cards.pop()}" if len(cards) == 1 else kind
        return finding(f"{ENGINE_ERROR}/{detail}", len(trials), trial, None, ruling=False)


def _by_option(rule: str, detail: str, closest: Rules, undone: Rules) -> Cause:
    def shows(symptom: Symptom) -> bool:
        return agrees(symptom.trial, closest) and not agrees(symptom.trial, undone)

    return Cause(rule, detail, shows, [], ruling=rule == "switch-slide")
