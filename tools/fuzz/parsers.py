"""Each of our parsers as a function of bytes. It may raise `SorryError`, and nothing else.

To fuzz one, install atheris, and run `python -m tools.fuzz.run NAME -max_total_time=300`.
"""

import io
import json
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import sorry_rules as sr
from sorry_rules import puzzles
from sorry_rules.cli.check_options import earlier_report, known_ids
from sorry_rules.cli.commands.matrix import read_engines
from sorry_rules.cli.move_lists import write_moves
from sorry_rules.conformance import check_answers, check_log, report_to_html, report_to_text
from sorry_rules.conformance.adapter import referee
from sorry_rules.conformance.adapter.crashes import last_words
from sorry_rules.conformance.adapter.invalid_json import is_meant_as_reply, what_is_wrong
from sorry_rules.conformance.adapter.process import Child
from sorry_rules.conformance.adapter.protocol import read_hello, read_reply
from sorry_rules.conformance.diagnosis.diagnose import diagnose
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.live import Plan, run
from sorry_rules.conformance.report.judging import read_baseline
from sorry_rules.conformance.report.junit import report_to_junit
from sorry_rules.conformance.trial import Case
from sorry_rules.notation.fields import as_object, load_json
from sorry_rules.notation.files import decode
from sorry_rules.notation.loose_positions import parse_typed_state
from sorry_rules.notation.position_files import Row, read_file
from sorry_rules.puzzles.input_files import given_in, source_rows
from tools.fuzz.samples import CROWDED, MOVES, PUZZLES, REPORT, STATE, workbook_with


@contextmanager
def _no_error():
    """What has been accepted must be usable, so in this block even our own error is a fault."""
    try:
        yield
    except sr.SorryError as error:
        raise AssertionError(f"accepted, and then refused: {error}") from error


@contextmanager
def _file_of(data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input").write_bytes(data)
        yield str(Path(folder, "input"))


def _object(data):
    return as_object(load_json(decode(data), "it"), "it")


def _write_report(report, data):
    with _no_error():
        report_to_text(report).encode()
        report_to_junit(report).encode()
        json.dumps(report.to_json(), allow_nan=False)
        if len(data) % 50 == 0:  # a page is slow to make
            report_to_html(report).encode()


def rules(data):
    parsed = sr.parse_rules(decode(data))
    with _no_error():
        assert sr.parse_rules(str(parsed)) == parsed


def position(data):
    """Canonical or typed. Whatever the strict parser reads, the loose one reads alike."""
    try:
        state = sr.parse_state(decode(data))
    except sr.SorryError:
        state = parse_typed_state(decode(data))
    with _no_error():
        assert parse_typed_state(decode(data)) == sr.parse_state(str(state)) == state


def move(data):
    state = CROWDED if data.count(b",") > 1 else STATE
    parsed = sr.parse_move(state, decode(data))
    with _no_error():
        assert sr.parse_move(state, str(parsed)) == parsed
        assert sr.move_from_json(sr.move_to_json(parsed)) == parsed
        if not sr.why_illegal(state, parsed):
            sr.describe(state, parsed)


def json_form(data):
    """A view, a move or a position."""
    value = _object(data)
    if "ply" in value:
        view = sr.View.from_json(value)
        with _no_error():
            assert sr.View.from_json(view.to_json(steps=True)) == view
    elif "kind" in value:
        parsed = sr.move_from_json(value)
        with _no_error():
            assert sr.move_from_json(sr.move_to_json(parsed)) == parsed
            sr.why_illegal(CROWDED if len(parsed.steps) > 2 else STATE, parsed)
    else:
        state = sr.state_from_json(value)
        with _no_error():
            assert sr.state_from_json(sr.state_to_json(state)) == state


def record(data):
    game = sr.Game.from_record(data)
    with _no_error():
        assert sr.Game.from_record(game.to_record()) == game
        assert sr.View.from_json(game.view(None).to_json()) == game.view(None)


def rows(data):
    """A file of positions in any format. The input's length chooses the `--encoding`."""
    encoding = {0: "cp1251", 1: "shift_jis"}.get(len(data) % 16) if not data.isascii() else None
    found = read_file(io.BufferedReader(io.BytesIO(data)), STATE.rules, encoding)
    good = [row for row in found.rows if isinstance(row, Row)]
    with _no_error():
        write_moves(io.StringIO(), "csv", [row for row in good if row.card][:2], found.columns)


def sheet(data):
    """The XML of a sheet, inside a sound workbook. Few changes to a whole zip get this far."""
    rows(workbook_with(data))


def pack(data):
    """A file that puzzles are made from, which is then opened as a pack."""
    with _file_of(data) as path:
        for row in source_rows(path, STATE.rules):
            for kind in (None, "best", "goal", "legal") if isinstance(row, Row) else ():
                with suppress(sr.SorryError):
                    given_in(row, kind)
        loaded = puzzles.load_puzzles(path)
    with _no_error():
        assert [puzzles.Puzzle.from_json(each.to_json()) for each in loaded] == loaded
        puzzles.puzzles_to_csv(loaded)
        puzzles.puzzles_to_text(loaded)
        if len(data) % 4 == 0:  # this marks every possible answer, which is slow
            puzzles.puzzles_to_app(loaded)


def answer(data):
    """The first byte chooses a puzzle, and each line after it is a part of the answer."""
    if data:
        with _no_error():
            puzzles.mark(PUZZLES[data[0] % len(PUZZLES)], decode(data[1:]).splitlines())


def request(data):
    with _no_error():
        json.dumps(referee.answer(decode(data), STATE.rules), allow_nan=False)


def reply(data):
    """An engine's hello, or its reply to `outcomes` or to `try`."""
    value = _object(data)
    scope, _ = read_hello(value, None) if "name" in value else read_hello({}, STATE.rules)
    with _no_error():
        evidence = Evidence("fuzz", scope)
        if "name" in value:
            evidence.setup.read(value, scope.rules)
        elif "legal" in value:
            evidence.add(read_reply(value, Case(STATE, MOVES[0].card, MOVES[0])))
        else:
            card = sr.parse_card(int(value["id"]) if value.get("id") in (3, 11) else 7)
            evidence.add(read_reply(value, Case(STATE, card)))
        _write_report(diagnose(evidence), data)


def output(data):
    """All that an engine prints: replies, invalid JSON, logging and stack traces."""
    child = SimpleNamespace(_overlong=False)  # starting a process for each input would be too slow
    for found in Child._objects_in(child, io.BytesIO(data)):  # noqa: SLF001
        if isinstance(found, str) and any(is_meant_as_reply(found, id) for id in (None, 7)):
            assert what_is_wrong(found).isprintable()
    assert last_words(data).isprintable()


def log(data):
    """A log of games, or the answers to a corpus."""
    with _file_of(data) as path:
        report = (check_answers if b'"id"' in data else check_log)(path)
    _write_report(report, data)


def baseline(data):
    """An earlier report, as `--baseline` and then as `--only-failed`."""
    with _file_of(data) as path:
        earlier = earlier_report(path)
    earlier_rules, failed = read_baseline(earlier)
    if earlier_rules == REPORT.declared_rules:
        _write_report(REPORT.judged(baseline=earlier), data)
    engine = SimpleNamespace(reply=lambda request: {"outcomes": []})
    _write_report(
        run(engine, "fuzz", Plan(rules=earlier_rules, cases=1, seed=0, failed=failed)), data
    )


def lists(data):
    """A list of known ids, which is then read as a list of engines."""
    with _file_of(data) as path:
        report_to_text(REPORT.judged(known=known_ids(path))).encode()
        read_engines(path)
