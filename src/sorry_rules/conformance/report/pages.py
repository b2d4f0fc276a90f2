"""A report as a page, and many engines as a matrix."""

import io
from collections.abc import Sequence

from sorry_rules.conformance.report.report import Report, fails, status
from sorry_rules.conformance.report.text import heading, rerun_flags, summary
from sorry_rules.core.board import read_square
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.rule_ids import RULE_IDS, SUMMARIES
from sorry_rules.core.state import State
from sorry_rules.notation.spreadsheet import SheetWriter
from sorry_rules.render import svg
from sorry_rules.render.layers import loose_svg
from sorry_rules.render.page import page


def _board(text: str, before: State) -> str:
    """The picture of a board of a finding, which may be impossible. What has changed is ringed."""
    fields = dict(field.split("=") for field in text.split())
    pawns = {c: list(map(read_square, fields[c].split(","))) for c in COLORS if c in fields}
    return loose_svg(pawns, before, f"{Color(fields['turn']).title()} next")


def _page(template: str, **values: object) -> str:
    words = {"summary": summary, "heading": heading, "rerun_flags": rerun_flags, "RULES": SUMMARIES}
    return page(
        __package__, template, svg=svg, board=_board, fails=fails, status=status, **words, **values
    )


def report_to_html(report: Report) -> str:
    """The report as one self-contained page, with boards."""
    return _page("report.html", report=report)


def _columns(reports: Sequence[Report]) -> list[str]:
    return [rule for rule in RULE_IDS if any(rule in each.rules for each in reports)]


def _cell(report: Report, rule: str) -> str:
    """Empty where the rule is not one of the engine's rule set."""
    return status(report, rule) if rule in report.rules or report.problem else ""


def matrix_to_html(reports: Sequence[Report]) -> str:
    """Engines by rules as one self-contained page, with each engine's findings below."""
    return _page("matrix.html", reports=reports, columns=_columns(reports), cell=_cell)


def matrix_to_csv(reports: Sequence[Report]) -> str:
    """Engines by rules as CSV."""
    text, columns = io.StringIO(), _columns(reports)
    sheet = SheetWriter(text)
    sheet.write(
        ["engine", "verdict", "declared_rules", "closest_rules", "cases", "problem", *columns]
    )
    for report in reports:
        about = [report.declared_rules, report.closest_rules, report.cases, report.problem]
        sheet.write([report.engine, report.verdict, *about, *(_cell(report, c) for c in columns)])
    return text.getvalue()
