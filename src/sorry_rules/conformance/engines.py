"""The engines under test, a command or a Python function, behind one way of asking."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

import attrs

from sorry_rules.conformance.child import Child, EngineFailure
from sorry_rules.conformance.misses import counts_of
from sorry_rules.conformance.outcome import Outcome, pawns_of, read_outcome
from sorry_rules.conformance.suite import Scope
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.cards import CARDS, read_card
from sorry_rules.core.clicks import playable_moves
from sorry_rules.core.colors import read_players
from sorry_rules.core.errors import NotationError, SorryError, printable, shorten
from sorry_rules.core.move import Move
from sorry_rules.core.play import apply, is_legal
from sorry_rules.core.rules import Rules, read_rules
from sorry_rules.core.state import State
from sorry_rules.game.samples import seatings
from sorry_rules.notation.fields import as_bool, as_list, as_string, as_word
from sorry_rules.notation.json_forms import move_to_json, state_to_json

PROTOCOL = 1
MAX_OUTCOMES = 2000

_LEAST_START_UP = 3.0  # seconds to answer `hello`, however short the timeout


def said(text: object, length: int = 500) -> str:
    """An engine's own words, cut short and made harmless."""
    return shorten(printable(shorten(str(text), length)), length)


class Engine(Protocol):
    def reply(self, request: dict[str, Any]) -> Mapping[str, Any]:
        """The engine's reply to a request of the protocol. May raise `EngineFailure`."""


class CommandEngine:
    """A command, which is started again whenever it has failed."""

    def __init__(self, command: Sequence[str], timeout: float, cwd: str | None = None) -> None:
        self._command, self._timeout, self._cwd = command, timeout, cwd
        self._child: Child | None = None
        self._asked = 0

    def reply(self, request: dict[str, Any]) -> Mapping[str, Any]:
        try:
            if not self._child:
                self._child = Child(self._command, self._cwd)
                hello = {"op": "hello", "protocol": PROTOCOL}
                greeting = self._child.ask(hello, max(self._timeout, _LEAST_START_UP))
                if request["op"] == "hello":
                    return greeting
            self._asked += 1
            reply = self._child.ask(request | {"id": self._asked}, self._timeout)
            if reply.get("id") not in (self._asked, str(self._asked)):
                message = f"it answered request {self._asked} with the id {reply.get('id')!r}"
                raise EngineFailure(
                    "wrong-id", f"{message}. Each request gets one reply, with its id."
                )
        except EngineFailure:
            self.close(patience=0)
            raise
        return reply

    def close(self, **how: float) -> None:
        child, self._child = self._child, None
        if child:
            child.stop(**how)


@attrs.frozen
class FunctionEngine:
    """A Python function from a position's JSON form and a card to the boards."""

    function: Callable[[Any, str], Iterable[Any]]
    hello: Mapping[str, Any]

    def reply(self, request: dict[str, Any]) -> Mapping[str, Any]:
        if request["op"] == "hello":
            return self.hello
        try:
            boards = self.function(request["state"], request["card"])
            return {"outcomes": [state_to_json(b) if isinstance(b, State) else b for b in boards]}
        except NotImplementedError:
            return {"unsupported": True}
        except Exception as error:
            return {"error": f"{type(error).__name__}: {error}"}


def read_hello(hello: Mapping[str, Any], rules: Rules | None) -> tuple[Scope, bool]:
    """What the engine plays, and whether it only judges moves."""
    if hello.get("error"):
        raise NotationError(f"it is an error: {said(hello['error'])}")
    if rules is None:
        if hello.get("rules") is None:
            raise NotationError('it has no "rules", and none were given with --rules')
        rules = read_rules(as_string(hello["rules"], "rules"))

    def listed(field: str, default: Sequence[Any]) -> Sequence[Any]:
        return default if hello.get(field) is None else as_list(hello[field], field)

    cards = {read_card(as_word(card, "each of cards")) for card in listed("cards", CARDS)}
    seats = {
        read_players(
            [as_string(color, "a colour") for color in as_list(each, "a seating")], "seats"
        )
        for each in listed("seats", seatings(rules))
    }
    ops = listed("ops", ["outcomes"])
    scope = Scope(
        rules,
        tuple(c for c in CARDS if c in cards),
        tuple(s for s in seatings(rules) if s in seats),
    )
    if not (scope.cards and scope.seats and ("outcomes" in ops or "try" in ops)):
        raise NotationError(f"its cards, seats or ops leave nothing to test under {rules}")
    return scope, "outcomes" not in ops


def ask(engine: Engine, case: Case) -> Trial:
    request: dict[str, Any] = {"op": "outcomes", "state": state_to_json(case.state)}
    if case.move:
        request |= {"op": "try", "move": _with_counts(case.state.rules, case.move)}
    else:
        request["card"] = str(case.card)
    try:
        return read_reply(engine.reply(request), case)
    except EngineFailure as failure:
        return Trial(case, error=said(failure), error_kind=failure.kind)


def _with_counts(rules: Rules, move: Move) -> dict[str, object]:
    data = move_to_json(move)
    counted = zip(data["steps"], counts_of(rules, move), strict=True)
    return {**data, "steps": [s if n is None else {**s, "count": n} for s, n in counted]}


def read_reply(reply: Mapping[str, Any], case: Case) -> Trial:
    if reply.get("error") is not None:
        return Trial(case, error=f"it answered: {said(reply['error'])}", error_kind="error")
    if reply.get("unsupported") not in (None, False):
        return Trial(case, skipped=True)
    try:
        return Trial(
            case, _judgement(reply, case, case.move) if case.move else _boards(reply, case)
        )
    except SorryError as error:
        return Trial(case, error=f"its reply is malformed: {said(error)}", error_kind="malformed")


def _boards(reply: Mapping[str, Any], case: Case) -> tuple[Outcome, ...]:
    given = as_list(reply.get("outcomes"), "outcomes")
    if len(given) > MAX_OUTCOMES:
        raise NotationError(f"it has more than {MAX_OUTCOMES} outcomes")
    boards = dict.fromkeys(read_outcome(board, case.state) for board in given)
    return tuple(boards) or (Outcome(pawns_of(case.state)),)


def _judgement(reply: Mapping[str, Any], case: Case, move: Move) -> tuple[Outcome, ...]:
    state = case.state
    if not as_bool(reply.get("legal"), "legal"):
        return ()
    board = read_outcome(reply, state)
    if move.steps and not is_legal(state, move):
        # An engine may go by the pawns and the counts alone. Then it has made the legal move with
        # those, and has not accepted the near miss's wrong target.
        asked = _pawns_and_counts(state.rules, move)
        for legal in playable_moves(state, move.card):
            same = _pawns_and_counts(state.rules, legal) == asked and None not in asked[-1]
            if same and board.pawns == pawns_of(apply(state, legal)):
                return ()
    return (board,)


def _pawns_and_counts(rules: Rules, move: Move) -> tuple[object, list[int | None]]:
    sources = [(step.color, step.source) for step in move.steps]
    return (move.kind, move.saved, sources), counts_of(rules, move)
