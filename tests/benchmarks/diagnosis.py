"""How well the validator explains engines that are wrong in several ways at once.

python -m tests.benchmarks.diagnosis [FIRST_SEED] [ENGINES]
"""

import random
import sys
from collections import Counter

from tests.conformance.mixtures import (
    Mixture,
    default_cases,
    falsely_passed,
    findings_of_each,
    is_hidden,
)


def main(first=1000, engines=100):
    cases, totals = default_cases(), Counter()
    for seed in range(first, first + engines):
        rng = random.Random(seed)
        mixture = Mixture.drawn(rng).reduced(cases)
        report = mixture.report()
        counts, stray = findings_of_each(mixture, report)
        last = mixture.causes[-1]
        row = {
            "engines": 1,
            "engines with exactly one finding for each cause": not stray
            and {*counts.values()} == {1},
            "causes": len(counts),
            "causes with exactly one finding": list(counts.values()).count(1),
            "causes with none": list(counts.values()).count(0),
            "findings of no cause's rule": stray,
            "broken rules passed": len(falsely_passed(mixture, report)),
            "causes hidden by known ids": is_hidden(mixture, report, last),
        }
        totals.update({name: int(count) for name, count in row.items()})
        if stray or {*counts.values()} != {1} or any(list(row.values())[-2:]):
            found = [f"{finding.id}:{finding.count}" for finding in report.findings]
            print(seed, counts, list(row.values())[-3:], *found, flush=True)
    print(*(f"{count:5} {name}" for name, count in totals.items()), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
