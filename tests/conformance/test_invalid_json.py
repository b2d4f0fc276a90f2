"""A reply that is not JSON fails at once, and logging that looks like one does not fail."""

import json
import sys
import textwrap
import time
from contextlib import closing

import pytest

from sorry_rules.conformance import check_command
from sorry_rules.conformance.adapter import invalid_json
from sorry_rules.conformance.adapter.engines import CommandEngine
from sorry_rules.conformance.adapter.invalid_json import is_meant_as_reply, what_is_wrong
from sorry_rules.conformance.adapter.process import EngineFailure

PROPERLY = "print(json.dumps(reply))"
REQUEST = {"op": "outcomes", "card": "3"}


def engine(answer, hello=PROPERLY, start_up=0):
    """A command that runs `hello` or `answer`, with the `request` and a `reply` at hand."""
    code = f"""
import json, sys, time
time.sleep({start_up})
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {{"name": "mine", "rules": "classic"}}
{textwrap.indent(hello, " " * 8)}
    else:
        reply = {{"id": request["id"], "outcomes": []}}
{textwrap.indent(answer, " " * 8)}
"""
    return [sys.executable, "-u", "-c", code]


def kinds_of(command, requests, timeout=60):
    """How each of so many requests ends: `ok`, or the kind of its failure."""
    kinds = []
    with closing(CommandEngine(command, timeout)) as asked:
        for _ in range(requests):
            try:
                assert asked.reply(REQUEST)["outcomes"] == []
                kinds.append("ok")
            except EngineFailure as failure:
                kinds.append(failure.kind)
    return kinds


@pytest.fixture
def _short_grace(monkeypatch):
    monkeypatch.setattr(invalid_json, "_FIRST_GRACE", 0.2)


@pytest.mark.usefixtures("_short_grace")
@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("print(reply)", "Expecting property name enclosed in double quotes: line 1 column 2"),
        ("print(json.dumps(reply)[:-1] + ',}')", "is not valid JSON: "),
        ("print(json.dumps(reply)[:-1])", "Expecting ',' delimiter"),
        ("print(json.dumps(reply) * 2)", "Extra data"),
        ("print(json.dumps(reply, indent=2))", "is spread over several lines"),
        ("print(reply); sys.exit()", "Expecting property name"),
        ("while True: print(reply)", "Expecting property name"),
    ],
)
def test_an_invalid_reply_fails_with_the_parsers_message(mistake, words):
    started = time.monotonic()
    with closing(CommandEngine(engine(mistake), 60)) as asked, pytest.raises(EngineFailure) as info:
        asked.reply(REQUEST)
    assert info.value.kind == "invalid-json"
    assert words in str(info.value)
    assert words in check_command(engine(PROPERLY, hello=mistake), timeout=60).problem
    assert time.monotonic() - started < 20


@pytest.mark.slow
def test_an_engine_with_only_invalid_replies_is_soon_reported_even_if_it_starts_slowly():
    started = time.monotonic()
    report = check_command(engine("print(reply)", start_up=1), timeout=60)
    assert report.verdict == "unusable"
    assert "It wrote: {'id': 1, 'outcomes': []}" in report.problem
    assert time.monotonic() - started < 15


@pytest.mark.slow
def test_invalid_replies_to_one_card_are_a_finding_and_the_other_cards_are_checked():
    answer = "print(reply if request['card'] == '8' else json.dumps(reply))"
    report = check_command(engine(answer), cases=200, timeout=60)
    errors = [finding.id for finding in report.findings if finding.rule == "engine-error"]
    assert errors == ["engine-error/invalid-json/8"]
    assert report.cases > 150


@pytest.mark.slow
@pytest.mark.usefixtures("_short_grace")
@pytest.mark.parametrize(
    "logged", ["request", "request | reply", "'sending', reply", "{'id': 99, 'outcomes': []}"]
)
def test_other_lines_are_logging_however_late_the_reply(logged):
    slowly = f"print({logged}); time.sleep(0.4); {PROPERLY}"
    assert kinds_of(engine(slowly, hello=slowly), 1) == ["ok"]


@pytest.mark.slow
@pytest.mark.usefixtures("_short_grace")
def test_an_engine_that_was_seen_to_log_its_replies_gets_the_whole_timeout():
    answer = f"print(reply); time.sleep({{2: 0.5, 3: 60, 4: 0.5}}.get(reply['id'], 0)); {PROPERLY}"
    assert kinds_of(engine(answer), 4, timeout=1.5) == ["ok", "ok", "timeout", "ok"]


@pytest.mark.slow
@pytest.mark.usefixtures("_short_grace")
def test_a_reply_that_comes_after_the_grace_costs_only_the_first_case():
    answer = f"print(reply); time.sleep(0.6); {PROPERLY}"
    assert kinds_of(engine(answer), 3) == ["invalid-json", "ok", "ok"]


@pytest.mark.slow
@pytest.mark.usefixtures("_short_grace")
def test_a_hang_after_an_invalid_reply_is_not_blamed_on_the_next_case():
    answer = f"if reply['id'] == 1: print(reply); time.sleep(60)\n{PROPERLY}"
    assert kinds_of(engine(answer), 2, timeout=1) == ["invalid-json", "ok"]


def test_a_crash_after_a_logged_reply_is_a_crash():
    assert kinds_of(engine("print(reply); 1 / 0"), 1) == ["crash"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("{ id: 7, outcomes: [ [Object] ] }", True),
        ("{outcomes=[], id=7}", True),
        ('{:id=>7, :error=>"no"}', True),
        ('{"id": "7", "legal": True}', True),
        ("{ id: 70, outcomes: [] }", False),
        ("{ pid: 7, outcomes: [] }", False),
        ("{ id: 7, color: 'red' }", False),
        ("{ id: 7, note: 'outcomes' }", False),
    ],
)
def test_a_line_needs_the_pending_id_and_a_replys_key(text, meant):
    assert is_meant_as_reply(text, 7) is meant


@pytest.mark.parametrize(
    "rest",
    ["[" * 99999, "9" * 99999 + "}", json.dumps("x" * 9999) + "\x1b"],
    ids=["deep", "long number", "control"],
)
def test_the_message_is_short_and_printable(rest):
    message = what_is_wrong('{"id": 7, "outcomes": ' + rest)
    assert message.isprintable()
    assert len(message) < 300


@pytest.mark.slow
@pytest.mark.parametrize(
    ("send", "kinds"), [("console.log(JSON.stringify(reply))", ["ok"]), ("", ["invalid-json"])]
)
@pytest.mark.parametrize("padding", [0, 200], ids=["one line", "several lines"])
def test_nodes_console_log_is_a_mistake_only_without_the_real_reply(send, kinds, padding):
    code = f"""
require("readline").createInterface({{input: process.stdin}}).on("line", (line) => {{
  const request = JSON.parse(line);
  if (request.op === "hello") return console.log('{{"rules": "classic"}}');
  const reply = {{id: request.id, outcomes: [], note: "x".repeat({padding})}};
  console.log(request);
  console.log(reply);
  {send}
}});"""
    assert kinds_of(["node", "-e", code], 2) == kinds * 2
