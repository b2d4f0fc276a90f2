import json

from sorry_rules import parse_move, parse_rules, parse_state, state_to_json
from sorry_rules.conformance.adapter.engines import ask
from sorry_rules.conformance.adapter.protocol import counts_of
from sorry_rules.conformance.adapter.referee import answer
from sorry_rules.conformance.trial import Case
from tests.commands import json_lines
from tests.schemas import valid

STATE = parse_state("red=1,safe4 yellow=start rules=classic")


def test_the_engine_answers_both_ops_and_outlives_bad_requests():
    state = state_to_json(STATE) | {"note": "ignored"}
    step = {"color": "red", "source": 1, "target": 6, "count": 5, "note": "ignored"}
    move = {"player": "red", "card": 5, "kind": "step", "steps": [step]}
    requests = [
        {"op": "hello", "protocol": 1},
        {"op": "outcomes", "id": 1, "state": state, "card": 2},
        {"op": "try", "id": 2, "state": state, "move": move},
        {"op": "try", "id": 3, "state": state, "move": move | {"kind": "pass", "steps": []}},
        {"op": "outcomes", "id": 4, "state": state, "card": 6},
        {"op": "dance", "id": 5},
        {"op": "hello", "protocol": 2},
        [],
    ]
    text = "\n".join([*map(json.dumps, requests), "", "{", "x" * 2**21, ""])
    replies = [
        valid("reply", each) for each in json_lines("engine", "--rules", "modern", input=text)
    ]
    hello, outcomes, refused, passed, *errors = replies
    assert (hello["rules"], hello["ops"]) == ("modern", ["outcomes", "try"])
    targets = [each["moves"][0]["steps"][0]["target"] for each in outcomes["outcomes"]]
    assert targets == ["4", "safe1", "home"]
    assert (refused["id"], refused["legal"], refused["rule"]) == (2, False, "safety-entry")
    assert (passed["legal"], passed["turn"]) == (True, "yellow")
    assert [(each["id"], "error" in each) for each in errors] == [(4, True), (5, True)] + [
        (None, True)
    ] * 4


def test_the_engine_says_in_hello_what_its_deck_and_opening_are():
    hello = valid("reply", answer('{"op": "hello"}', parse_rules("classic+quick-start+deck:44")))
    assert (hello["deck"]["1"], hello["opening"]["pawns"]["blue"][-1]) == (4, "19")


def test_requests_pass_their_schema():
    class Strict:
        def reply(self, request):
            return answer(json.dumps(valid("request", request | {"id": 1})), STATE.rules)

    move = parse_move(STATE, "7:1-safe4,safe4-home")
    assert not ask(Strict(), Case(STATE, move.card, move)).differs
    assert not ask(Strict(), Case(STATE, move.card)).differs


def test_each_step_that_counts_squares_has_a_signed_count():
    expected = {
        "4:safe1-59": [-4],
        "10:0-59": [-1],
        "5:58-4": [6],
        "5:safe4-home": [5],
        "2:start-4": [2],
        "7:safe5-home,20-23": [4, 3],
        "11:5x9": [None],
        "sorry:start-30": [None],
        "sorry:5-9": [4],
    }
    rules = parse_rules("classic+overshoot+sorry-four")
    assert {text: counts_of(rules, parse_move(STATE, text)) for text in expected} == expected


def test_a_judge_that_goes_by_the_count_alone_has_not_accepted_a_wrong_target():
    class ByCount:
        def reply(self, request):
            return {"legal": True, "pawns": {"red": ["safe2", "safe4"]}}

    move = parse_move(STATE, "3:1-4")
    assert not ask(ByCount(), Case(STATE, move.card, move)).differs


def test_the_engine_echoes_every_id_that_the_schema_allows():
    ids = [None, 0, "", "a", 2.0]
    asked = {"op": "outcomes", "state": state_to_json(STATE), "card": "2"}
    text = "\n".join(json.dumps(valid("request", asked | {"id": id})) for id in ids)
    assert [valid("reply", reply)["id"] for reply in json_lines("engine", input=text)] == ids
