"""The result of a check: `Report`, with its findings and its tally for each rule."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import attrs

from sorry_rules.conformance.report.case_results import CaseResults, WrongCase
from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import Card
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.move import Move
from sorry_rules.core.rules import Rules, read_rules
from sorry_rules.core.state import State
from sorry_rules.core.value import ReadOnlyDict
from sorry_rules.notation.fields import as_object, as_string, check_format

FORMAT = 1
ABANDONED = "abandoned-run"  # an item of `untested` that `known` can never accept
ONLY_FAILED = "cases-that-were-right"  # an item of `untested` when only failed cases are rerun

Status = Literal["passed", "failed", "known", "ruling", "obscured", "untested"]


@attrs.frozen(kw_only=True)
class Finding:
    """One fault in an engine, with the smallest position found that shows it."""

    id: str
    """The finding's name, such as `slide/any/switch`. List it in `known` to accept it."""
    rule: str
    """The id of the broken rule, which is the first part of `id`."""
    ruling: bool
    """Whether the engine differs only on a ruling, which fails only a strict check.

    A ruling is this library's decision on a point that the printed rules leave open.
    """
    count: int
    """The number of cases that show the fault."""
    message: str
    """What the engine does wrong in the example, in words."""
    state: State
    """The example's position."""
    card: Card
    """The example's card."""
    move: Move | None
    """The move concerned, or None if no single move can be identified."""
    missing: tuple[str, ...]
    """The correct boards that the engine left out, in position notation."""
    extra: tuple[str, ...]
    """The wrong boards that the engine returned, in position notation even if impossible."""
    exact: bool = False
    """Whether the finding is a fact, such as a misplaced slide or an undeclared option.

    Impossible boards and errors are exact too. Any other finding is inferred from what the wrong
    answers have in common, so the rule that it names can be mistaken.
    """


