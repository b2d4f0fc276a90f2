"""Each of our parsers as a function of bytes, with valid inputs to start from.

To fuzz one, install atheris, and run `python -m tools.fuzz.run NAME -max_total_time=300`.
"""

import io
import json
import tempfile
from contextlib import contextmanager
from pathlib import Path

import sorry_rules as sr
from sorry_rules.cli.check_options import known_ids
from sorry_rules.cli.commands.matrix import read_engines
from sorry_rules.conformance import check_answers, check_log, report_to_text
from sorry_rules.conformance.adapter.protocol import read_hello, read_reply
from sorry_rules.conformance.adapter.referee import answer, outcomes_json
from sorry_rules.conformance.diagnosis.diagnose import diagnose
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.report.junit import report_to_junit
from sorry_rules.conformance.report.pages import report_to_html
from sorry_rules.conformance.trial import Case
from sorry_rules.notation.fields import as_object, load_json
from sorry_rules.notation.files import decode
from sorry_rules.notation.loose_positions import parse_typed_state
from sorry_rules.notation.position_files import Row, read_file
from sorry_rules.puzzles import Puzzle, load_puzzles, puzzles_to_csv, puzzles_to_text
from sorry_rules.puzzles.input_files import given_in, source_rows
from tests.commands import ROOT

TEXT = "red=21,26,safe3 blue=24 yellow=40,home green=3 turn=red saved=red rules=family+teams"
STATE = sr.parse_state(TEXT)
MOVES = [sr.legal_moves(STATE, card)[index] for card in (7, 11, "sorry") for index in (0, -1)]
SCOPE, _ = read_hello({}, STATE.rules)


def position(data):
    state = sr.parse_state(decode(data))
    assert sr.parse_state(str(state)) == state
    assert parse_typed_state(decode(data)) == state


def typed(data):
    parse_typed_state(decode(data))


def move(data):
    parsed = sr.parse_move(STATE, decode(data))
    assert sr.parse_move(STATE, str(parsed)) == parsed
    sr.describe(STATE, parsed)


def rules(data):
    parsed = sr.parse_rules(decode(data))
    assert sr.parse_rules(str(parsed)) == parsed


def json_form(data):
    value = load_json(decode(data), "it")
    if "kind" not in as_object(value, "it"):
        sr.state_from_json(value)
    elif "solution" in value:
        puzzles_to_text([Puzzle.from_json(value)])
    else:
        sr.why_illegal(STATE, sr.move_from_json(value))


def record(data):
    game = sr.Game.from_record(data)
    assert sr.Game.from_record(game.to_record()) == game


def rows(data):
    list(read_file(io.BufferedReader(io.BytesIO(data)), STATE.rules).rows)


def request(data):
    json.dumps(answer(decode(data), STATE.rules))


def reply(data):
    value = as_object(load_json(decode(data), "it"), "it")
    if "name" in value:
        read_hello(value, None)
    evidence = Evidence("fuzz", SCOPE)
    tried = MOVES[0] if "legal" in value else None
    card = sr.parse_card(int(value["id"]) if value.get("id") in (3, 11) and not tried else 7)
    evidence.add(read_reply(value, Case(STATE, card, tried)))
    report = diagnose(evidence)
    report_to_junit(report)
    if len(data) % 50 == 0:  # a page is slow to make
        report_to_html(report)


@contextmanager
def _file_of(data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input").write_bytes(data)
        yield str(Path(folder, "input"))


def log(data):
    with _file_of(data) as path:
        report_to_text((check_answers if b"outcomes" in data else check_log)(path))


def source(data):
    with _file_of(data) as path:
        for row in source_rows(path, STATE.rules):
            if isinstance(row, Row):
                for kind in (None, "best", "legal"):
                    given_in(row, kind)
        puzzles_to_csv(load_puzzles(path))


def lists(data):
    with _file_of(data) as path:
        known_ids(path)
        read_engines(path)


def _saved(path):
    return (ROOT / "tests" / path).read_text(encoding="utf-8")


_JSON = sr.state_to_json(STATE)
SEEDS = {
    position: [TEXT, "Red = 1 , 2 blue=start rules=modern"],
    typed: ["Red: 13 safe 3; yellow: S2, turn: red  # easy"],
    move: [*map(str, MOVES), "7:21-24,yellow/40-44", "5:saved:start-24"],
    rules: ["classic+teams+hand:5+slides:all+deck:44", "modern+pawns:4"],
    json_form: [
        json.dumps(_JSON),
        *(json.dumps(sr.move_to_json(each)) for each in MOVES),
        *_saved("puzzles/files/format-1.jsonl").splitlines(),
    ],
    record: [_saved("game/records/format-1-hand-and-edit.json")],
    rows: [
        f'title\nstate;card;x\n"{TEXT}";3.0;"a\nb"\n',
        json.dumps({"state": _JSON}),
        TEXT,
        json.dumps([{"state": _JSON, "turn": "red"}, TEXT], indent=1),
        'Red,Yellow,To move\n"13, safe 3",18,yellow\n',
        'red=1 blue=2,3\n"red=1,2 blue=3",4\n',
    ],
    log: [
        "".join(_saved("conformance/files/format-1-log.jsonl").splitlines(keepends=True)[:3]),
        *_saved("conformance/files/format-1-corpus.jsonl").splitlines()[:4],
    ],
    source: _saved("puzzles/files/format-1.jsonl").splitlines(),
    lists: ["# a class\nZoe: node 'my engine.js' --fast  # why\r\nBo: ./engine\n"],
    request: [
        json.dumps({"op": "outcomes", "id": 1, "state": _JSON, "card": 7}),
        json.dumps({"op": "try", "id": 2, "state": _JSON, "move": sr.move_to_json(MOVES[0])}),
    ],
    reply: [
        json.dumps({"name": "x", "rules": "classic", "cards": [1], "seats": [["red", "blue"]]}),
        json.dumps({"legal": True, **_JSON}),
        *(
            json.dumps(
                {
                    "id": int(card),
                    "outcomes": [o | {"moves": []} for o in outcomes_json(STATE, card)[:3]],
                }
            )
            for card in (sr.Card.THREE, sr.Card.SEVEN, sr.Card.ELEVEN)
        ),
    ],
}
