"""The `Reason` class, and the messages that several kinds of move share."""

from collections.abc import Mapping
from typing import Any

import attrs

from sorry_rules.core.colors import Color
from sorry_rules.core.errors import IllegalMoveError
from sorry_rules.core.hops import Hop, barrier_to
from sorry_rules.core.messages import join_words, shorten
from sorry_rules.core.move import Move, Step
from sorry_rules.core.rulebook import gist
from sorry_rules.core.rules import OPTIONS
from sorry_rules.core.state import State
from sorry_rules.core.value import ReadOnlyDict


@attrs.frozen
class Reason:
    """An explanation of why a move is illegal.

    `rule` is the id of the broken rule, one of `RULE_IDS`, and `message` explains it to the player.

    `params` holds the facts behind the message, as strings or integers, so that you can reword or
    translate it. It always includes the `player`, the `card` and the `move`. It is ignored when
    reasons are compared.
    """

    rule: str
    message: str
    params: Mapping[str, str | int] = attrs.field(
        factory=ReadOnlyDict, kw_only=True, eq=False, repr=False
    )

    def to_json(self) -> dict[str, Any]:
        """Returns `rule`, `message` and `params` as JSON data, to send to the player."""
        return {"rule": self.rule, "message": self.message, "params": dict(self.params)}

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


def with_params(reason: Reason, **params: object) -> Reason:
    """Returns `reason` with `params` added. Parameters that it already has are kept."""
    plain = {name: value if type(value) is int else str(value) for name, value in params.items()}
    return attrs.evolve(reason, params=ReadOnlyDict(plain | dict(reason.params)))


def suggesting(reason: Reason, sentence: str, example: Move) -> Reason:
    """Returns `reason` with a last sentence that points to a legal move, the param `example`."""
    return with_params(
        attrs.evolve(reason, message=f"{reason.message} {sentence}"), example=example
    )


def without_suggestion(reason: Reason) -> Reason:
    """Undoes `suggesting`."""
    params = {name: value for name, value in reason.params.items() if name != "example"}
    return Reason(
        reason.rule, reason.message.rpartition(". ")[0] + ".", params=ReadOnlyDict(params)
    )


def about_move(reason: Reason, move: Move) -> Reason:
    """Returns `reason` with the parameters that every illegal move reports."""
    for step in move.steps[:1]:
        reason = about_step(reason, step)
    return with_params(reason, player=move.player, card=move.card, move=move)


def about_step(reason: Reason, step: Step) -> Reason:
    return with_params(reason, color=step.color, source=str(step.source), target=str(step.target))


def game_over(winners: tuple[Color, ...]) -> Reason:
    reason = Reason("game-over", f"The game is over: {join_words(winners)} won.")
    return with_params(reason, winners=",".join(winners))


def out_of_turn(state: State, player: Color) -> Reason:
    reason = Reason("turn-order", f"It is {state.turn}'s turn, not {player}'s.")
    return with_params(reason, turn=state.turn)


def refusal(state: State, move: Move, reason: Reason) -> IllegalMoveError:
    """Returns the `IllegalMoveError` to raise for `move` and `reason`."""
    message = f"{move} breaks {reason} The position is {shorten(str(state), 300)}"
    return IllegalMoveError(message, reason.rule)


def by_option(state: State, name: str, detail: str = "") -> Reason:
    """Returns a `Reason` that cites the option `name`, in the rulebook's words."""
    return Reason(name, f"{gist(name, state.rules)} {detail}".strip())


def blocked(state: State, board: int, hop: Hop) -> Reason:
    """Returns the `Reason` for a hop that is known to be blocked by a pawn on `board`."""
    barrier = barrier_to(board, hop)
    assert barrier
    rule, pawn = barrier
    if rule in OPTIONS:
        where = f"{pawn.square}, on the slide" if pawn.square in hop.landing.slide else pawn.square
        reason = by_option(state, rule, f"{pawn.color.title()} has a pawn on {where}.")
    else:
        reason = Reason(rule, f"{pawn.color.title()} already has a pawn on {pawn.square}.")
    step = Step(hop.source.color, hop.source.square, hop.landing.target.square)
    return with_params(about_step(reason, step), blocker=pawn.color, square=str(pawn.square))
