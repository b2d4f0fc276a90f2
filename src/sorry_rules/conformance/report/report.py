"""What a check found."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import attrs

from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import Card
from sorry_rules.core.move import Move
from sorry_rules.core.rules import Rules
from sorry_rules.core.state import State
from sorry_rules.core.value import ReadOnlyDict

FORMAT = 1
ABANDONED = "abandoned-run"  # in `untested`. No list of known findings can excuse it.


@attrs.frozen(kw_only=True)
class Finding:
    """One fault, with the smallest position found that shows it.

    `count` is the number of cases that show it. `missing` and `extra` are boards, written like
    positions even when they are impossible. `move` is the move asked about, with the op `try`.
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


@attrs.frozen(kw_only=True)
class Tally:
    """In how many cases a rule was tested, and in how many of those it was broken."""

    tested: int
    failed: int


@attrs.frozen(kw_only=True)
class Report:
    """The result of a check, with the fields of its JSON form.

    `rules` has a tally for each rule that is in force. `problem` says why an engine is unusable,
    if it is. `known` and `strict` are as `judged` set them.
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

    def judged(self, *, known: Iterable[str] = (), strict: bool = False) -> "Report":
        """This report, with the `known` finding ids and items of `untested` accepted."""
        return attrs.evolve(self, known=frozenset(read_list(known, "known", "ids")), strict=strict)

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
        """Whether every fault is known; and if `strict`, every ruling and untested item too."""
        return not (
            self.problem or gaps_fail(self) or any(fails(self, each) for each in self.findings)
        )

    @property
    def known_gone(self) -> tuple[str, ...]:
        """What is accepted and did not occur, but for the ids of a rule that was not tested."""
        found = {finding.id for finding in self.findings}.union(self.untested)
        untested = {rule for rule, tally in self.rules.items() if not tally.tested}
        gone = (id for id in sorted(self.known - found) if id.partition("/")[0] not in untested)
        return () if self.problem or ABANDONED in self.untested else tuple(gone)

    def to_json(self) -> dict[str, Any]:
        """The report as plain data, as `--json` prints it."""
        return {
            "format": FORMAT,
            "engine": self.engine,
            "verdict": self.verdict,
            "passed": self.passed,
            "problem": self.problem,
            "cases": self.cases,
            "declared_rules": self.declared_rules and str(self.declared_rules),
            "closest_rules": self.closest_rules and str(self.closest_rules),
            "untested": list(self.untested),
            "known_gone": list(self.known_gone),
            "rules": {rule: attrs.asdict(tally) for rule, tally in self.rules.items()},
            "findings": [
                {
                    "id": finding.id,
                    "rule": finding.rule,
                    "ruling": finding.ruling,
                    "known": finding.id in self.known,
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
        }


def fails(report: Report, finding: Finding) -> bool:
    """Whether a finding fails the run."""
    return finding.id not in report.known and (report.strict or not finding.ruling)


def gaps_fail(report: Report) -> bool:
    """Whether what is untested fails the run."""
    gaps = set(report.untested)
    return ABANDONED in gaps or (report.strict and not gaps <= report.known)


def status(report: Report, rule: str) -> str:
    """`failed`, `known`, `ruling`, `passed` or `untested`."""
    findings = [finding for finding in report.findings if finding.rule == rule]
    if any(fails(report, finding) for finding in findings):
        return "failed"
    if findings:
        return "ruling" if all(finding.ruling for finding in findings) else "known"
    return "passed" if rule in report.rules and report.rules[rule].tested else "untested"
