"""`Report`, the result of a check, and its JSON form."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import attrs

from sorry_rules.conformance.report import judging
from sorry_rules.conformance.report.judging import Comparison, Criteria
from sorry_rules.conformance.report.values import FORMAT, CaseResults, Finding, Tally
from sorry_rules.core.arguments import read_list
from sorry_rules.core.rules import Rules
from sorry_rules.core.value import ReadOnlyDict


@attrs.frozen(kw_only=True)
class Report:
    """The result of checking an engine. Start with `passed`, `verdict` and `findings`."""

    engine: str
    """The engine's name, or the name of the file that was checked."""
    declared_rules: Rules | None = None
    """The rule set that the engine was checked against, or None if `hello` failed."""
    closest_rules: Rules | None = None
    """The rule set that best fits the engine's answers, or None if the engine is unusable."""
    cases: int = 0
    """The number of cases that were answered or ended in an error. Skipped ones do not count."""
    untested: tuple[str, ...] = ()
    """What the engine left out, such as a rule's id, `card:7` or `skipped-cases`."""
    rules: Mapping[str, Tally] = attrs.field(factory=ReadOnlyDict, hash=False)
    """A `Tally` for each rule that is in force and can be tested, keyed by the rule's id."""
    findings: tuple[Finding, ...] = ()
    """The findings, in the order in which to fix them."""
    problem: str | None = None
    """Why the engine is unusable, or None if it is usable."""
    known: frozenset[str] = frozenset()
    """The ids of the findings and the items of `untested` that `judged` was told to accept."""
    strict: bool = False
    """Whether rulings and untested items fail the check too, as set by `judged`."""
    correct: int = 0
    """The number of cases that were answered exactly right."""
    board: Mapping[str, Any] | None = attrs.field(default=None, hash=False)
    """The engine's board as its answers show it, as JSON data, or None if the engine is unusable.

    It has the lengths of the track and of Safety, and each colour's start circle, Safety entry and
    slides.
    """
    not_checked: tuple[str, ...] = ()
    """Which of `deck`, `opening`, `winners` and `hand` the run had no way to observe.

    Unlike `untested`, this never affects `verdict` or `passed`.
    """
    notes: tuple[str, ...] = ()
    """Further remarks about the run, as sentences."""
    # The command that started the engine. It is empty for a function or a file.
    _command: tuple[str, ...] = attrs.field(default=(), alias="_command", repr=False)
    _results: CaseResults = attrs.field(factory=CaseResults, alias="_results", repr=False)
    _comparison: Comparison | None = attrs.field(default=None, alias="_comparison", repr=False)

    def judged(
        self,
        *,
        known: Iterable[str] = (),
        strict: bool = False,
        baseline: "Report | Mapping[str, Any] | None" = None,
    ) -> "Report":
        """Returns a copy of the report with new criteria for `passed`. The verdict is unchanged.

        `known` lists the finding ids and the items of `untested` to accept. If `strict` is true,
        rulings and untested items fail the check too.

        `baseline` is an earlier report, or its JSON form. With a baseline, the report passes unless
        a case that was right is now wrong, or a case newly has an impossible board or an error.
        If the baseline skipped nothing, a case that it never asked may fail as its card did then.
        Raises `SorryError` if the baseline is malformed, is of an unusable engine, or has another
        rule set.
        """
        accepted = frozenset(read_list(known, "known", "ids"))
        comparison = None
        if baseline is not None:
            data = baseline.to_json() if isinstance(baseline, Report) else baseline
            earlier_rules, earlier = judging.read_baseline(data)
            if not self.problem:
                judging.refuse_other_rules(earlier_rules, self.declared_rules)
            comparison = judging.compare(self._results, earlier)
        rules = Criteria(accepted, strict).with_statuses(self.rules, self.findings)
        return attrs.evolve(
            self, known=accepted, strict=strict, rules=rules, _comparison=comparison
        )

    @property
    def verdict(self) -> Literal["conforms", "partial", "deviates", "unusable"]:
        """The overall result, which does not depend on which findings are accepted.

        - `conforms`: there is no fault, and nothing is untested.
        - `partial`: there is no fault, but something is untested.
        - `deviates`: there is at least one fault. A ruling is not a fault.
        - `unusable`: the engine gave no usable answers, and `problem` says why.
        """
        if self.problem:
            return "unusable"
        if any(not finding.ruling for finding in self.findings):
            return "deviates"
        return "partial" if self.untested else "conforms"

    @property
    def passed(self) -> bool:
        """Whether the check succeeded.

        It succeeds if every fault is in `known`, and with `strict` every ruling and untested item
        too. An abandoned run fails. With a baseline, it succeeds instead if no case has become
        worse. An unusable engine never passes.
        """
        if self.problem:
            return False
        if self._comparison:
            return not self._comparison.worse
        criteria = criteria_of(self)
        return not (criteria.gaps_fail(self.untested) or any(map(criteria.fails, self.findings)))

    @property
    def known_gone(self) -> tuple[str, ...]:
        """The items of `known` that did not occur in this run, and so can be removed from it.

        Ids of rules that were not tested are left out. The result is empty if the engine is
        unusable, the run was abandoned, or only failed cases were rerun.
        """
        if self.problem:
            return ()
        return criteria_of(self).gone(self.findings, self.untested, self.rules)

    def to_json(self) -> dict[str, Any]:
        """Returns the report as JSON data, in the form that `sorry-rules check --json` prints."""
        worse = self._comparison and [each.to_json() for each in self._comparison.worse]
        return {
            "format": FORMAT,
            "engine": self.engine,
            "verdict": self.verdict,
            "passed": self.passed,
            "problem": self.problem,
            "cases": self.cases,
            "correct": self.correct,
            "declared_rules": self.declared_rules and str(self.declared_rules),
            "closest_rules": self.closest_rules and str(self.closest_rules),
            "untested": list(self.untested),
            "not_checked": list(self.not_checked),
            "known_gone": list(self.known_gone),
            "notes": list(self.notes),
            "board": self.board,
            "rules": {
                rule: attrs.asdict(tally) | {"obscured_by": list(tally.obscured_by)}
                for rule, tally in self.rules.items()
            },
            "findings": [
                {
                    "id": finding.id,
                    "rule": finding.rule,
                    "ruling": finding.ruling,
                    "exact": finding.exact,
                    "known": criteria_of(self).is_known(finding),
                    "count": finding.count,
                    "title": finding.title,
                    "message": finding.message,
                    "state": str(finding.state),
                    "card": str(finding.card),
                    "move": finding.move and str(finding.move),
                    "missing": list(finding.missing),
                    "extra": list(finding.extra),
                }
                for finding in self.findings
            ],
            "regressions": worse,
            **self._results.to_json(),
        }


def criteria_of(report: Report) -> Criteria:
    return Criteria(report.known, report.strict)


def since_baseline(report: Report) -> Comparison | None:
    return report._comparison


def engine_command(report: Report) -> tuple[str, ...]:
    return report._command
