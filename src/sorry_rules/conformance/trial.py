"""A question to an engine (`Case`), and its answer compared with the right one (`Trial`)."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

import attrs

from sorry_rules.conformance.boards import Outcome
from sorry_rules.conformance.traits.moves import traits_of
from sorry_rules.core.board import HOME, START
from sorry_rules.core.cards import Card, Powers
from sorry_rules.core.move import Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, is_legal
from sorry_rules.core.state import State, powers_in
from sorry_rules.near_misses import near_misses_of, rule_against

KEY_LENGTH = 12


@attrs.frozen
class Case:
    """A position and a card. With `move`, the question is whether that one move is legal."""

    state: State
    card: Card
    move: Move | None = None

    @property
    def key(self) -> str:
        """A short hash of the case, by which a later run recognises it."""
        return sha256(f"{self.state} {self.card} {self.move}".encode()).hexdigest()[:KEY_LENGTH]

    @property
    def powers(self) -> Powers:
        return powers_in(self.state, self.card)

    def near_misses(self, *, thorough: bool = False) -> list[Move]:
        """Returns plausible illegal moves. `thorough` adds wrong counts, splits and saved cards."""
        return near_misses_of(self.state, self.card, thorough=thorough)

    def rules_against(self, moves: Iterable[Move]) -> set[str]:
        """Returns the ids of the rules that forbid these moves."""
        return {rule_against(self.state, move) for move in moves}

    def size(self) -> tuple[int, ...]:
        """Returns a sort key that puts the simplest positions first."""
        state = self.state
        squares = [square for color in state.players for square in state.pawns(color)]
        home = squares.count(HOME)
        out = len(squares) - squares.count(START) - home
        return out, sum(map(state.saved, state.players)), home, len(state.players)


class Expected(NamedTuple):
    """A right outcome, and the moves that lead to it."""

    outcome: Outcome
    moves: tuple[Move, ...]


def expected_of(case: Case) -> list[Expected]:
    state = case.state
    moves: tuple[Move, ...]
    if case.move:
        moves = (case.move,) if is_legal(state, case.move) else ()
    elif state.is_over:  # an empty answer is short for the unchanged board, so both are right
        return [Expected(Outcome.of(state), ())]
    else:
        moves = legal_moves(state, case.card)
    ways: dict[Outcome, tuple[Move, ...]] = {}
    for move in moves:
        outcome = Outcome.of(apply(state, move))
        ways[outcome] = (*ways.get(outcome, ()), move)
    return [Expected(*each) for each in ways.items()]


@attrs.frozen(eq=False, slots=False)
class Trial:
    """A case and the engine's answer, which is a set of `boards`, an `error` or a skip.

    `played` is true for a step of a log. Its one board is then the move that the engine chose, and
    nothing is known about its other moves. `place` says where in a file the case came from.
    """

    case: Case
    boards: tuple[Outcome, ...] = ()
    error: str = ""
    error_kind: str = ""
    skipped: bool = False
    played: bool = False
    place: str = ""
    other_order_accepted: bool = False  # the engine refused this split, but not its reverse
    as_asked: "Trial | None" = None  # the trial that `moved_to` made this one from

    @staticmethod
    def answered_rightly(case: Case) -> "Trial":
        return Trial(case, tuple(each.outcome for each in expected_of(case)))

    @property
    def original(self) -> "Trial":
        return self.as_asked or self

    def moved_to(self, case: Case, boards: tuple[Outcome, ...]) -> "Trial":
        """Returns this answer as a trial of `case`, which has another board or other rules."""
        return Trial(
            case,
            boards,
            played=self.played,
            other_order_accepted=self.other_order_accepted,
            as_asked=self,
        )

    @property
    def answered(self) -> bool:
        return not (self.error or self.skipped)

    @cached_property
    def expected(self) -> list[Expected]:
        return expected_of(self.case)

    @cached_property
    def right_outcomes(self) -> set[Outcome]:
        return {each.outcome for each in self.expected}

    @cached_property
    def given(self) -> list[Expected]:
        """The right outcomes that the engine's answer includes."""
        boards: dict[object, list[Outcome]] = {}
        for board in self.boards:
            boards.setdefault(board.pawns, []).append(board)
        return [
            e for e in self.expected if any(map(e.outcome.fits, boards.get(e.outcome.pawns, ())))
        ]

    @cached_property
    def missing(self) -> list[Expected]:
        if self.played or len(self.given) == len(self.expected) or not self.answered:
            return []
        given = {each.outcome for each in self.given}
        return [each for each in self.expected if each.outcome not in given]

    @cached_property
    def extra(self) -> list[Outcome]:
        right = {each.outcome for each in self.given}
        return [b for b in self.boards if b not in right and not any(map(b.fits, right))]

    @cached_property
    def traits(self) -> dict[Move, frozenset[str]]:
        """The traits (see the package `traits`) of each legal move that the case tests."""
        shown = self.given if self.played else self.expected
        return {move: traits_of(self.case.state, move) for each in shown for move in each.moves}

    @property
    def right_traits(self) -> list[frozenset[str]]:
        """The traits of each move that the engine certainly got right.

        Moves that share an outcome are left out, since the engine may have only one of them.
        """
        pawns = {board.pawns for board in self.boards}
        given = (each.moves for each in self.expected if each.outcome.pawns in pawns)
        return [self.traits[m[0]] for m in given if len(m) == 1 and m[0] in self.traits]

    @property
    def differs(self) -> bool:
        return bool(self.missing or self.extra)
