"""Reads a log of games as steps to check.

Each line has a position and the card that was played there. The next line of the same game shows
the result, and the two lines together make one step.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import attrs

from sorry_rules.conformance.adapter.protocol import read_reply
from sorry_rules.conformance.adapter.referee import read_protocol_state
from sorry_rules.conformance.boards import read_outcome
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.cards import Card
from sorry_rules.core.errors import InvalidStateError, located
from sorry_rules.core.messages import counted
from sorry_rules.core.rules import FAMILY, Rules
from sorry_rules.core.state import card_in
from sorry_rules.notation.fields import as_object, as_word

Line = tuple[str, Mapping[str, Any]]  # its place, such as "line 3", and its fields


def read_case(data: Mapping[str, Any], rules: Rules | None) -> Case:
    fields = as_object(as_object(data, "the line", ["state", "card"])["state"], "state", ["turn"])
    state = read_protocol_state({**fields, "rules": str(rules)} if rules else fields, FAMILY)
    return Case(state, card_in(state, as_word(data["card"], "card")))


class Log:
    """Follows the games of a log, which may be interleaved, and counts lines that yield no step."""

    def __init__(self) -> None:
        self.lines = 0
        self.drawn: Counter[Card] = Counter()
        self._stepless: Counter[str] = Counter()
        self._waiting: dict[str, tuple[str, Case]] = {}  # each game's line awaiting a result
        self._begun: set[str] = set()

    def steps(self, lines: Iterable[Line], rules: Rules | None) -> Iterator[Trial]:
        game = ""
        for place, data in lines:
            self.lines += 1
            if data.get("game") is not None:  # otherwise the last named game continues
                game = json.dumps(data["game"], sort_keys=True)
            with located(f"{place}: "):
                trials = list(self._line(game, place, data, rules))
            yield from trials

    def _line(
        self, game: str, place: str, data: Mapping[str, Any], rules: Rules | None
    ) -> Iterator[Trial]:
        if game in self._waiting:
            before, case = self._waiting.pop(game)
            board = read_outcome(as_object(data, "the line", ["state"])["state"], case.state)
            yield Trial(case, (board,), played=True, place=before.capitalize())
        if data.get("card") is None:
            self._begun.discard(game)
            self._stepless["with no card, which ends a game"] += 1
            return
        try:
            case = read_case(data, rules)
        except InvalidStateError:
            if game not in self._begun:
                raise
            # This board has already been reported, as the result of the previous line.
            self._stepless["with an impossible position"] += 1
            return
        self._begun.add(game)
        self._waiting[game] = place, case
        self.drawn[case.card] += 1
        if data.get("outcomes") is not None:
            yield attrs.evolve(read_reply(data, case), place=place.capitalize())

    def note(self) -> str:
        """Returns a sentence that says how many lines had no step to check, and why."""
        unanswered = Counter({"with a card and no later line of that game": len(self._waiting)})
        reasons = self._stepless + unanswered
        head = f"Of {counted(self.lines, 'line')}, {reasons.total():,} gave no step to check"
        why = "; ".join(f"{count:,} {reason}" for reason, count in reasons.items())
        return f"{head}: {why}." if why else f"{head}."
