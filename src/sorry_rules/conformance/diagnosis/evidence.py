"""Collects an engine's answers, whether they come from a command, a function or a file."""

from collections import Counter
from collections.abc import Iterator, Mapping

from sorry_rules.conformance.cases.coverage import TURN_RULES, clauses_of, parts_of
from sorry_rules.conformance.cases.suite import Scope
from sorry_rules.conformance.diagnosis.exact.setup import DeckAndOpening
from sorry_rules.conformance.report.values import (
    ABANDONED,
    ONLY_FAILED,
    SKIPPED,
    CaseResults,
    Tally,
    WrongCase,
)
from sorry_rules.conformance.traits.moves import rule_of
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.cards import Card
from sorry_rules.core.messages import counted
from sorry_rules.samples import seatings

MAX_WRONG_BOARDS = 500_000  # wrong boards stay in memory, so a run is abandoned after this many

_MOST_KEPT = 5000  # right answers kept for testing other boards and rule sets against
_MOST_TRAITS = 100_000


class Evidence:
    """The answers so far: every wrong one, and as many right ones as the diagnosis needs."""

    def __init__(self, engine: str, scope: Scope) -> None:
        self.engine, self.scope = engine, scope
        self.setup = DeckAndOpening()
        self.answered = self.correct = self.skipped = self.wrong_boards = 0
        self.abandoned = self.only_failed = False
        self.wrong: list[Trial] = []
        self.errors: list[Trial] = []
        self.right: list[Trial] = []
        self.assumed_right: list[Trial] = []  # not asked in this run, but right in an earlier one
        self.more_right_moves: list[frozenset[str]] = []  # traits from answers not kept in `right`
        self.after_the_end: list[Trial] = []  # moves on a finished board
        self.cases: set[Case] = set()  # those whose clauses are in `asked`
        self.asked: set[str] = set()  # the clauses that the right answers would show
        self.shown: set[str] = set()  # the clauses that the answers in `right` show
        self.tested: Counter[str] = Counter()
        self.tested_right: Counter[str] = Counter()
        self.cards: Counter[Card] = Counter()
        self.left_out: set[str] = set()  # optional fields that the answers could have included
        self.given: set[str] = set()
        self.notes: list[str] = []
        self._right_keys: set[str] = set()
        self._wrong_cases: list[WrongCase] = []

    def add(self, trial: Trial, clearer: Trial | None = None) -> None:
        """Records a trial. `clearer` is another wrong answer that shows the same fault better."""
        if trial.skipped:
            self.skipped += 1
            return
        if trial.error:
            self.errors.append(trial)
            self._wrong_cases.append(WrongCase.of(trial))
            return
        self.answered += 1
        if not trial.case.state.is_over:  # a finished game has no moves, whatever the card
            self.cards[trial.case.card] += 1
        self._note_fields(trial)
        parts = parts_of(clearer or trial)
        self.asked |= clauses_of(parts)
        if not trial.played:
            self.cases.add(trial.case)
        tested = clauses_of(part for part in parts if part.is_right is not None)
        self.tested.update(set(map(rule_of, tested)))
        if not trial.differs:
            self._add_right(trial, tested)
        elif trial.case.state.is_over:
            self.after_the_end.append(trial)
        else:
            self._add_wrong(trial, clearer or trial)

    def _note_fields(self, trial: Trial) -> None:
        if not trial.case.move:  # a reply to `try` has only pawns
            self.left_out |= {"turn", "saved"} if trial.case.state.rules.can_keep else {"turn"}
        for board in trial.boards:
            fields = ("turn", "saved", "winners")
            self.given.update(field for field in fields if getattr(board, field) is not None)

    def _add_right(self, trial: Trial, clauses: frozenset[str]) -> None:
        self.correct += 1
        self.tested_right.update(set(map(rule_of, clauses)))
        self._right_keys.add(trial.case.key)
        if len(self.right) < _MOST_KEPT or clauses - self.shown:
            self.shown |= clauses
            self.right.append(trial)
        elif len(self.more_right_moves) < _MOST_TRAITS:
            self.more_right_moves += trial.right_traits

    def _add_wrong(self, trial: Trial, clearer: Trial) -> None:
        self._wrong_cases.append(WrongCase.of(trial))
        self.wrong.append(clearer)
        self.wrong_boards += len(clearer.extra)
        self.abandoned |= self.wrong_boards > MAX_WRONG_BOARDS

    def close(self) -> None:
        """Judges the answers for finished games, now that we know if the engine reports winners.

        An engine that does not report them may end the game in its main loop instead of its move
        generator, so its moves on a finished board are not counted as faults.
        """
        if "winners" in self.given:
            for trial in self.after_the_end:
                self._add_wrong(trial, trial)
        elif self.after_the_end:
            self.correct += len(self.after_the_end)
            self.notes.append(
                f"In {counted(len(self.after_the_end), 'case')} the engine moves on a finished"
                " board. It reports no winners, so any answer there counts as right."
            )

    def results(self) -> CaseResults:
        return CaseResults(wrong=tuple(self._wrong_cases), right=frozenset(self._right_keys))

    def untested(self, tallies: Mapping[str, Tally]) -> Iterator[str]:
        """Yields the items of `Report.untested`: what the engine could have shown but did not."""
        if self.abandoned:
            yield ABANDONED
        if self.only_failed:
            yield ONLY_FAILED
            return
        yield from sorted(self.left_out - self.given, reverse=True)
        if self.skipped:
            yield SKIPPED
        yield from (f"card:{card}" for card in self.scope.rules.cards if card not in self.cards)
        for seats in seatings(self.scope.rules):
            if seats not in self.scope.seats:
                yield f"seats:{','.join(seats)}"
        for rule, tally in tallies.items():
            if tally.status == "untested" and ("turn" in self.given or rule not in TURN_RULES):
                yield rule

    def not_checked(self) -> tuple[str, ...]:
        """Returns what this run could not observe. That always includes `hand`."""
        seen = {*self.setup.checked(), *self.given}
        return tuple(each for each in ("deck", "opening", "winners", "hand") if each not in seen)
