"""Fixing an engine a step at a time, with --baseline and --only-failed."""

import json
import pickle
import re
import sys
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest

from sorry_rules.conformance import (
    Tally,
    check_answers,
    corpus,
    report_to_html,
    report_to_junit,
    report_to_text,
)
from tests.commands import ROOT, error_of, python_path_with, run
from tests.conformance.checks import SERVE
from tests.conformance.mixtures import Mixture
from tests.schemas import valid

TWO_FAULTS = "twelve-starts", "cannot-jump-own-pawn"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", python_path_with(ROOT))


@cache
def cases():
    return list(corpus("classic", cases=300))


@cache
def answers(*causes):
    engine = Mixture(causes)
    return [line | {"outcomes": engine.outcomes(line["state"], line["card"])} for line in cases()]


def write(lines):
    Path("answers").write_text("\n".join(map(json.dumps, lines)), encoding="ascii")


def check(lines, *flags, status):
    write(lines)
    return run("check", "--answers", "answers", *flags, status=status).stdout


@cache
def first_report():
    text = check(answers(*TWO_FAULTS), "--json", status=1)
    valid("report", json.loads(text))
    return text


@pytest.fixture
def before():
    write(answers(*TWO_FAULTS))
    Path("before.json").write_text(first_report(), encoding="utf-16")  # as PowerShell redirects it
    return json.loads(first_report())


def test_a_report_records_its_wrong_cases(before):
    assert len(before["wrong_cases"]) == before["cases"] - before["correct"] > 5
    assert {"12", "7"} <= {case["card"] for case in before["wrong_cases"]}


def test_a_report_does_not_keep_the_engines_answers(before):
    assert b"Trial" not in pickle.dumps(check_answers("answers"))


def test_the_same_or_fewer_wrong_cases_pass_and_a_new_one_fails(before):
    baseline = "--baseline", "before.json"
    assert "0 cases fixed, and 0 worse" in check(answers(*TWO_FAULTS), *baseline, status=0)
    assert ": 0 cases fixed" not in check(answers(TWO_FAULTS[0]), *baseline, status=0)
    worse = check(answers("eight-moves-nine"), *baseline, status=1)
    assert "This is now wrong: --position" in worse


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"outcomes": [{"pawns": {"red": [9, 9]}}]}, 1),
        ({"error": "it broke"}, 1),
        ({"outcomes": [{"pawns": {}}]}, 0),
    ],
)
def test_a_wrong_case_may_not_become_impossible_or_an_error(before, change, status):
    lines = list(answers(*TWO_FAULTS))
    at = next(
        n
        for n, line in enumerate(lines)
        if line != answers()[n] and "red" in line["state"]["pawns"]
    )
    lines[at] = lines[at] | change
    report = json.loads(check(lines, "--baseline", "before.json", "--json", status=status))
    assert len(valid("report", report)["regressions"]) == status


@pytest.mark.parametrize(
    ("card", "earlier", "status"),
    [("7", [], 0), ("7", [{"unsupported": "not yet"}], 1), ("7", [{}], 1), ("8", [], 1)],
    ids=["never asked", "skipped", "right", "another card"],
)
def test_one_more_error_is_worse_unless_a_new_case_shows_an_old_failure(card, earlier, status):
    broken = next(line for line in cases() if line["card"] == "7") | {"error": "it broke"}
    added = [line for line in cases() if line["card"] == card][-1]
    rest = [line for line in cases() if line["card"] == "3"]
    lines = [*rest, broken, *(added | change for change in earlier)]
    Path("before.json").write_text(check(lines, "--json", status=1), encoding="utf-8")
    check([*rest, broken, added | {"error": "too"}], "--baseline", "before.json", status=status)


def test_only_the_failed_cases_of_a_file_are_judged(before):
    again = "--only-failed", "before.json", "--json"
    report = json.loads(check(answers(), *again, status=0))
    assert report["cases"] == report["correct"] == len(before["wrong_cases"])
    assert (report["verdict"], report["untested"]) == ("partial", ["cases-that-were-right"])


@pytest.mark.slow
def test_only_the_failed_cases_are_asked_and_they_get_the_same_diagnosis():
    faulty = "--", *SERVE, "--fault", "split-overshoots-home"
    Path("before.json").write_text(run("check", "--json", *faulty, status=1).stdout, "ascii")
    before = json.loads(Path("before.json").read_text("ascii"))
    again = "check", "--only-failed", "before.json", "--json"
    report = json.loads(run(*again, *faulty, status=1).stdout)
    assert (report["cases"], report["correct"]) == (len(before["wrong_cases"]), 0)
    assert [f["id"] for f in report["findings"]] == [f["id"] for f in before["findings"]]
    Path("before.json").write_text(run(*again, "--strict", "--", *SERVE).stdout, "ascii")
    assert json.loads(run(*again, "--", *SERVE).stdout)["cases"] == 0


