"""Checking an engine that cannot be asked: by a log of its games, or its answers to a corpus."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

import attrs

from sorry_rules.conformance.adapter.protocol import read_reply
from sorry_rules.conformance.adapter.referee import outcomes_json, read_protocol_state
from sorry_rules.conformance.cases.suite import MAX_CASES, Scope, cases_of, read_case_count
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.diagnosis.numbering import misnumbered, renumbering
from sorry_rules.conformance.outcome import read_outcome
from sorry_rules.conformance.report.report import Report
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.cards import CARDS, read_card
from sorry_rules.core.errors import InvalidStateError, NotationError, located
from sorry_rules.core.messages import excerpt
from sorry_rules.core.parse_rules import read_rules
from sorry_rules.core.rules import FAMILY, Rules, RulesLike
from sorry_rules.game.samples import seatings
from sorry_rules.game.shuffler import read_given_seed
from sorry_rules.notation.fields import as_object, as_word, check_format
from sorry_rules.notation.files import PathLike
from sorry_rules.notation.json_forms import state_to_json
from sorry_rules.notation.jsonl import json_lines

FORMAT = 1

_PROBED = 300  # the first cases of a file, in which to look for a renumbering

Line = tuple[int, Mapping[str, Any]]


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


def check_log(path: PathLike, *, rules: RulesLike | None = None) -> Report:
    """Check a log of games, step by step. `rules` overrides those that its positions name."""
    return _check(path, rules, _steps)


def check_answers(path: PathLike, *, rules: RulesLike | None = None) -> Report:
    """Check a corpus in which an engine has put its own `outcomes`."""
    return _check(path, rules, _answers)


def _check(
    path: PathLike,
    rules: RulesLike | None,
    read: Callable[[Iterable[Line], Rules | None], Iterator[Trial]],
) -> Report:
    name = excerpt(path, 80)
    trials = read(_lines(path), None if rules is None else read_rules(rules))
    probe = list(islice(trials, _PROBED))
    if not probe:
        raise NotationError(f"{name} has no step to check")
    played = probe[0].case.state.rules
    if numbering := renumbering(probe):
        return misnumbered(name, played, numbering, len(probe))
    evidence = Evidence(name, Scope(played, CARDS, tuple(seatings(played))))
    for trial in chain(probe, trials):
        if trial.case.state.rules != played:
            raise NotationError(f"{trial.place}: a file is checked under one rule set, {played}")
        evidence.add(trial)
        if evidence.abandoned:
            break
    return evidence.report()


def _lines(path: PathLike) -> Iterator[Line]:
    for number, data in json_lines(path, MAX_CASES):
        check_format(data.get("format", FORMAT), FORMAT, f"line {number}")
        yield number, data


def _case(data: Mapping[str, Any], rules: Rules | None) -> Case:
    fields = as_object(as_object(data, "the line", ["state", "card"])["state"], "state", ["turn"])
    state = read_protocol_state({**fields, "rules": str(rules)} if rules else fields, FAMILY)
    return Case(state, read_card(as_word(data["card"], "card")))


def _answers(lines: Iterable[Line], rules: Rules | None) -> Iterator[Trial]:
    for number, data in lines:
        with located(f"line {number}: "):
            case = _case(data, rules)
        yield attrs.evolve(read_reply(data, case), place=f"Line {number}")


def _steps(lines: Iterable[Line], rules: Rules | None) -> Iterator[Trial]:
    """Each line's board is what the card of the line before led to, within one game."""
    before: tuple[int, Case] | None = None
    game, is_first = None, True
    for number, data in lines:
        if data.get("game") != game:
            before, game, is_first = None, data.get("game"), True
        board = None
        with located(f"line {number}: "):
            if before:
                board = read_outcome(
                    as_object(data, "the line", ["state"])["state"], before[1].state
                )
                trial = Trial(before[1], (board,), played=True, place=f"Line {before[0]}")
            try:
                before = None if data.get("card") is None else (number, _case(data, rules))
            except InvalidStateError:
                if is_first:
                    raise
                before = None  # an impossible board is a finding, and no step can start from it
        is_first = data.get("card") is None
        if board:
            yield trial
