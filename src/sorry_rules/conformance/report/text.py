"""A report as text."""

import shlex
import textwrap
from collections.abc import Iterator

from sorry_rules.conformance.report.report import ABANDONED, Finding, Report
from sorry_rules.core.messages import counted, quote
from sorry_rules.core.rule_ids import SUMMARIES
from sorry_rules.render import text as text_board

_MOST_SHOWN = 6  # of a finding's missing boards, and of its extra ones
_GAPS = {
    ABANDONED: "the rest of the run, which was given up after too many failures",
    "turn": "whose turn comes next, which the engine did not give",
    "saved": "the saved cards, which the engine did not give",
    "skipped-cases": "cases that the engine skipped, or that were given up after its failures",
}


def summary(report: Report) -> list[str]:
    """The verdict and what goes with it, a sentence each."""
    if report.problem:
        return [f"{report.engine} is unusable. {report.problem}"]
    rulings = sum(finding.ruling for finding in report.findings)
    known = sum(finding.id in report.known for finding in report.findings)
    counts = [counted(report.cases, "case"), f"faults: {len(report.findings) - rulings}"]
    counts += [f"{name}: {n}" for name, n in (("rulings", rulings), ("known", known)) if n]
    lines = [
        f"{report.engine}: {report.verdict} under {report.declared_rules} ({', '.join(counts)})."
    ]
    if report.closest_rules != report.declared_rules:
        lines.append(f"The closest rule set is {report.closest_rules}.")
    if report.untested:
        lines.append(f"Not tested: {'; '.join(_GAPS.get(gap, gap) for gap in report.untested)}.")
    doubt = ", in what was tested" if report.untested else ""
    for id in report.known_gone:
        if "/" in id:
            lines.append(f"The known finding {id} no longer occurs{doubt}.")
        else:
            lines.append(f"{quote(id)} is listed as known, but is not a finding's id or untested.")
    return lines


def heading(report: Report, finding: Finding) -> str:
    kind = "known" if finding.id in report.known else "ruling" if finding.ruling else "fault"
    return f"{kind} {finding.id}, in {counted(finding.count, 'case')}"


def rerun_flags(finding: Finding) -> str:
    return shlex.join(["--position", str(finding.state), "--card", finding.card])


def finding_lines(finding: Finding, *, ansi: bool = False) -> Iterator[str]:
    yield textwrap.fill(finding.message, 99)
    if finding.rule in SUMMARIES:
        yield f"The rule: {SUMMARIES[finding.rule]}"
    yield f"\n{text_board(finding.state, ansi=ansi)}\n"
    yield f"position  {finding.state}"
    yield f"card      {finding.card}"
    for name, boards in (("missing", finding.missing), ("extra", finding.extra)):
        yield from (f"{name:9} {board.partition(' rules=')[0]}" for board in boards[:_MOST_SHOWN])
        if len(boards) > _MOST_SHOWN:
            yield f"{name:9} and {len(boards) - _MOST_SHOWN} more"
    yield f"alone     {rerun_flags(finding)}"


def report_to_text(report: Report, *, ansi: bool = False) -> str:
    """The report for a terminal: faults, then rulings, then the verdict. `ansi` adds colours."""
    lines: list[str] = []
    for finding in report.findings:
        lines.append(f"== {heading(report, finding)}")
        lines += [] if finding.id in report.known else finding_lines(finding, ansi=ansi)
        lines.append("")
    return "\n".join([*lines, *summary(report)])