@pytest.mark.parametrize("flag", ["--baseline", "--only-failed"])
@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda r: {k: v for k, v in r.items() if k != "wrong_cases"}, "does not record its wrong"),
        (lambda r: r | {"declared_rules": "modern"}, "is for the rules modern"),
        (lambda r: r | {"verdict": "unusable"}, "unusable engine"),
        (lambda r: [r], "must be an object"),
    ],
)
def test_a_report_that_cannot_serve_is_refused(before, flag, change, words):
    Path("other.json").write_text(json.dumps(change(before)), encoding="ascii")
    assert words in error_of(
        "check", "--answers", "answers", "--rules", "classic", flag, "other.json"
    )


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ([], 1),
        (["--known", "known"], 0),
        (["--baseline", "before"], 0),
        (["--baseline", "before", "--strict"], 0),
        (["--baseline", "perfect", "--known", "known"], 1),
    ],
)
def test_the_junit_file_agrees_with_the_exit_status(flags, status):
    Path("before").write_text(first_report(), encoding="utf-8")
    Path("perfect").write_text(check(cases(), "--json", status=0), encoding="utf-8")
    ids = [finding["id"] for finding in json.loads(first_report())["findings"]]
    Path("known").write_text("\n".join(ids), encoding="utf-8")
    check(answers(*TWO_FAULTS), "--junit", "out.xml", *flags, status=status)
    failures = ElementTree.parse("out.xml").findall(".//failure")
    assert bool(failures) == bool(status)
    assert all(failure.text for failure in failures)


def test_the_reports_lead_with_causes_and_say_what_obscures_a_rule():
    write(answers(*TWO_FAULTS))
    report = check_answers("answers")
    hidden = Tally(tested=3, failed=0, status="obscured", obscured_by=(report.findings[1].id,))
    report = attrs.evolve(report, rules={**report.rules, "slide": hidden, "bump": hidden})
    text, suite = report_to_text(report), ElementTree.fromstring(report_to_junit(report))
    first = report.findings[0]
    assert text.splitlines()[1] == f"  1. {first.title}"
    assert first.title in " ".join(suite.find(f".//*[@name='{first.rule}']/failure").text.split())
    pairs = [(rule, id) for rule, tally in report.rules.items() for id in tally.obscured_by]
    assert pairs
    assert f'Obscured by: <a href="#{pairs[0][1]}' in report_to_html(report)
    for rule, id in pairs:
        assert rule in text.partition(f"({id}), so not passed: ")[2].splitlines()[0]
        assert id in suite.find(f".//*[@name='{rule}']/skipped").text


FICKLE = """
import json, sys
from sorry_rules import parse_rules
from sorry_rules.conformance.adapter.referee import answer
for line in sys.stdin:
    reply, card = answer(line, parse_rules("classic")), json.loads(line).get("card")
    if card == "7":
        del reply["outcomes"][1:]
    reply |= {"8": {"error": "no 8"}, "12": {"unsupported": "no 12"}}.get(card, {})
    print(json.dumps(reply), flush=True)
"""


def test_recorded_answers_give_the_same_results_as_the_engine():
    flags = ["--json", "--cases", "200", "--record", "answers"]
    live = json.loads(run("check", *flags, "--", sys.executable, "-c", FICKLE, status=1).stdout)
    for line in Path("answers").read_text(encoding="utf-8").splitlines():
        valid("corpus", json.loads(line))
    again = check_answers("answers").to_json()
    assert {case["kind"] for case in live["wrong_cases"]} == {"wrong", "error"}
    for field in ("cases", "correct", "wrong_cases", "right_case_keys"):
        assert again[field] == live[field]


def test_recording_needs_an_engine_and_keeps_the_old_file_if_it_does_not_start():
    write(cases())
    assert "needs a command" in error_of("check", "--answers", "answers", "--record", "new")
    run("check", "--record", "answers", "--", sys.executable, "-c", "pass", status=3)
    assert check_answers("answers").cases == len(cases())


def test_a_report_of_wrong_numbering_gives_its_evidence():
    def one_late(board):
        pawns = board["pawns"].items()
        return {c: [(int(s) + 1) % 60 if s.isdigit() else s for s in each] for c, each in pawns}

    write(c | {"outcomes": [{"pawns": one_late(b)} for b in c["outcomes"]]} for c in cases())
    problem = check_answers("answers").problem
    wrong, explained = re.search(r"(\d+) are wrong, .* explains (\d+) of", problem).groups()
    assert wrong == explained
    assert re.search(
        'the engine gave "red=start,start,start,5 .* out "red=start,start,start,4 ', problem
    ), problem
