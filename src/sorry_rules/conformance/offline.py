"""Checking an engine that cannot be asked: by a log of its games, or its answers to a corpus."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import attrs

from sorry_rules.conformance.adapter.protocol import read_reply
from sorry_rules.conformance.adapter.referee import outcomes_json
from sorry_rules.conformance.cases.suite import MAX_CASES, Scope, cases_of, read_case_count
from sorry_rules.conformance.diagnosis.diagnose import diagnose
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.diagnosis.numbering import misnumbered, renumbering
from sorry_rules.conformance.logs import Line, Log, read_case
from sorry_rules.conformance.report.case_results import CaseResults
from sorry_rules.conformance.report.report import Report
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.cards import CARDS
from sorry_rules.core.errors import NotationError, located
from sorry_rules.core.messages import excerpt
from sorry_rules.core.parse_rules import read_rules
from sorry_rules.core.rules import Rules, RulesLike
from sorry_rules.game.cards.shuffler import read_given_seed
from sorry_rules.game.samples import seatings
from sorry_rules.notation.fields import check_format
from sorry_rules.notation.files import PathLike
from sorry_rules.notation.json_forms import state_to_json
from sorry_rules.notation.jsonl import json_lines

FORMAT = 1

_PROBED = 300  # the first cases of a file, in which to look for a renumbering


def corpus(
    rules: RulesLike = "family", *, cases: int | None = None, seed: int = 0
) -> Iterator[dict[str, Any]]:
    """The cases of a check with their answers, each a dict for a line of JSON."""
    rules = read_rules(rules)
    scope = Scope(rules, CARDS, tuple(seatings(rules)))
    asked = chain(*cases_of(scope, read_case_count(cases), read_given_seed(seed)))
    return (
        {
            "format": FORMAT,
            "id": number,
            "state": state_to_json(case.state),
            "card": str(case.card),
            "outcomes": outcomes_json(case.state, case.card),
        }
        for number, case in enumerate(asked, 1)
    )


_ONLY_PLAYED = "A log cannot show a move that the engine fails to offer, unless it lists outcomes."


def check_log(path: PathLike, *, rules: RulesLike | None = None) -> Report:
    """Check a log of games, step by step. `rules` overrides those that its positions name."""
    return check_file(path, rules, is_log=True)


def check_answers(path: PathLike, *, rules: RulesLike | None = None) -> Report:
    """Check a corpus in which an engine has put its own `outcomes`."""
    return check_file(path, rules, is_log=False)


def check_file(
    path: PathLike, rules: RulesLike | None, *, is_log: bool, failed: CaseResults | None = None
) -> Report:
    """With `failed`, only the cases that were wrong in that earlier run are judged."""
    name, log = excerpt(path, 80), Log()
    read = log.steps if is_log else _answers
    trials = read(_lines(path), None if rules is None else read_rules(rules))
    probe = list(islice(trials, _PROBED))
    if not probe:
        raise NotationError(
            f"{name} has no step to check. {log.note() if log.lines else ''}".strip()
        )
    played = probe[0].case.state.rules
    if numbering := renumbering(probe):
        return misnumbered(name, played, numbering, len(probe))
    evidence = Evidence(name, Scope(played, CARDS, tuple(seatings(played))))
    evidence.only_failed = bool(failed)
    wanted = {each.case for each in failed.wrong} if failed else set()
    for trial in chain(probe, trials):
        if trial.case.state.rules != played:
            raise NotationError(f"{trial.place}: a file is checked under one rule set, {played}")
        if not failed or trial.case in wanted:
            evidence.add(trial)
        elif trial.answered and not trial.differs:
            evidence.assumed_right.append(trial)
        if evidence.abandoned:
            break
    if is_log:
        evidence.setup.drawn = log.drawn
        evidence.notes += [log.note(), _ONLY_PLAYED]
    return diagnose(evidence)


def _lines(path: PathLike) -> Iterator[Line]:
    for number, data in json_lines(path, MAX_CASES):
        check_format(data.get("format", FORMAT), FORMAT, f"line {number}")
        yield number, data


def _answers(lines: Iterable[Line], rules: Rules | None) -> Iterator[Trial]:
    for number, data in lines:
        with located(f"line {number}: "):
            case = read_case(data, rules)
        yield attrs.evolve(read_reply(data, case), place=f"Line {number}")
