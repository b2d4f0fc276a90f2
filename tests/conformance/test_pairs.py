"""No broken rule passes, whichever option or misplaced board the engine has beside its fault."""

from functools import cache
from itertools import chain, islice

import pytest

from sorry_rules import parse_rules, state_to_json
from sorry_rules.conformance.adapter.protocol import read_reply
from sorry_rules.conformance.cases.suite import Scope, cases_of
from sorry_rules.conformance.diagnosis.diagnose import diagnose
from sorry_rules.conformance.diagnosis.evidence import Evidence
from tests.conformance.faults import FAULTS
from tests.conformance.mixtures import OPTIONS, SLIPS, Mixture, Slip, falsely_passed

FIRSTS = [*OPTIONS, *(Slip(what, 1) for what in SLIPS)]
SECONDS = [name for name, fault in FAULTS.items() if fault.rules == "classic"]
# Each of these faults replaces the other cause, so the engine has only one of the two.
UNDOING = {
    ("both-slide", "no-slide-after-switch"),
    ("slides:own", "slides-on-own-color"),
    ("no-back-slide", "backward-does-not-bump"),
    ("must-switch", "may-always-pass"),
    *((Slip(what, 1), "slides-on-own-color") for what in ("short-owner", "long-owner")),
    *((Slip(what, 1), "yellow-long-slide-is-blue") for what in SLIPS[2:]),
}
SCOPE = Scope.whole(parse_rules("classic"))
ALL, FEW = (list(chain(*cases_of(SCOPE, count, 0))) for count in (None, 90))
SHOWN_BY = {}  # the cases that last showed each fault, which are likely to show it again


@cache
def as_json(case):
    return state_to_json(case.state)


def answer(mixture, case):
    return sorted(mixture.outcomes(as_json(case), str(case.card)), key=str)


def errors(trial):
    return trial.missing, set(trial.extra)


class Pairs:
    """The reports on one engine with each fault added in turn."""

    def __init__(self, first):
        self.first, alone = first, Mixture((first,))
        self.answers = {case: answer(alone, case) for case in {*ALL, *FEW}}
        self.trials = {c: read_reply({"outcomes": self.answers[c]}, c) for c in self.answers}
        self.alone = self.diagnosed(self.trials[case] for case in ALL)

    def diagnosed(self, trials):
        evidence = Evidence("pair", SCOPE)
        for trial in trials:
            evidence.add(trial)
        return diagnose(evidence)

    def report(self, both):
        """A full run for each pair would take hours, so this is one of about a hundred cases.

        They test every clause, and two of them show the fault. If no case of a full run shows it,
        the report is that of the full run. So few cases may not tell two rules apart, so a pair in
        which a broken rule passes gets a full run, and is judged by that.
        """
        fault = both.causes[-1]
        cases = dict.fromkeys([*SHOWN_BY.get(fault, ()), *ALL])
        trials = (self.trial(both, case) for case in cases)
        changed = (t.case for t in trials if t.differs and errors(t) != errors(self.trials[t.case]))
        showing = list(islice(changed, 2))
        if not showing:
            return self.alone
        SHOWN_BY[fault] = showing
        short = self.diagnosed(self.trial(both, case) for case in dict.fromkeys(FEW + showing))
        return both.report() if falsely_passed(both, short) else short

    def trial(self, both, case):
        try:
            boards = answer(both, case)
        except ValueError as error:  # a few faults cannot count their way round a misplaced board
            return read_reply({"error": str(error)}, case)
        is_same = boards == self.answers[case]
        return self.trials[case] if is_same else read_reply({"outcomes": boards}, case)


@pytest.mark.slow
@pytest.mark.parametrize("first", FIRSTS, ids=str)
def test_no_broken_rule_passes_in_a_pair(first):
    pairs = Pairs(first)
    mixtures = (Mixture((first, fault)) for fault in SECONDS if (first, fault) not in UNDOING)
    passed = {both.causes[-1]: falsely_passed(both, pairs.report(both)) for both in mixtures}
    assert not any(passed.values()), {fault: rules for fault, rules in passed.items() if rules}
