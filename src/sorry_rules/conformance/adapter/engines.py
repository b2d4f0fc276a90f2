"""One interface to the two kinds of engine under test: a command and a Python function."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

import attrs

from sorry_rules.conformance.adapter.invalid_json import Grace
from sorry_rules.conformance.adapter.process import Child, EngineFailure
from sorry_rules.conformance.adapter.protocol import MOST_QUOTED, PROTOCOL, read_reply, request_for
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.messages import excerpt
from sorry_rules.core.state import State
from sorry_rules.notation.json_forms import state_to_json

_LEAST_START_UP = 3.0  # seconds to answer `hello`, however short the timeout


class Engine(Protocol):
    def reply(self, request: dict[str, Any]) -> Mapping[str, Any]:
        """Returns the engine's reply to a protocol request, or raises `EngineFailure`."""


class CommandEngine:
    """An engine run as a command. It is restarted after a crash, a timeout or a wrong reply id."""

    def __init__(self, command: Sequence[str], timeout: float, cwd: str | None = None) -> None:
        self._command, self._timeout, self._cwd = command, timeout, cwd
        self._child: Child | None = None
        self._asked = 0
        self._grace = Grace()
        self._last_was_invalid = False

    def reply(self, request: dict[str, Any]) -> Mapping[str, Any]:
        if not self._child:
            self._child, greeting = self._start()
            if request["op"] == "hello":
                return greeting
        after_invalid, self._last_was_invalid = self._last_was_invalid, False
        try:
            return self._answer(self._child, request, after_invalid)
        except EngineFailure as failure:
            if failure.kind == "invalid-json" and not self._child.is_stopped:
                # Leave it running, because an engine can take a long time to start.
                self._last_was_invalid = True
                raise
            self.close(patience=0)
            if after_invalid:  # it may still have been busy with the previous case, so retry
                return self.reply(request)
            raise

    def _start(self) -> tuple[Child, Mapping[str, Any]]:
        child = Child(self._command, self._grace, self._cwd)
        hello = {"op": "hello", "protocol": PROTOCOL}
        try:
            return child, child.ask(hello, max(self._timeout, _LEAST_START_UP))
        except BaseException:  # Ctrl-C too
            child.stop(patience=0)
            raise

    def _answer(
        self, child: Child, request: dict[str, Any], after_invalid: bool
    ) -> Mapping[str, Any]:
        self._asked += 1
        reply = child.ask(request | {"id": self._asked}, self._timeout)
        if _has_id(reply, self._asked):
            return reply
        if after_invalid and _has_id(reply, self._asked - 1):
            self._grace.was_needed()  # the invalid line was logging, and this is the late reply
        message = f"it answered request {self._asked} with the id {reply.get('id')!r}"
        raise EngineFailure("wrong-id", f"{message}. Each request gets one reply, with its id.")

    def close(self, **how: float) -> None:
        child, self._child = self._child, None
        if child:
            child.stop(**how)


def _has_id(reply: Mapping[str, Any], number: int) -> bool:
    return reply.get("id") in (number, str(number))


@attrs.frozen
class FunctionEngine:
    """An engine that is a Python function from a position's JSON form and a card to boards."""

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


def ask(engine: Engine, case: Case) -> Trial:
    try:
        return read_reply(engine.reply(request_for(case)), case)
    except EngineFailure as failure:
        return Trial(case, error=excerpt(failure, MOST_QUOTED), error_kind=failure.kind)
