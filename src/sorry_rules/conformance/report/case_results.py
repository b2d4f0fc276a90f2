"""Records which cases a run got right and wrong, so that a later run can be compared with it."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args

import attrs

from sorry_rules.conformance.trial import KEY_LENGTH, Case, Trial
from sorry_rules.core.arguments import read_name
from sorry_rules.core.cards import read_card
from sorry_rules.core.errors import NotationError
from sorry_rules.notation.fields import as_list, as_object, as_string, as_word
from sorry_rules.notation.text import parse_move, parse_state

Kind = Literal["wrong", "impossible", "error"]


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

    def worse_than(self, earlier: "CaseResults") -> tuple[WrongCase, ...]:
        """Returns the cases that are no longer right, or are newly impossible or errors."""
        before = {(each.case.key, each.kind) for each in earlier.wrong}
        was_right = earlier.right - {key for key, _ in before}  # a log can have a case twice
        return tuple(
            each
            for each in self.wrong
            if (each.case.key, each.kind) not in before
            and (each.kind != "wrong" or each.case.key in was_right)
        )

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
        return CaseResults(wrong=tuple(wrong), right=frozenset(keys))


def _wrong_case(data: object) -> WrongCase:
    fields = as_object(data, "a wrong case", ["state", "card", "kind"])
    state = parse_state(as_string(fields["state"], "state"))
    move = (
        None if fields.get("move") is None else parse_move(state, as_string(fields["move"], "move"))
    )
    kind = read_name(as_string(fields["kind"], "kind"), "kind", "kind", get_args(Kind))
    return WrongCase(Case(state, read_card(as_word(fields["card"], "card")), move), kind)
