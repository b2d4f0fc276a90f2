"""What a check found."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

import attrs

from sorry_rules.conformance.report.case_results import CaseResults, WrongCase
from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import Card
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.move import Move
from sorry_rules.core.parse_rules import read_rules
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State
from sorry_rules.core.value import ReadOnlyDict
from sorry_rules.notation.fields import as_object, as_string, check_format

if TYPE_CHECKING:
    from sorry_rules.conformance.diagnosis.former_ids import FormerIds

FORMAT = 1
ABANDONED = "abandoned-run"  # in `untested`. No list of known findings can excuse it.
ONLY_FAILED = "cases-that-were-right"  # in `untested`, when only the failed ones are asked again

Status = Literal["passed", "failed", "known", "ruling", "obscured", "untested"]


@attrs.frozen(kw_only=True)
class Finding:
    """One fault, with the smallest position found that shows it.

    An `exact` finding is a fact, such as a misplaced slide, an option or an impossible board. Any
    other is inferred from what the wrong answers have in common. `count` is the number of cases
    that show it. `missing` and `extra` are boards, written like positions even when they are
    impossible. `move` is the move concerned, where one can be read.
    """

    id: str
    rule: str
    ruling: bool
    count: int
    message: str
    state: State
    card: Card
    move: Move | None
    missing: tuple[str, ...]
    extra: tuple[str, ...]
    exact: bool = False


@attrs.frozen(kw_only=True)
class Tally:
    """How a rule fared: how many cases depend on it, are in its findings, and were answered right.

    `status` is `failed`, `known` or `ruling` if a finding of that sort names the rule. It is
    `obscured` if other faults keep the run from telling whether the engine has the rule right.
    """

    tested: int
    failed: int
    correct: int = 0
    status: Status = "untested"


@attrs.frozen(kw_only=True)
class Report:
    """The result of a check, with the fields of its JSON form.

    `correct` counts the `cases` that were answered exactly right, and `findings` are in the order
    to fix them. `rules` has a tally for each rule that is in force, and `board` is the board that
    the answers show. `untested` is what the engine left out, and `not_checked` what the run could
    not see. `problem` says why an engine is unusable, if it is. `command` is the one that was run.
    `known` and `strict` are as `judged` set them.
    """

    engine: str
    declared_rules: Rules | None = None
    closest_rules: Rules | None = None
    cases: int = 0
    untested: tuple[str, ...] = ()
    rules: Mapping[str, Tally] = attrs.field(factory=ReadOnlyDict, hash=False)
    findings: tuple[Finding, ...] = ()
    problem: str | None = None
    known: frozenset[str] = frozenset()
    strict: bool = False
    correct: int = 0
    board: Mapping[str, Any] | None = attrs.field(default=None, hash=False)
    not_checked: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    command: tuple[str, ...] = ()
    _results: CaseResults = attrs.field(factory=CaseResults, repr=False)
    _baseline: CaseResults | None = attrs.field(default=None, repr=False)
    _former_ids: "FormerIds | None" = attrs.field(default=None, repr=False, eq=False)
    # The findings that `known` accepts by their ids of release 1.0.0, with those ids.
    _renamed: Mapping[str, set[str]] = attrs.field(factory=dict, repr=False, hash=False)

    def judged(
        self,
        *,
        known: Iterable[str] = (),
        strict: bool = False,
        baseline: "Report | Mapping[str, Any] | None" = None,
    ) -> "Report":
        """This report, with the `known` finding ids and items of `untested` accepted.

        A `baseline` is an earlier report, or its JSON form. With one, the report passes unless a
        case has become worse.
        """
        accepted = frozenset(read_list(known, "known", "ids"))
        ids = [finding.id for finding in self.findings]
        earlier = None if baseline is None else read_baseline(baseline)
        if earlier and not self.problem:
            refuse_other_rules(earlier[0], self.declared_rules)
        renamed = self._former_ids.renamed(accepted, ids) if self._former_ids else {}
        for id in set(ids) - accepted:
            if wider := {each for each in accepted if _is_within(id, each)}:
                renamed[id] = wider
        report = attrs.evolve(
            self, known=accepted, strict=strict, baseline=earlier and earlier[1], renamed=renamed
        )
        rules = {r: attrs.evolve(t, status=status(report, r)) for r, t in self.rules.items()}
        return attrs.evolve(report, rules=ReadOnlyDict(rules))

    @property
    def verdict(self) -> Literal["conforms", "partial", "deviates", "unusable"]:
        """What is true of the engine, whichever findings are accepted."""
        if self.problem:
            return "unusable"
        if any(not finding.ruling for finding in self.findings):
            return "deviates"
        return "partial" if self.untested else "conforms"

    @property
    def passed(self) -> bool:
        """Whether every fault is known; and if `strict`, every ruling and untested item too.

        With a baseline, it is whether no case has become worse.
        """
        if self.problem:
            return False
        if self._baseline:
            return not regressions(self)
        return not (gaps_fail(self) or any(fails(self, each) for each in self.findings))

    @property
    def known_gone(self) -> tuple[str, ...]:
        """What is accepted and did not occur, but for the ids of a rule that was not tested."""
        found = {f.id for f in self.findings}.union(self.untested, *self._renamed.values())
        untested = {rule for rule, tally in self.rules.items() if not tally.tested}
        gone = (id for id in sorted(self.known - found) if id.partition("/")[0] not in untested)
        is_cut_short = self.problem or {ABANDONED, ONLY_FAILED}.intersection(self.untested)
        return () if is_cut_short else tuple(gone)

    def to_json(self) -> dict[str, Any]:
        """The report as plain data, as `--json` prints it."""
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
    """The rules and the results of an earlier report, or of its JSON form."""
    data = report.to_json() if isinstance(report, Report) else report
    as_object(data, "the report", ["format", "verdict", "declared_rules"])
    check_format(data["format"], FORMAT, "the report")
    results = CaseResults.from_json(data)
    if data["verdict"] == "unusable":
        raise NotationError("the report is of an unusable engine, and so has no cases")
    return read_rules(as_string(data["declared_rules"], "declared_rules")), results


def refuse_other_rules(earlier: Rules, now: Rules | None) -> None:
    """Two runs under different rules have no case in common, so none could be found worse."""
    if earlier != now:
        raise SorryError(f"the earlier report is for the rules {earlier}, and this run for {now}")


def regressions(report: Report) -> tuple[WrongCase, ...] | None:
    """The cases that are worse than in the baseline. None if the report has no baseline."""
    return report._results.worse_than(report._baseline) if report._baseline else None


def progress_since_baseline(report: Report) -> tuple[int, int]:
    """How many wrong cases of the baseline are right now, and how many right ones are unasked."""
    now, earlier = report._results, report._baseline or CaseResults()
    fixed = {each.case.key for each in earlier.wrong} & now.right
    return len(fixed), len(earlier.right - now.right - {each.case.key for each in now.wrong})


def former_names(report: Report, finding: Finding) -> list[str]:
    """The ids of release 1.0.0 by which `known` accepts a finding that now has another."""
    return sorted(report._renamed.get(finding.id, ()))


def is_known(report: Report, finding: Finding) -> bool:
    return finding.id in report.known or finding.id in report._renamed


def fails(report: Report, finding: Finding) -> bool:
    """Whether a finding fails a run that has no baseline."""
    return not is_known(report, finding) and (report.strict or not finding.ruling)


def gaps_fail(report: Report) -> bool:
    """Whether what is untested fails a run that has no baseline."""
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
    """Whether `id` is `other` with shorter lists, as `jump/allowed/7` is `jump/allowed/4,7`."""
    ours, theirs = ([set(part.split(",")) for part in each.split("/")] for each in (id, other))
    return len(ours) == len(theirs) and all(map(set.issubset, ours, theirs))
