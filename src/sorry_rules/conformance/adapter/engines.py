"""The engines under test, a command or a Python function, behind one way of asking."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

import attrs

from sorry_rules.conformance.adapter.process import Child, EngineFailure
from sorry_rules.conformance.adapter.protocol import MOST_QUOTED, PROTOCOL, read_reply, request_for
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.messages import excerpt
from sorry_rules.core.state import State
from sorry_rules.notation.json_forms import state_to_json

_LEAST_START_UP = 3.0  # seconds to answer `hello`, however short the timeout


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


def ask(engine: Engine, case: Case) -> Trial:
    try:
        return read_reply(engine.reply(request_for(case)), case)
    except EngineFailure as failure:
        return Trial(case, error=excerpt(failure, MOST_QUOTED), error_kind=failure.kind)
