"""`check` and `matrix` on real child processes, the unruly ones above all."""

import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sorry_rules.conformance import check_command
from tests.commands import COMMAND, ROOT, error_of, python_path_with, run, words_in
from tests.conformance.checks import SERVE, UNRULY
from tests.schemas import valid

FEW = ["--cases", 500]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", python_path_with(ROOT))


def check(*args, status):
    return valid("report", json.loads(run("check", "--json", *args, status=status).stdout))


@pytest.mark.slow
def test_our_own_engine_passes_a_strict_check():
    assert check("--strict", "--", *COMMAND, "engine", status=0)["verdict"] == "conforms"


@pytest.mark.slow
def test_a_finding_can_be_run_alone_accepted_and_seen_to_be_gone():
    engine = ["--", *SERVE, "--fault", "cannot-jump-own-pawn"]
    shown = run("check", *engine, status=1).stdout
    assert "== fault jump/own" in shown
    assert "[R] pawn" in shown
    (flags,) = (line[5:] for line in shown.splitlines() if line.startswith("alone"))
    alone = check(*words_in(flags), *engine, status=1)
    assert (alone["cases"], alone["findings"][0]["rule"]) == (1, "jump")
    Path("known").write_bytes("# ours\r\n Jump/own  # why\r\nbump/any\r\n".encode("utf-16"))
    report = check("--known", "known", *engine, status=0)
    assert (report["findings"][0]["known"], report["known_gone"]) == (True, ["bump/any"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("named", "flags", "used"),
    [
        ("", [], "classic"),
        ("rules=modern", [], "modern"),
        ("rules=modern", ["--rules", "family"], "family"),
    ],
)
def test_one_case_is_judged_by_the_flag_or_else_its_own_rules_or_else_the_engines(
    named, flags, used
):
    case = ["--position", f"red=1 yellow=2 {named}", "--card", 3, *flags]
    report = check(*case, "--", *COMMAND, "engine", "--rules", "classic", status=0)
    assert (report["declared_rules"], report["cases"]) == (used, 1)


@pytest.mark.slow
def test_a_check_asks_as_many_cases_as_the_corpus_prints():
    assert check("--cases", 10, "--", *COMMAND, "engine", status=0)["cases"] == 10
    assert len(run("corpus", "--cases", 10, "--json").stdout.splitlines()) == 10


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["check", "--log", "mine", "--html", "./mine"], "place of the input"),
        (["check", "--known", "mine", "--junit", "mine", "--", "engine"], "place of the input"),
        (["check", "--html", "mine", "--", "python", "mine"], "place of the input"),
        (["matrix", "mine", "--csv", "mine"], "place of the input"),
        (["check", "--log", "mine", "--html", "new", "--junit", "./new"], "two outputs"),
        (["check", "--json", "report.json", "--", "engine"], "--json takes no file"),
        (["check", "--log", "mine", "--html", "-"], "needs a file's name"),
    ],
)
def test_a_report_never_takes_the_place_of_another_file_of_the_run(args, words):
    Path("mine").write_text("a: b", encoding="ascii")
    assert words in error_of(*args)
    assert [path.read_text(encoding="ascii") for path in Path().iterdir()] == ["a: b"]


@pytest.mark.slow
def test_an_engine_that_only_judges_moves_is_checked():
    report = check("--", *SERVE, "--ops", "try", "--fault", "twelve-starts", status=1)
    assert {finding["rule"] for finding in report["findings"]} == {"leave-start"}
    assert report["findings"][0]["move"].startswith("12:start-")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("habit", "id", "words"),
    [
        ("crash", "engine-error/crash/8", "exited with status 1. It said: =cmd"),
        ("hang", "engine-error/timeout/8", "no answer in 1 s"),
        ("flood", "engine-error/timeout/8", "xxx"),
        ("endless-line", "engine-error/timeout/8", "with its line end"),
        ("no-line-end", "engine-error/timeout/8", "with its line end"),
        ("wrong-id", "engine-error/wrong-id/8", "with the id -1"),
        ("error", "engine-error/error/8", "it answered: =cmd"),
        ("malformed", "engine-error/malformed/8", "no square"),
        ("impossible", "one-per-square/impossible-board/8", "red on 9 and red on 9"),
    ],
)
def test_an_engine_that_fails_on_one_card_is_still_checked_on_the_others(habit, id, words):
    report = check_command([*UNRULY, habit, "8"], timeout=1, cases=700)
    (finding,) = report.findings
    assert (finding.id, report.verdict) == (id, "deviates")
    assert words in finding.message
    assert finding.message.isprintable()
    assert report.rules["sorry-card"].status == "passed"


