"""Checks an engine without running it, from a log of its games or its answers to a corpus."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import attrs

from sorry_rules.conformance.adapter.protocol import read_reply
from sorry_rules.conformance.adapter.referee import outcomes_json
from sorry_rules.conformance.boards import Outcome
from sorry_rules.conformance.cases.suite import MAX_CASES, Scope, cases_of, read_case_count
from sorry_rules.conformance.diagnosis.diagnose import diagnose
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.diagnosis.numbering import misnumbered, renumbering
from sorry_rules.conformance.logs import Line, Log, read_case
from sorry_rules.conformance.report.report import Report
from sorry_rules.conformance.report.values import CaseResults
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.errors import NotationError, located
from sorry_rules.core.messages import excerpt
from sorry_rules.core.rules import Rules, RulesLike, read_rules
from sorry_rules.game.shuffler import read_given_seed
from sorry_rules.notation.fields import check_format
from sorry_rules.notation.files import PathLike
from sorry_rules.notation.json_forms import state_to_json
from sorry_rules.notation.jsonl import json_objects

FORMAT = 1

_PROBED = 300  # how many of a file's first cases are used to detect misnumbered squares


def corpus(
    rules: RulesLike = "family", *, cases: int | None = None, seed: int = 0
) -> Iterator[dict[str, Any]]:
    """Returns an iterator over the cases of a check, with their correct answers.

    Each item is a dict that can be written as one line of JSON. It has the keys `format`, `id`,
    `state` (a position in its JSON form), `card`, and `outcomes` (the boards that the card can lead
    to). `cases` is the number of items (about 2,400 by default), and `seed` picks the random ones
    among them. Raises `SorryError` if an argument is invalid.

    >>> case = next(corpus("classic", cases=10))
    >>> case["card"], len(case["outcomes"])
    ('1', 1)
    """
    scope = Scope.whole(read_rules(rules))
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


def answer_line(trial: Trial) -> str:
    """Returns a case with the engine's answer, as a line that `check_answers` reads."""
    line = {
        "format": FORMAT,
        "state": state_to_json(trial.case.state),
        "card": str(trial.case.card),
        "outcomes": list(map(_outcome_json, trial.boards)),
    }
    if trial.error:
        line["error"] = trial.error.removeprefix("it answered: ")
    if trial.skipped:
        line["unsupported"] = "skipped"
    return json.dumps(line) + "\n"


def _outcome_json(board: Outcome) -> dict[str, Any]:
    """Returns the fields that the engine reported, even if the board is impossible."""
    pawns = {str(color): list(map(str, squares)) for color, squares in board.by_color().items()}
    data: dict[str, Any] = {"pawns": pawns}
    if board.turn:
        data["turn"] = str(board.turn)
    for field, colors in (("saved", board.saved), ("winners", board.winners)):
        if colors is not None:
            data[field] = list(map(str, colors))
    return data


_ONLY_PLAYED = "A log cannot show a move that the engine fails to offer, unless it lists outcomes."


def check_log(path: PathLike, *, rules: RulesLike | None = None) -> Report:
    """Checks each move in a log of games, and returns the `Report`.

    `path` is a JSON Lines file. Each line has a `state` and the `card` that was played there, and
    the next line of the same `game` shows the result. A line with no `card` ends the game. A log
    can reveal a missing move only on a line that also lists `outcomes`.

    `rules` overrides the rule set that the positions name. Raises `SorryError` if the file is
    malformed, mixes rule sets or has no move to check, and `OSError` if it cannot be read.
    """
    return check_file(path, rules, is_log=True)


def check_answers(path: PathLike, *, rules: RulesLike | None = None) -> Report:
    """Checks an engine's answers to a corpus, and returns the `Report`.

    `path` is a JSON Lines file of the cases from `corpus`, with each `outcomes` replaced by the
    engine's own. `rules` overrides the rule set that the positions name. Raises `SorryError` if the
    file is malformed, mixes rule sets or is empty, and `OSError` if it cannot be read.
    """
    return check_file(path, rules, is_log=False)


def check_file(
    path: PathLike, rules: RulesLike | None, *, is_log: bool, failed: CaseResults | None = None
) -> Report:
    """Checks a log or a corpus. With `failed`, only that earlier run's wrong cases are judged."""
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
        return misnumbered(name, played, numbering, probe)
    evidence = Evidence(name, Scope.whole(played))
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
    for place, data in json_objects(path, MAX_CASES):
        check_format(data.get("format", FORMAT), FORMAT, place)
        yield place, data


def _answers(lines: Iterable[Line], rules: Rules | None) -> Iterator[Trial]:
    for place, data in lines:
        with located(f"{place}: "):
            case = read_case(data, rules)
        yield attrs.evolve(read_reply(data, case), place=place.capitalize())
