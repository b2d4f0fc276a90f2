"""A plain engine, faulty or not, behind the names by which the properties call the library."""

import sys
from dataclasses import dataclass
from functools import cache, lru_cache

from sorry_rules import Move, Rules, State, Step, state_to_json
from tests.conformance.plain_engine import Pawn, read_square
from tests.properties import positions


@dataclass(frozen=True)
class UncheckedState:
    """The part of `State` that the properties read after a move.

    A real `State` would refuse an impossible position before any property could see it.
    """

    rules: Rules
    players: tuple
    squares: tuple
    turn: str
    holders: tuple
    winners: tuple

    @property
    def is_over(self):
        return bool(self.winners)

    def pawns(self, color):
        return tuple(map(read_square, self.squares[self.players.index(color)]))

    def saved(self, color):
        return self.holders.count(color)


def to_json(state):
    if isinstance(state, State):
        return state_to_json(state)
    pawns = dict(zip(state.players, state.squares, strict=True))
    return {"rules": str(state.rules), "turn": state.turn, "saved": state.holders, "pawns": pawns}


class StandIn:
    def __init__(self, position_class):
        self.position = lru_cache(lambda state: position_class(to_json(state)))
        self.results = cache(self.results)

    def results(self, state, card):
        return {
            Move(state.turn, card, kind, [Step(*step) for step in steps], saved=saved): after
            for (kind, steps, saved), after in self.position(state).moves(str(card)).items()
        }

    def legal_moves(self, state, card):
        return tuple(self.results(state, card))

    def is_legal(self, state, move):
        return move in self.results(state, move.card)

    def apply(self, state, move):
        after = self.results(state, move.card)[move]
        position = self.position(state)
        board = {
            Pawn(color, number): read_square(square)
            for color, squares in after["pawns"].items()
            for number, square in enumerate(squares)
        }
        return UncheckedState(
            rules=state.rules,
            players=state.players,
            squares=tuple(tuple(after["pawns"][color]) for color in state.players),
            turn=after["turn"],
            holders=tuple(after["saved"]),
            winners=position.side(state.turn) if position.is_over(board) else (),
        )


def stand_in(monkeypatch, position_class):
    """Make the modules of this folder call a plain engine in place of the library."""
    engine = StandIn(position_class)
    modules = [module for name, module in sys.modules.items() if name.startswith(__package__)]
    for module in modules:
        for name in ("legal_moves", "is_legal", "apply"):
            if hasattr(module, name):
                monkeypatch.setattr(module, name, getattr(engine, name))
    # What the library answered must not be reused, nor this engine's answers be left behind.
    monkeypatch.setattr(positions, "plays", cache(positions.plays.__wrapped__))
