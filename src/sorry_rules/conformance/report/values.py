"""The values in a report: its findings, its tally for each rule, and the result of each case."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args

import attrs

from sorry_rules.conformance.trial import KEY_LENGTH, Case, Trial
from sorry_rules.core.arguments import read_name
from sorry_rules.core.cards import Card, read_card
from sorry_rules.core.errors import NotationError
from sorry_rules.core.move import Move
from sorry_rules.core.state import State
from sorry_rules.notation.fields import as_list, as_object, as_string, as_word
from sorry_rules.notation.text import parse_move, parse_state

FORMAT = 1  # of a report's JSON form
ABANDONED = "abandoned-run"  # an item of `untested` that `known` can never accept
ONLY_FAILED = "cases-that-were-right"  # an item of `untested` when only failed cases are rerun
SKIPPED = "skipped-cases"  # an item of `untested` when a case got no answer

Status = Literal["passed", "failed", "known", "ruling", "obscured", "untested"]
Kind = Literal["wrong", "impossible", "error"]


@attrs.frozen(kw_only=True)
class Finding:
    """One fault in an engine, with the smallest position found that shows it."""

    id: str
    """The finding's name, such as `slide/any/switch`. List it in `known` to accept it."""
    rule: str
    """The id of the broken rule, which is the first part of `id`."""
    ruling: bool
    """Whether the engine differs only on a ruling, which fails only a strict check.

    A ruling is this library's decision on a point that the printed rules leave open.
    """
    count: int
    """The number of cases that show the fault."""
    title: str
    """The cause, as one plain sentence."""
    message: str
    """What the engine does wrong in the example, in words."""
    state: State
    """The example's position."""
    card: Card
    """The example's card."""
    move: Move | None
    """The move concerned, or None if no single move can be identified."""
    missing: tuple[str, ...]
    """The correct boards that the engine left out, in position notation."""
    extra: tuple[str, ...]
    """The wrong boards that the engine returned, in position notation even if impossible."""
    exact: bool = False
    """Whether the finding is a fact, such as a misplaced slide or an undeclared option.

    Impossible boards and errors are exact too. Any other finding is inferred from what the wrong
    answers have in common, so the rule that it names can be mistaken.
    """


@attrs.frozen(kw_only=True)
class Tally:
    """An engine's results on one rule."""

    tested: int
    """The number of cases whose answer depends on the rule."""
    failed: int
    """The number of cases in the findings that name the rule."""
    correct: int = 0
    """The number of tested cases that were answered correctly."""
    status: Status = "untested"
    """The result for the rule. Only `passed` is a pass.

    - `passed`: every clause of the rule was put to the test, and the engine followed it.
    - `failed`: a finding that fails the check names the rule.
    - `known`: the findings that name the rule were accepted as known.
    - `ruling`: the engine differs only on a ruling.
    - `obscured`: other faults make it impossible to tell whether the rule is right.
    - `untested`: no answer showed the rule, or one of its clauses.
    """
    obscured_by: tuple[str, ...] = ()
    """For an obscured rule, the ids of the findings that spoil its cases."""


class WrongCase(NamedTuple):
    """A failed case, and how it failed: a wrong answer, an impossible board or an error."""

    case: Case
    kind: Kind

    @staticmethod
    def of(trial: Trial) -> "WrongCase":
        if trial.error:
            return WrongCase(trial.case, "error")
        is_possible = all(board.is_possible(trial.case.state) for board in trial.extra)
        return WrongCase(trial.case, "wrong" if is_possible else "impossible")

    def to_json(self) -> dict[str, Any]:
        state, card, move = self.case.state, self.case.card, self.case.move
        return {
            "state": str(state),
            "card": str(card),
            "move": move and str(move),
            "kind": self.kind,
        }


@attrs.frozen(kw_only=True, repr=False)
class CaseResults:
    """The wrong cases in full, and the far more numerous right ones by their keys only."""

    wrong: tuple[WrongCase, ...] = ()
    right: frozenset[str] = frozenset()
    is_whole: bool = False  # whether the report shows that every case of its run was answered

    def to_json(self) -> dict[str, Any]:
        wrong = [each.to_json() for each in self.wrong]
        return {"wrong_cases": wrong, "right_case_keys": "".join(sorted(self.right))}

    @staticmethod
    def from_json(report: Mapping[str, Any]) -> "CaseResults":
        if "wrong_cases" not in report or "right_case_keys" not in report:
            raise NotationError(
                "the report does not record its wrong cases: make a new one with check --json"
            )
        keys = re.findall(
            f".{{{KEY_LENGTH}}}", as_string(report["right_case_keys"], "right_case_keys")
        )
        wrong = map(_wrong_case, as_list(report["wrong_cases"], "wrong_cases"))
        untested = as_list(report.get("untested", []), "untested")
        is_whole = not any(gap in untested for gap in (SKIPPED, ABANDONED, ONLY_FAILED))
        return CaseResults(wrong=tuple(wrong), right=frozenset(keys), is_whole=is_whole)


def _wrong_case(data: object) -> WrongCase:
    fields = as_object(data, "a wrong case", ["state", "card", "kind"])
    state = parse_state(as_string(fields["state"], "state"))
    move = (
        None if fields.get("move") is None else parse_move(state, as_string(fields["move"], "move"))
    )
    kind = read_name(as_string(fields["kind"], "kind"), "kind", "kind", get_args(Kind))
    return WrongCase(Case(state, read_card(as_word(fields["card"], "card")), move), kind)
