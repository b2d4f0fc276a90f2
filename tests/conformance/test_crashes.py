"""A crash is reported with the error's own message, from real programs in five languages."""

import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from sorry_rules.conformance import check_command
from sorry_rules.conformance.adapter.crashes import last_words


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def problem_of(*command):
    problem = check_command(command, timeout=60).problem
    assert problem.isprintable()
    assert len(problem) < 550
    return problem


def python_problem(code):
    Path("engine.py").write_text(code, encoding="utf-8")
    return problem_of(sys.executable, "engine.py")


def build(name, code, *compiler):
    Path(name).write_text(code, encoding="utf-8")
    subprocess.run([*compiler, name], check=True)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f(): {}['red']\nf()", """KeyError: 'red' [File "engine.py", line 1, in f]"""),
        ("class Stuck(Exception): pass\nraise Stuck('no pawn')", "It said: Stuck: no pawn ["),
        ("raise ValueError('no pawn ' + 'x' * 9999)", "It said: ValueError: no pawn xxx"),
        ("raise ValueError('no pawn\\n' + 'row\\n' * 999)", "It said: ValueError: no pawn row"),
        ("def f(): f()\nf()", "It said: RecursionError: maximum recursion depth"),
        ("try: 1 / 0\nexcept Exception: [][0]", "It said: IndexError: list index"),
        ("def f(:", "It said: SyntaxError: "),
        ("raise ValueError('\\x1b[2J\\0')", "ValueError: \\x1b[2J\\x00"),
        ("raise SystemExit('no board file')", "exited with status 1. It said: no board file"),
    ],
)
def test_a_python_error_is_shown(code, words):
    assert words in python_problem(code)


def test_an_error_that_was_only_logged_does_not_hide_the_last_words():
    code = """
import sys, traceback
try: 1 / 0
except Exception: traceback.print_exc()
print("thinking\\n" * 50, file=sys.stderr)
sys.exit("out of cards")
"""
    assert python_problem(code).endswith("out of cards")


def test_a_flood_before_the_error_is_not_kept():
    code = "import os\nfor _ in range(999): os.write(2, b'x' * 99999 + b'\\n')\n1 / 0"
    tracemalloc.start()
    try:
        assert "It said: ZeroDivisionError" in python_problem(code)
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
def test_a_signal_is_named_unless_we_sent_it():
    assert "killed by SIGKILL" in python_problem("import os\nos.kill(os.getpid(), 9)")
    problem = python_problem("import os, time\nos.close(1)\ntime.sleep(60)")
    assert problem.endswith("it closed its input or output, and did not exit.")


def test_a_go_panic_is_shown_without_its_goroutines():
    stack = "main.move({0xc000012345, 0x4})\n\t/home/ann/engine.go:12 +0x1d\n" * 50
    output = f"thinking\npanic: no pawn\n\ngoroutine 1 [running]:\n{stack}exit status 2\n"
    assert last_words(output.encode()) == "panic: no pawn [engine.go:12 +0x1d]"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("function f() { null.red }\nf()", "It said: TypeError: Cannot read properties of null"),
        ("function f() { throw Error('no pawn') }\nf()", "Error: no pawn [at f (engine.js:1:"),
        ("function f() { f() }\nf()", "It said: RangeError: Maximum call stack size exceeded"),
        ("throw Error('no move', {cause: Error('no pawn')})", "no move [cause]: Error: no pawn"),
        ("require('./absent')", "It said: Error: Cannot find module './absent'"),
        ("throw 'no pawn'", "It said: no pawn"),
    ],
)
def test_a_node_error_is_shown(code, words):
    Path("engine.js").write_text(code, encoding="utf-8")
    assert words in problem_of("node", "engine.js")


@pytest.mark.slow
def test_a_java_error_is_shown_with_its_root_cause():
    code = """
public class Engine {
    static int down(int n) { return n == 0 ? Integer.parseInt("safe1") : down(n - 1) + 1; }
    public static void main(String[] args) {
        if (args.length > 0) down(-1);
        try { down(200); } catch (RuntimeException e) {
            throw new IllegalStateException("no move", new RuntimeException("between", e));
        }
    }
}"""
    build("Engine.java", code, "javac")
    problem = problem_of("java", "-cp", ".", "Engine")
    assert "IllegalStateException: no move Caused by: java.lang.NumberFormatException" in problem
    assert '"safe1"' in problem
    overflow = problem_of("java", "-cp", ".", "Engine", "forever")
    assert overflow.endswith("java.lang.StackOverflowError [at Engine.down(Engine.java:3)]")


@pytest.mark.slow
@pytest.mark.parametrize("backtrace", ["0", "1", "full"])
def test_a_rust_panic_is_shown(backtrace, monkeypatch):
    monkeypatch.setenv("RUST_BACKTRACE", backtrace)
    build("engine.rs", 'fn main() { panic!("no pawn on {}", 7); }', "rustc")
    problem = problem_of("./engine")
    assert "no pawn on 7" in problem
    assert "engine.rs:1" in problem
    assert "backtrace" not in problem.lower()


@pytest.mark.slow
def test_a_cpp_exception_and_a_segmentation_fault_are_shown():
    code = """
#include <csignal>
#include <stdexcept>
int main(int count, char**) {
    if (count > 1) std::raise(SIGSEGV);
    throw std::out_of_range("no pawn");
}"""
    build("engine.cpp", code, "g++", "-o", "engine")
    problem = problem_of("./engine")
    assert "killed by SIGABRT" in problem
    assert problem.endswith("'std::out_of_range' what(): no pawn")
    assert "killed by SIGSEGV (Segmentation fault" in problem_of("./engine", "fault")
