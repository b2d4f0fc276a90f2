"""Writes a report as text, and provides the sentences that the other formats share."""

import textwrap
from collections.abc import Iterator

from sorry_rules.conformance.report.report import (
    Report,
    criteria_of,
    engine_command,
    since_baseline,
)
from sorry_rules.conformance.report.values import ABANDONED, ONLY_FAILED, SKIPPED, Finding
from sorry_rules.conformance.trial import Case
from sorry_rules.core import rulebook
from sorry_rules.core.messages import counted, join_words, printable, quote
from sorry_rules.notation.shell import command_line
from sorry_rules.render import text as text_board

_MOST_SHOWN = 6  # of a finding's missing boards, of its extra ones, and of the cases that got worse
_GAPS = {
    ABANDONED: "the rest of the run, which was given up after too many failures",
    ONLY_FAILED: "the cases that were right before",
    "turn": "whose turn comes next, which the engine did not give",
    "saved": "the saved cards, which the engine did not give",
    SKIPPED: "cases that the engine skipped, or that were given up after its failures",
}
_UNSEEN = {
    "deck": "the deck (give deck in hello)",
    "opening": "the opening position (give opening in hello)",
    "winners": "who wins (give winners in each outcome)",
    "hand": "whether players hold a hand, and of what size",
}
_WORSE = {
    "wrong": "is now wrong",
    "impossible": "now has an impossible board",
    "error": "now fails",
}


def score(report: Report) -> str:
    return f"{report.correct:,} of {counted(report.cases, 'case')} right."


def summary(report: Report) -> list[str]:
    """Returns the verdict and the remarks that follow it, one per line."""
    if report.problem:
        return [f"{report.engine} is unusable. {report.problem}"]
    rulings = sum(finding.ruling for finding in report.findings)
    known = sum(map(criteria_of(report).is_known, report.findings))
    counts = [counted(report.cases, "case"), f"faults: {len(report.findings) - rulings}"]
    counts += [f"{name}: {n}" for name, n in (("rulings", rulings), ("known", known)) if n]
    lines = [
        f"{report.engine}: {report.verdict} under {report.declared_rules} ({', '.join(counts)})."
    ]
    if report.closest_rules != report.declared_rules:
        lines.append(
            f"The closest rule set is {report.closest_rules}. If that is the game that you mean,"
            f" check with --rules {report.closest_rules}"
        )
    return [*lines, *_gaps(report), *report.notes, *_about_known(report), *about_baseline(report)]


def _gaps(report: Report) -> Iterator[str]:
    yield from _obscured(report)
    if report.untested:
        yield not_tested(report)
    if report.not_checked:
        yield f"Not checked: {'; '.join(_UNSEEN[each] for each in report.not_checked)}."


def not_tested(report: Report) -> str:
    return f"Not tested: {'; '.join(_GAPS.get(gap, gap) for gap in report.untested)}."


def _obscured(report: Report) -> Iterator[str]:
    """Yields a line for each finding that obscures rules, in the order of the findings."""
    obscured = {rule: t.obscured_by for rule, t in report.rules.items() if t.status == "obscured"}
    for number, finding in enumerate(report.findings, 1):
        if rules := [rule for rule, ids in obscured.items() if finding.id in ids]:
            yield f"Obscured by finding {number} ({finding.id}), so not passed: {', '.join(rules)}."
    listed = {finding.id for finding in report.findings}
    if rules := [rule for rule, ids in obscured.items() if listed.isdisjoint(ids)]:
        yield f"Not passed, because other differences obscure them: {', '.join(rules)}."


def id_and_title(report: Report, id: str) -> str:
    titles = (f" ({each.title.removesuffix('.')})" for each in report.findings if each.id == id)
    return id + next(titles, "")


def _about_known(report: Report) -> Iterator[str]:
    for finding in report.findings:
        ids = criteria_of(report).accepting(finding)
        if ids and finding.id not in ids:
            yield f"{finding.id} is accepted as part of {join_words(ids)}. List it by its own id."
    doubt = ", in what was tested" if report.untested else ""
    for id in report.known_gone:
        if "/" in id:
            yield f"The known finding {id} no longer occurs{doubt}."
        else:
            yield f"{quote(id)} is listed as known, but is not a finding's id or untested."


