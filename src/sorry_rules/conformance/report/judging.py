"""Decides what fails a check: known findings, strictness, and comparison with a baseline."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import attrs

from sorry_rules.conformance.report.values import (
    ABANDONED,
    FORMAT,
    ONLY_FAILED,
    CaseResults,
    Finding,
    Kind,
    Status,
    Tally,
    WrongCase,
)
from sorry_rules.conformance.trial import Case
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.rules import Rules, read_rules
from sorry_rules.core.value import ReadOnlyDict
from sorry_rules.notation.fields import as_object, as_string, check_format


@attrs.frozen
class Criteria:
    """What a run with no baseline may have and still pass. See `Report.judged` for the fields."""

    known: frozenset[str]
    strict: bool

    def accepting(self, finding: Finding) -> list[str]:
        """Returns the known ids that accept a finding: its own, or else any broader ones."""
        if finding.id in self.known:
            return [finding.id]
        return sorted(id for id in self.known if _is_within(finding.id, id))

    def is_known(self, finding: Finding) -> bool:
        return bool(self.accepting(finding))

    def fails(self, finding: Finding) -> bool:
        return not self.is_known(finding) and (self.strict or not finding.ruling)

    def gaps_fail(self, untested: Collection[str]) -> bool:
        unaccepted = set(untested) - self.known - {ONLY_FAILED}
        return ABANDONED in untested or (self.strict and bool(unaccepted))

    def status(self, findings: Collection[Finding]) -> Status:
        """Returns the status of a rule that one or more findings name."""
        if any(map(self.fails, findings)):
            return "failed"
        return "ruling" if all(finding.ruling for finding in findings) else "known"

    def with_statuses(
        self, tallies: Mapping[str, Tally], findings: Collection[Finding]
    ) -> Mapping[str, Tally]:
        """Returns the tallies, with a new status for each rule that a finding names."""
        judged = dict(tallies)
        for rule, tally in tallies.items():
            if own := [finding for finding in findings if finding.rule == rule]:
                judged[rule] = attrs.evolve(tally, status=self.status(own))
        return ReadOnlyDict(judged)

    def gone(
        self, findings: Iterable[Finding], untested: Collection[str], tallies: Mapping[str, Tally]
    ) -> tuple[str, ...]:
        """Returns the known ids that a run shows to be no longer needed."""
        if ABANDONED in untested or ONLY_FAILED in untested:
            return ()
        unused = self.known.difference(untested, *map(self.accepting, findings))
        unseen = {rule for rule, tally in tallies.items() if not tally.tested}
        return tuple(id for id in sorted(unused) if id.partition("/")[0] not in unseen)


def _is_within(id: str, other: str) -> bool:
    """Returns whether `id` narrows `other`, as `jump/allowed/7` narrows `jump/allowed/4,7`."""
    ours, theirs = ([set(part.split(",")) for part in each.split("/")] for each in (id, other))
    return len(ours) == len(theirs) and all(map(set.issubset, ours, theirs))


def read_baseline(report: Mapping[str, Any]) -> tuple[Rules, CaseResults]:
    """Returns the rule set and the case results in the JSON form of an earlier report."""
    as_object(report, "the report", ["format", "verdict", "declared_rules"])
    check_format(report["format"], FORMAT, "the report")
    results = CaseResults.from_json(report)
    if report["verdict"] == "unusable":
        raise NotationError("the report is of an unusable engine, and so has no cases")
    return read_rules(as_string(report["declared_rules"], "declared_rules")), results


def refuse_other_rules(earlier: Rules, now: Rules | None) -> None:
    """Raises `SorryError` if the rule sets differ, since the runs then have no case in common."""
    if earlier != now:
        raise SorryError(f"the earlier report is for the rules {earlier}, and this run for {now}")


@attrs.frozen
class Comparison:
    """How a run differs from its baseline."""

    worse: tuple[WrongCase, ...]  # no longer right, or newly impossible or errors
    fixed: int  # cases that were wrong and are now right
    unanswered: int  # cases that were right and got no answer this time


def compare(now: CaseResults, earlier: CaseResults) -> Comparison:
    before = {(each.case.key, each.kind) for each in earlier.wrong}
    was_wrong, is_wrong = {key for key, _ in before}, {each.case.key for each in now.wrong}
    was_right = earlier.right - was_wrong  # a log can have a case twice
    failures = {(each.case.card, each.kind) for each in earlier.wrong}

    def is_worse(case: Case, kind: Kind) -> bool:
        if (case.key, kind) in before:
            return False
        if case.key in was_right:
            return True
        # A case that the earlier run never asked, as when a release adds cases, may only be one
        # more example of a failure that the card already had.
        is_new_case = earlier.is_whole and case.key not in was_wrong
        return kind != "wrong" and not (is_new_case and (case.card, kind) in failures)

    worse = tuple(each for each in now.wrong if is_worse(*each))
    return Comparison(worse, len(was_wrong & now.right), len(earlier.right - now.right - is_wrong))
