"""A reason against a move, and the wordings that several kinds of move share."""

import attrs

from sorry_rules.core.errors import IllegalMoveError
from sorry_rules.core.messages import shorten
from sorry_rules.core.move import Move
from sorry_rules.core.rules import OPTIONS
from sorry_rules.core.state import State
from sorry_rules.core.tables.hops import Hop, barrier_to


@attrs.frozen
class Reason:
    """Why a move is illegal: the id of a `rule`, and a `message` for the player."""

    rule: str
    message: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


def refusal(state: State, move: Move, reason: Reason) -> IllegalMoveError:
    """The error that refuses `move` for `reason`."""
    message = f"{move} breaks {reason} The position is {shorten(str(state), 300)}"
    return IllegalMoveError(message, reason.rule)


def by_option(state: State, name: str, detail: str = "") -> Reason:
    """A refusal in the name of an option, in the words of its declaration."""
    option = OPTIONS[name]
    words = option.settings[option.of(state.rules)].refusal or option.summary
    return Reason(name, f"{words} {detail}".strip())


def blocked(state: State, board: int, hop: Hop, advice: str = "") -> Reason:
    """The reason against a hop that another pawn on `board` is known to block."""
    barrier = barrier_to(board, hop)
    assert barrier
    rule, pawn = barrier
    if rule in OPTIONS:
        where = f"{pawn.square}, on the slide" if pawn.square in hop.landing.slide else pawn.square
        return by_option(state, rule, f"{pawn.color.title()} has a pawn on {where}.{advice}")
    return Reason(rule, f"{pawn.color.title()} already has a pawn on {pawn.square}.{advice}")
