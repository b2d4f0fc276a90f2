"""Valid inputs for each parser, from which the fuzzer starts."""

import json

import sorry_rules as sr
from sorry_rules.conformance.adapter.referee import outcomes_json
from sorry_rules.core.rules import OPTIONS
from tests.commands import ROOT
from tools.fuzz import parsers
from tools.fuzz.samples import CROWDED, MOVES, PUZZLES, REPORT, SHEET, STATE, TEXT, workbook_with


def _files(pattern):
    found = [path.read_bytes() for path in sorted((ROOT / "tests").glob(pattern))]
    assert found, pattern
    return found


def _lines(pattern, count):
    return [line for file in _files(pattern) for line in file.splitlines(keepends=True)[:count]]


def _json(*values):
    return [json.dumps(value) for value in values]


def _every_option():
    for option in OPTIONS.values():
        yield from (f"classic+{option.text(value)}" for value in option.changes)


def _views():
    game = sr.Game.from_record(_files("game/records/format-2-hosted.json")[0])
    return [each.view(each.state.turn).to_json() for each in game.timeline()]


def _answers():
    for number, puzzle in enumerate(PUZZLES):
        yield chr(number) + "\n".join(map(str, puzzle.solution))
        if puzzle.kind == "cards":
            yield f"{chr(number)}{', '.join(puzzle.cards)}\n{puzzle.chance}"
        if puzzle.kind == "legal":
            yield f"{chr(number)}illegal\nexact-home"


def _reply(card):
    boards = [each | {"winners": ["red", "yellow"]} for each in outcomes_json(STATE, card)[:3]]
    return {"id": int(card), "outcomes": boards}


_STATE = sr.state_to_json(STATE)
_OPENING = sr.state_to_json(sr.initial_state(2, rules="modern"))
_SEVEN_STEPS = "7:6-7,11-12,21-22,26-27,yellow/36-37,yellow/41-42,yellow/51-52"
_CSV = f'title\nstate;card;x\n"{TEXT}";3.0;"é\nb"\n'
_REPORT = REPORT.to_json()
_SHORT_REPORT = {name: _REPORT[name] for name in ("format", "verdict", "declared_rules")} | {
    "right_case_keys": _REPORT["right_case_keys"][:48],
    "wrong_cases": [
        _REPORT["wrong_cases"][0],
        {"state": "red=13 yellow=18 rules=classic", "card": 3, "move": "3:13-16", "kind": "error"},
    ],
}

_SEEDS = {
    parsers.rules: ["family+teams+hand:5+start:count+any-split", "modern", *_every_option()],
    parsers.position: [
        TEXT,
        str(CROWDED),
        "Red = 1 , 2 blue=start rules=modern",
        "Red: 13 safe 3; yellow: S2, turn: red  # easy",
    ],
    parsers.move: [*map(str, MOVES), "7:21-24,yellow/40-44", "5:saved:start-24", _SEVEN_STEPS],
    parsers.json_form: _json(
        _STATE, *map(sr.move_to_json, [*MOVES, sr.parse_move(CROWDED, _SEVEN_STEPS)]), *_views()
    ),
    parsers.record: _files("game/records/*-hand-*") + _files("game/records/format-2-*"),
    parsers.rows: [
        TEXT,
        *(_CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        json.dumps({"state": _STATE}),
        json.dumps([{"state": _STATE, "turn": "red"}, TEXT], indent=1),
        'Red,Yellow,To move\n"13, safe 3",18,yellow\n',
        'red=1 blue=2,3\n"red=1,2 blue=3",4\n',
        *_files("notation/files/*.[!x]*"),
        *_files("notation/files/[cl]*.xlsx"),
        workbook_with(SHEET),
    ],
    parsers.sheet: [SHEET],
    parsers.pack: [
        *_lines("puzzles/files/format-1.jsonl", 6),
        *_json(*(each.to_json() | {"title": "One"} for each in PUZZLES)),
    ],
    parsers.answer: list(_answers()),
    parsers.request: _json(
        {"op": "hello", "protocol": 1},
        {"op": "outcomes", "id": 1, "state": _STATE, "card": 7},
        {"op": "try", "id": 2, "state": _STATE, "move": sr.move_to_json(MOVES[0])},
    ),
    parsers.reply: _json(
        {"name": "x", "rules": "classic", "cards": [1], "seats": [["red", "blue"]], "ops": ["try"]},
        {"name": "x", "rules": "classic", "deck": {"1": 4, "6": 4}, "opening": _OPENING},
        {"legal": True, **_STATE},
        *map(_reply, (sr.Card.THREE, sr.Card.SEVEN, sr.Card.ELEVEN)),
    ),
    parsers.output: [
        "{'id': 7, 'outcomes': []}\n{ name: 'x' }\n" + '{"id": 7, "legal": true}\n',
        json.dumps({"id": 7, "outcomes": [{}]}, indent=1) + "\n",
        'Traceback (most recent call last):\n  File "/a/b.py", line 3\nKeyError: 1\nbye\n',
        "Error: no pawn\n    at move (/a/engine.js:7:9)\nCaused by: x\nNode.js v20\n",
        "thread 'main' panicked at a.rs:1\nstack backtrace:\npanic: x\ngoroutine 1\n\ta.go:1\n",
    ],
    parsers.log: [
        b"".join(_lines("conformance/files/format-1-log.jsonl", 3)),
        *_files("conformance/files/log-*"),
        *_lines("conformance/files/format-1-corpus.jsonl", 4),
        "\n".join(
            _json(
                {
                    "game": 1,
                    "state": _STATE,
                    "card": 3,
                    "outcomes": _reply(sr.Card.THREE)["outcomes"],
                },
                {"game": 1, "state": _STATE},
            )
        ),
    ],
    parsers.baseline: _json(_SHORT_REPORT),
    parsers.lists: [
        "# a class\nZoe: node 'my engine.js' --fast  # why\r\nBo: ./engine\n",
        "".join(f"{each.id}  # because: so\n" for each in REPORT.findings) + "card:1\n",
    ],
}
SEEDS = {
    parse: [seed.encode() if isinstance(seed, str) else seed for seed in seeds]
    for parse, seeds in _SEEDS.items()
}
