"""Tests any implementation of Sorry! (an engine), and names the rules that it breaks.

Use `check_function` or `assert_conforms` for a Python function, and `check_command` for a program
in any language. `check_log` and `check_answers` read an engine's output from a file instead. Each
returns a `Report`.

Inside the package, a case is a position and a card, and a trial is a case with the engine's answer.
`trial` defines both, `boards` defines the boards in an answer, and `traits/` says what is notable
about each legal move. `live` runs a check on a running engine, and `offline` and `logs` run one on
a file. A check has four stages:

- `cases/` chooses what to ask.
- `adapter/` sends the cases to the engine and reads its replies.
- `diagnosis/` works out from the wrong answers which rules are broken.
- `report/` holds the result, and writes it as JSON, text, JUnit XML or HTML.
"""

from sorry_rules.conformance.live import assert_conforms, check_command, check_function
from sorry_rules.conformance.offline import check_answers, check_log, corpus
from sorry_rules.conformance.report.junit import report_to_junit
from sorry_rules.conformance.report.pages import report_to_html
from sorry_rules.conformance.report.report import Report
from sorry_rules.conformance.report.text import report_to_text
from sorry_rules.conformance.report.values import Finding, Tally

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
