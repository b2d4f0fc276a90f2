"""One question to an engine, its answer, and the comparison that every way in shares."""

from functools import cached_property

import attrs

from sorry_rules.conformance.diagnosis.inferred.traits import traits_of
from sorry_rules.conformance.outcome import Outcome
from sorry_rules.core.board import HOME, START
from sorry_rules.core.cards import Card
from sorry_rules.core.move import Move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import by_outcome, is_legal
from sorry_rules.core.state import State


@attrs.frozen
class Case:
    """A position and a card. With `move`, the question is whether that one move is legal."""

    state: State
    card: Card
    move: Move | None = None

    def size(self) -> tuple[int, ...]:
        """Orders cases from the easiest to understand."""
        state = self.state
        squares = [square for color in state.players for square in state.pawns(color)]
        home = squares.count(HOME)
        out = len(squares) - squares.count(START) - home
        return out, sum(map(state.saved, state.players)), home, len(state.players)


@attrs.frozen
class Expected:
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
    ways = by_outcome(state, moves)
    return [Expected(Outcome.of(after), tuple(each)) for after, each in ways.items()]


@attrs.frozen(eq=False, slots=False)
class Trial:
    """A case and what the engine made of it: boards, or else an `error` or a skip.

    `played` is set for a step of a log, where the one board is the move that the engine chose, and
    nothing is known of the others. `place` says where in a file the case is.
    """

    case: Case
    boards: tuple[Outcome, ...] = ()
    error: str = ""
    error_kind: str = ""
    skipped: bool = False
    played: bool = False
    place: str = ""
    other_order_accepted: bool = False  # of a split that the engine refused

    @property
    def answered(self) -> bool:
        return not (self.error or self.skipped)

    @cached_property
    def expected(self) -> list[Expected]:
        return expected_of(self.case)

    @cached_property
    def given(self) -> list[Expected]:
        """The right outcomes that the engine gave."""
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
        """The traits of the legal moves that the case puts to the test."""
        shown = self.given if self.played else self.expected
        return {move: traits_of(self.case.state, move) for each in shown for move in each.moves}

    @cached_property
    def all_traits(self) -> list[frozenset[str]]:
        """The traits of every legal move with the card, whichever the case is about."""
        state = self.case.state
        return [traits_of(state, move) for move in legal_moves(state, self.case.card)]

    @property
    def differs(self) -> bool:
        return bool(self.missing or self.extra)
