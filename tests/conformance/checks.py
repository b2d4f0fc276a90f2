"""Running the validator on the test engines."""

import sys
from functools import cache

from sorry_rules import parse_rules
from sorry_rules.conformance import check_function
from sorry_rules.conformance.live import Plan, run
from tests.commands import ROOT
from tests.conformance import more_faults  # noqa: F401
from tests.conformance.faults import FAULTS
from tests.conformance.plain_engine import Engine

SERVE = [sys.executable, "-m", "tests.conformance.serve"]
UNRULY = [sys.executable, str(ROOT / "tests/conformance/unruly.py")]
PLAIN = Engine()


@cache
def report_of(name, **options):
    fault = FAULTS[name]
    return check_function(fault.engine().outcomes, rules=fault.rules, **options)


class Judge:
    """An engine that only judges moves, in this process."""

    def __init__(self, attempt):
        self.attempt = attempt

    def reply(self, request):
        if request["op"] == "hello":
            return {"ops": ["try"]}
        after = self.attempt(request["state"], request["move"])
        if not after:
            return {"legal": False}
        return {"legal": True, "pawns": after["pawns"], "winners": after.get("winners")}


def check_judge(attempt, rules):
    return run(Judge(attempt), "judge", Plan(rules=parse_rules(rules), cases=None, seed=0))


def names_it(report, fault):
    """Whether a report blames the right rule or rules, and no other."""
    rules = {finding.rule for finding in report.findings}
    return bool(rules) and rules <= set(fault.blames) and report.passed == fault.ruling