@pytest.mark.slow
@pytest.mark.parametrize("habit", ["crash", "hang", "error", "unsupported", "no-rules"])
def test_an_engine_that_never_answers_properly_is_unusable(habit):
    report = check("--timeout", 0.3, *FEW, "--", *UNRULY, habit, status=3)
    assert (report["verdict"], report["findings"]) == ("unusable", [])


@pytest.mark.slow
def test_known_findings_cannot_excuse_a_run_that_was_given_up():
    report = check_command([*UNRULY, "twice"])
    report = report.judged(known=["slide/any", *(finding.id for finding in report.findings)])
    assert (report.passed, report.untested[0], report.known_gone) == (False, "abandoned-run", ())


def test_a_command_that_cannot_start_is_unusable_and_no_shell_runs_it():
    assert "cannot start" in check("--", "touch made; true", status=3)["problem"]
    assert not Path("made").exists()


@pytest.mark.slow
@pytest.mark.parametrize("habit", ["chatter", "linger", "no-rules"])
def test_logging_and_a_slow_exit_are_no_faults_and_rules_can_be_given(habit):
    cards = ["8"] if habit == "chatter" else ["none"]
    assert check_command([*UNRULY, habit, *cards], rules="classic", cases=600).findings == ()


def is_running(pid):
    status = subprocess.run(["ps", "-o", "stat=", pid], capture_output=True, check=False).stdout
    return status.strip()[:1] not in (b"", b"Z")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and ps")
@pytest.mark.parametrize("stop", [None, "SIGINT", "SIGTERM"])
def test_no_process_is_left_behind(stop):
    command = [*COMMAND, "check", "--timeout", "60" if stop else "0.3", "--", *UNRULY, "orphan"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        while stop and not (Path("pids").exists() and Path("pids").stat().st_size):
            time.sleep(0.05)
        if stop:
            os.kill(child.pid, getattr(signal, stop))
        assert child.wait(60) == (130 if stop else 3)
    pids = Path("pids").read_text(encoding="ascii").split()
    assert pids
    assert not any(map(is_running, pids))


def test_an_engines_words_stay_text_in_every_report():
    files = ["--html", "report.html", "--junit", "report.xml"]
    assert "\x1b" not in run("check", *files, *FEW, "--", *UNRULY, "error", "8", status=1).stdout
    assert "<script>" not in Path("report.html").read_text(encoding="ascii")
    (suite,) = ElementTree.parse("report.xml").getroot()
    assert "<script>" in suite.get("name")
    assert suite.get("failures") == "1"
    assert suite.find("testcase[@name='engine-error']/failure") is not None
    assert list(suite.find("testcase[@name='home-is-final']")) == []
    assert suite.find("testcase[@name='card-distance']/skipped") is not None


@pytest.mark.slow
def test_a_batch_gives_one_matrix():
    engines = {
        "right": SERVE,
        "=wrong()": [*SERVE, "--fault", "twelve-starts"],
        "absent": ["no-such-engine"],
    }
    lines = (f"{name}: {shlex.join(words)}\n" for name, words in engines.items())
    Path("engines.txt").write_text("# class 4b\n\n" + "".join(lines), encoding="utf-8-sig")
    files = ["--csv", "matrix.csv", "--html", "matrix.html"]
    assert "deviates  leave-start" in run("matrix", "engines.txt", *files, status=1).stdout
    rows = csv.DictReader(Path("matrix.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["engine"], row["verdict"], row["leave-start"], row["jump"]) for row in rows] == [
        ("right", "conforms", "passed", "passed"),
        ("'=wrong()", "deviates", "failed", "passed"),
        ("absent", "unusable", "untested", "untested"),
    ]
    assert 'title="leave-start: failed"' in Path("matrix.html").read_text(encoding="ascii")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["check"], "give one of"),
        (["check", "--card", "7", "--", "x"], "go together"),
        (["check", "--timeout", "nan", "--", "x"], "timeout must be"),
        (["check", "--cases", "999999", "--", "x"], "1 to 200,000"),
        (["check", "--known", "missing", "--", "x"], "missing: No such file"),
        (["matrix", __file__], "line 1"),
    ],
)
def test_bad_usage_gets_one_line(args, words):
    assert words in error_of(*args)