@attrs.frozen(kw_only=True)
class Tally:
    """An engine's results on one rule."""

    tested: int
    """The number of cases whose answer depends on the rule."""
    failed: int
    """The number of cases in the findings that name the rule."""
    correct: int = 0
    """The number of tested cases that were answered correctly."""
    status: Status = "untested"
    """The result for the rule. Only `passed` is a pass.

    - `passed`: the engine was right in everything that depends on the rule.
    - `failed`: a finding that fails the check names the rule.
    - `known`: the findings that name the rule were accepted as known.
    - `ruling`: the engine differs only on a ruling.
    - `obscured`: other faults make it impossible to tell whether the rule is right.
    - `untested`: no case depended on the rule.
    """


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
    _baseline: CaseResults | None = attrs.field(default=None, alias="_baseline", repr=False)
    # Maps each finding that `known` accepts under broader ids to those ids.
    _renamed: Mapping[str, set[str]] = attrs.field(
        factory=dict, alias="_renamed", repr=False, hash=False
    )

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
        Raises `SorryError` if the baseline is malformed, is of an unusable engine, or has another
        rule set.
        """
        accepted = frozenset(read_list(known, "known", "ids"))
        ids = [finding.id for finding in self.findings]
        earlier = None if baseline is None else read_baseline(baseline)
        if earlier and not self.problem:
            refuse_other_rules(earlier[0], self.declared_rules)
        renamed = {}
        for id in set(ids) - accepted:
            if wider := {each for each in accepted if _is_within(id, each)}:
                renamed[id] = wider
        report = attrs.evolve(
            self, known=accepted, strict=strict, _baseline=earlier and earlier[1], _renamed=renamed
        )
        rules = {r: attrs.evolve(t, status=status(report, r)) for r, t in self.rules.items()}
        return attrs.evolve(report, rules=ReadOnlyDict(rules))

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
        if self._baseline:
            return not regressions(self)
        return not (gaps_fail(self) or any(fails(self, each) for each in self.findings))

    @property
    def known_gone(self) -> tuple[str, ...]:
        """The items of `known` that did not occur in this run, and so can be removed from it.

        Ids of rules that were not tested are left out. The result is empty if the engine is
        unusable, the run was abandoned, or only failed cases were rerun.
        """
        found = {f.id for f in self.findings}.union(self.untested, *self._renamed.values())
        untested = {rule for rule, tally in self.rules.items() if not tally.tested}
        gone = (id for id in sorted(self.known - found) if id.partition("/")[0] not in untested)
        is_cut_short = self.problem or {ABANDONED, ONLY_FAILED}.intersection(self.untested)
        return () if is_cut_short else tuple(gone)

    def to_json(self) -> dict[str, Any]:
        """Returns the report as JSON data, in the form that `sorry-rules check --json` prints."""
        worse = regressions(self)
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
            "rules": {rule: attrs.asdict(tally) for rule, tally in self.rules.items()},
            "findings": [
                {
                    "id": finding.id,
                    "rule": finding.rule,
                    "ruling": finding.ruling,
                    "exact": finding.exact,
                    "known": is_known(self, finding),
                    "count": finding.count,
                    "message": finding.message,
                    "state": str(finding.state),
                    "card": str(finding.card),
                    "move": finding.move and str(finding.move),
                    "missing": list(finding.missing),
                    "extra": list(finding.extra),
                }
                for finding in self.findings
            ],
            "regressions": None if worse is None else [each.to_json() for each in worse],
            **self._results.to_json(),
        }


def read_baseline(report: Report | Mapping[str, Any]) -> tuple[Rules, CaseResults]:
    """Returns the rule set and the case results of an earlier report, or of its JSON form."""
    data = report.to_json() if isinstance(report, Report) else report
    as_object(data, "the report", ["format", "verdict", "declared_rules"])
    check_format(data["format"], FORMAT, "the report")
    results = CaseResults.from_json(data)
    if data["verdict"] == "unusable":
        raise NotationError("the report is of an unusable engine, and so has no cases")
    return read_rules(as_string(data["declared_rules"], "declared_rules")), results


def refuse_other_rules(earlier: Rules, now: Rules | None) -> None:
    """Raises `SorryError` if the rule sets differ, since the runs then have no case in common."""
    if earlier != now:
        raise SorryError(f"the earlier report is for the rules {earlier}, and this run for {now}")


def engine_command(report: Report) -> tuple[str, ...]:
    return report._command


def regressions(report: Report) -> tuple[WrongCase, ...] | None:
    """Returns the cases that are worse than in the baseline, or None if there is no baseline."""
    return report._results.worse_than(report._baseline) if report._baseline else None


def progress_since_baseline(report: Report) -> tuple[int, int]:
    """Counts the baseline's wrong cases that are now right, and its right ones now unanswered."""
    now, earlier = report._results, report._baseline or CaseResults()
    fixed = {each.case.key for each in earlier.wrong} & now.right
    return len(fixed), len(earlier.right - now.right - {each.case.key for each in now.wrong})


def former_names(report: Report, finding: Finding) -> list[str]:
    """Returns the broader ids by which `known` accepts a finding."""
    return sorted(report._renamed.get(finding.id, ()))


def is_known(report: Report, finding: Finding) -> bool:
    return finding.id in report.known or finding.id in report._renamed


def fails(report: Report, finding: Finding) -> bool:
    """Returns whether a finding fails a run that has no baseline."""
    return not is_known(report, finding) and (report.strict or not finding.ruling)


def gaps_fail(report: Report) -> bool:
    """Returns whether the untested items fail a run that has no baseline."""
    gaps = set(report.untested)
    return ABANDONED in gaps or (report.strict and not gaps - {ONLY_FAILED} <= report.known)


def status(report: Report, rule: str) -> Status:
    findings = [finding for finding in report.findings if finding.rule == rule]
    if any(fails(report, finding) for finding in findings):
        return "failed"
    if findings:
        return "ruling" if all(finding.ruling for finding in findings) else "known"
    return report.rules[rule].status if rule in report.rules else "untested"


def _is_within(id: str, other: str) -> bool:
    """Returns whether `id` narrows `other`, as `jump/allowed/7` narrows `jump/allowed/4,7`."""
    ours, theirs = ([set(part.split(",")) for part in each.split("/")] for each in (id, other))
    return len(ours) == len(theirs) and all(map(set.issubset, ours, theirs))