def about_baseline(report: Report) -> Iterator[str]:
    if not (since := since_baseline(report)):
        return
    worse, unanswered = since.worse, since.unanswered
    line = f"Since the baseline: {counted(since.fixed, 'case')} fixed, and {len(worse):,} worse."
    if unanswered:
        line += f" {unanswered:,} that were right got no answer this time."
    yield line
    for case, kind in sorted(worse, key=lambda each: each.case.size())[:_MOST_SHOWN]:
        yield f"This {_WORSE[kind]}: {_rerun_flags(case)}"


def heading(report: Report, finding: Finding) -> str:
    is_known = criteria_of(report).is_known(finding)
    kind = "known" if is_known else "ruling" if finding.ruling else "fault"
    basis = "exact" if finding.exact else "inferred"
    cases = f", in {counted(finding.count, 'case')}" if can_rerun(finding) else ""
    return f"{kind} {finding.id}{cases} ({basis})"


def headline(report: Report, finding: Finding) -> str:
    return f"{finding.title} [{heading(report, finding)}]"


def rule_words(finding: Finding) -> str:
    """Returns the text of a finding's rule, as it reads under the declared rule set."""
    rule = finding.rule
    return "" if rule == rulebook.ENGINE_ERROR else rulebook.summary(rule, finding.state.rules)


def can_rerun(finding: Finding) -> bool:
    """Returns whether the finding has a case. Those about the deck or the opening have none."""
    return finding.rule not in ("deck", "quick-start", "pawns")


def _rerun_flags(case: Case | Finding) -> str:
    return command_line(["--position", str(case.state), "--card", case.card])


def rerun_command(report: Report, finding: Finding) -> str:
    """Returns the command line that reruns only this finding's case."""
    engine = printable(command_line(engine_command(report))) or "YOUR-ADAPTER"
    return f"sorry-rules check {_rerun_flags(finding)} -- {engine}"


def _finding_lines(finding: Finding, *, ansi: bool) -> Iterator[str]:
    for words in dict.fromkeys([finding.title, finding.message]):
        yield textwrap.fill(words, 99, break_on_hyphens=False)
    if words := rule_words(finding):
        yield textwrap.fill(f"The rule: {words}", 99, break_on_hyphens=False)
    if not can_rerun(finding):
        return
    yield f"\n{text_board(finding.state, ansi=ansi)}\n"
    yield f"position  {finding.state}"
    yield f"card      {finding.card}"
    for name, boards in (("missing", finding.missing), ("extra", finding.extra)):
        yield from (f"{name:9} {board.partition(' rules=')[0]}" for board in boards[:_MOST_SHOWN])
        if len(boards) > _MOST_SHOWN:
            yield f"{name:9} and {len(boards) - _MOST_SHOWN} more"
    yield f"alone     {_rerun_flags(finding)}"


def in_full(report: Report, finding: Finding, *, ansi: bool = False) -> str:
    """Returns a finding's id, cause and example, ending with a newline."""
    lines = [f"== {heading(report, finding)}", *_finding_lines(finding, ansi=ansi)]
    return "\n".join([*lines, ""])


def report_to_text(report: Report, *, ansi: bool = False) -> str:
    """Returns the report as text for a terminal: the score, the findings and the verdict.

    Each finding that is not accepted as known is shown in detail, with its board. If `ansi` is
    true, the boards are coloured with ANSI escape codes.
    """
    lines = [] if report.problem else [score(report)]
    if report.findings:
        lines[0] += " The findings, in the order to fix them:"
        for number, finding in enumerate(report.findings, 1):
            lines += [f"{number:3}. {finding.title}", f"     {heading(report, finding)}"]
        lines.append("")
    for finding in report.findings:
        if not criteria_of(report).is_known(finding):
            lines.append(in_full(report, finding, ansi=ansi))
    return "\n".join([*lines, *summary(report)])
