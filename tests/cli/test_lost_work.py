"""Real processes that are interrupted, killed or cut off, and what is left of their work."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from sorry_rules import Game
from sorry_rules.puzzles import load_puzzles
from tests.commands import COMMAND, error_of, run

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="needs signals, terminals and /proc"
)

MANY = ["puzzles", "--kind", "moves", "--count", "100000"]
ENGINE = ["--cases", "20", "--", *COMMAND, "engine"]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def read_until(descriptor, pattern):
    seen = b""
    while not re.search(pattern, seen):
        more = os.read(descriptor, 4096)
        assert more, seen
        seen += more


@contextmanager
def started(*args, **options):
    """A command in a session of its own, whose progress bar tells how far it is."""
    options = {"stderr": subprocess.PIPE, "start_new_session": True} | options
    env = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}
    with subprocess.Popen([*COMMAND, *args], env=env, **options) as child:
        try:
            yield child
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)


def close_the_terminal(args, once_shown, typed=b""):
    """Run a command in a terminal, and close that as a window does: the shell hangs up again."""
    import fcntl
    import termios

    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with started(
        *args, **streams, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    ) as child:
        os.close(theirs)
        os.write(ours, typed)
        read_until(ours, once_shown)
        os.close(ours)
        for _ in range(200):
            child.send_signal(signal.SIGHUP)
            time.sleep(0.0005)
        child.wait(60)


def workers_of(child):
    children = Path(f"/proc/{child.pid}/task/{child.pid}/children").read_text().split()
    return [
        int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def errors_of(child, status):
    errors = child.communicate(timeout=60)[1].decode()
    assert "Traceback" not in errors, errors
    assert child.returncode == status, errors
    return errors


@pytest.mark.slow
def test_closing_the_terminal_saves_the_game():
    for number in (1, 2, 3):
        close_the_terminal(
            ["play", "human", "human"], rb"\[\w+\] Red[^>]*>(?s:.*)\w> ", typed=b"1\n"
        )
        assert len(Game.load(f"sorry-game-{number}.json").history) == 1
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        (["-o", "p.jsonl"], "p.jsonl"),
        pytest.param(["-o", "p.jsonl", "--workers", "2"], "p.jsonl", marks=pytest.mark.slow),
        ([], "sorry-puzzles-1.jsonl"),
    ],
)
def test_closing_the_terminal_keeps_the_puzzles(options, kept):
    close_the_terminal([*MANY, *options], rb"[1-9]\d*/100000")
    assert load_puzzles(kept)


@pytest.mark.slow
def test_a_killed_worker_costs_no_puzzle():
    with started(*MANY, "--workers", "2", "-o", "p.jsonl") as child:
        read_until(child.stderr.fileno(), rb"[1-9]\d*/100000")
        os.kill(workers_of(child)[0], signal.SIGKILL)
        errors = errors_of(child, 2)
    assert "a worker process died" in errors
    assert f"kept the {len(load_puzzles('p.jsonl')):,} puzzles made so far in p.jsonl" in errors


@pytest.mark.slow
@pytest.mark.parametrize("spoil", ["target", "folder"])
def test_an_output_that_is_spoilt_on_the_way_leaves_a_draft(spoil):
    Path("out").mkdir()
    with started(*MANY, "-o", "out/p.jsonl") as child:
        read_until(child.stderr.fileno(), rb"[1-9]\d*/100000")
        if spoil == "target":
            Path("out/p.jsonl").mkdir()
        else:
            Path("out").rmdir()
        child.send_signal(signal.SIGINT)
        errors = errors_of(child, 2)
    assert load_puzzles(re.search(r"the draft ([^\s,]+)", errors)[1])


@pytest.mark.slow
@pytest.mark.parametrize("how", ["ctrl-c", "early ctrl-c", "kill -9"])
def test_workers_end_with_their_parent_in_the_middle_of_a_long_search(how):
    rows = "".join(
        f'"red=safe{n},55,home,home yellow=10,20,30,35 blue=5,40,50",7\n' for n in (1, 2, 3)
    )
    Path("in.csv").write_text("state,card\n" + rows, encoding="ascii")
    args = ["puzzles", "--kind", "best", "--horizon", "5", "--from", "in.csv", "--workers", "2"]
    with started(*args) as child:
        workers = until(lambda: len(found := workers_of(child)) == 2 and found)
        time.sleep(0 if how == "early ctrl-c" else 3)
        if how == "kill -9":
            child.kill()
        else:
            for _ in range(4):
                os.killpg(child.pid, signal.SIGINT)
                time.sleep(0.005)
            child.wait(10)
            errors_of(child, 130)
        until(lambda: not any(map(is_running, workers)), seconds=10)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "matrix"])
def test_a_closed_pipe_costs_no_report(command):
    Path("engines").write_text(f"ours: {' '.join(COMMAND)} engine", encoding="utf-8")
    args = (
        ["--junit", "a", "--html", "b", *ENGINE]
        if command == "check"
        else ["engines", "--csv", "a", "--html", "b", "--cases", "20"]
    )
    reader, writer = os.pipe()
    os.close(reader)
    with started(command, *args, stdout=writer) as child:
        os.close(writer)
        errors_of(child, 141)
    assert Path("a").stat().st_size
    assert Path("b").stat().st_size


def test_a_bad_report_path_is_refused_before_the_engine_starts():
    engine = [sys.executable, "-c", "open('started', 'w')"]
    assert "no/b: No such" in error_of("check", "--junit", "a", "--html", "no/b", "--", *engine)
    assert list(Path().iterdir()) == []


def test_a_report_that_fails_stops_neither_the_other_nor_the_printing():
    done = run("check", "--html", "/dev/full", "--junit", "a.xml", "--json", *ENGINE, status=2)
    assert json.loads(done.stdout)["verdict"]
    assert "No space left" in done.stderr
    assert "<testsuite" in Path("a.xml").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_report_to_standard_output_is_added_to_its_log():
    Path("log").write_text("earlier\n", encoding="ascii")
    with Path("log").open("a") as log:
        subprocess.run(
            [*COMMAND, "check", "--junit", "/dev/stdout", "--json", *ENGINE], stdout=log, check=True
        )
    assert re.fullmatch(
        r'earlier\n.*<testsuite.*"verdict".*', Path("log").read_text("utf-8"), re.DOTALL
    )


@contextmanager
def cluster(hide_the_package=False):
    """A scheduler and a worker, as processes on this machine. Gives the address and the former."""
    hiding = "sys.modules['sorry_rules'] = None; " if hide_the_package else ""
    start = f"import sys; {hiding}from distributed.cli.dask_%s import main; main()"
    common = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        "s.json",
    ]
    quiet = {"stderr": subprocess.DEVNULL}
    scheduler = subprocess.Popen(
        [sys.executable, "-c", start % "scheduler", *common, "--port", "0"], **quiet
    )
    worker = subprocess.Popen(
        [sys.executable, "-c", start % "worker", *common, "--no-nanny", "--nthreads", "1"], **quiet
    )
    try:
        until(lambda: Path("s.json").exists() and Path("s.json").read_text().endswith("}"))
        yield json.loads(Path("s.json").read_text())["address"], scheduler
    finally:
        for process in (worker, scheduler):
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_that_dies_costs_no_puzzle():
    with (
        cluster() as (address, scheduler),
        started(*MANY, "--scheduler", address, "-o", "p.jsonl") as child,
    ):
        read_until(child.stderr.fileno(), rb"[1-9]\d*/100000")
        scheduler.kill()
        assert "the work on the Dask cluster failed" in errors_of(child, 2)
    assert load_puzzles("p.jsonl")


@pytest.mark.slow
def test_a_cluster_that_lacks_the_package_is_told_in_one_line():
    with cluster(hide_the_package=True) as (address, _):
        error = error_of(*MANY, "--scheduler", address, in_child=True)
    assert "sorry-rules is not installed on the Dask cluster" in error
