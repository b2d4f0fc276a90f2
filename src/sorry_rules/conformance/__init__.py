"""Validate any implementation of Sorry!, and name the rule that it breaks."""

from sorry_rules.conformance.live import assert_conforms, check_command, check_function
from sorry_rules.conformance.offline import check_answers, check_log, corpus
from sorry_rules.conformance.report.junit import report_to_junit
from sorry_rules.conformance.report.pages import report_to_html
from sorry_rules.conformance.report.report import Finding, Report, Tally
from sorry_rules.conformance.report.text import report_to_text

__all__ = [
    "Finding",
    "Report",
    "Tally",
    "assert_conforms",
    "check_answers",
    "check_command",
    "check_function",
    "check_log",
    "corpus",
    "report_to_html",
    "report_to_junit",
    "report_to_text",
]
