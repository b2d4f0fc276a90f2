"""Distinguishes a reply that is not valid JSON from a line of an engine's logging."""

import json
import re

from sorry_rules.core.messages import excerpt

_FIRST_GRACE = 1.0  # seconds
_LEAST_GRACE = 0.02
_QUOTED = 60  # characters on each side of the mistake


def _key(names: str) -> str:
    """Returns a pattern for a key as JSON, Python, node, Java, Ruby or Rust prints it."""
    return rf"""[{{,]\s*["':]?(?:{names})["']?\s*(?::|=>?)"""


_REQUEST_KEY = re.compile(_key("op"))
_HELLO_KEY = re.compile(_key("name|rules"))
_ANSWER_KEY = re.compile(_key("outcomes|legal|error|unsupported"))


def is_meant_as_reply(text: str, request_id: object) -> bool:
    """Returns whether `text` has the keys of a reply to this request. `hello` has the id None.

    >>> is_meant_as_reply("{'id': 7, 'outcomes': []}", 7)
    True
    >>> is_meant_as_reply("{ op: 'outcomes', id: 7, card: '3' }", 7)
    False
    """
    if _REQUEST_KEY.search(text):
        return False
    if request_id is None:
        return bool(_HELLO_KEY.search(text))
    has_id = re.search(rf"""{_key("id")}\s*["']?{request_id}\b""", text)
    return bool(has_id and _ANSWER_KEY.search(text))


def what_is_wrong(text: str) -> str:
    """Returns the end of a sentence that says why `text` is not a valid reply, and quotes it."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        start = max(0, error.pos - _QUOTED)
        near = " ".join(text[start : error.pos + _QUOTED].split())
        shown = excerpt(f"...{near}" if start else near, 3 * _QUOTED)
        return f"is not valid JSON: {error}. It wrote: {shown}"
    except (ValueError, RecursionError) as error:
        return f"is not JSON that can be read: {excerpt(error, 2 * _QUOTED)}"
    return "is spread over several lines. Each reply must be one line of JSON."


class Grace:
    """How long to wait for a valid reply after an engine prints something like an invalid one.

    An engine may log its reply, as node's `console.log(reply)` does, and then send it properly.
    Once an engine has done that, it gets the whole timeout. Until then, the wait halves each time
    that no valid reply follows, so that an engine with only invalid replies is reported quickly.
    """

    def __init__(self) -> None:
        self.seconds = _FIRST_GRACE

    def was_needed(self) -> None:
        self.seconds = float("inf")

    def was_in_vain(self) -> None:
        self.seconds = max(self.seconds / 2, _LEAST_GRACE)

    @property
    def is_unlimited(self) -> bool:
        return self.seconds == float("inf")
