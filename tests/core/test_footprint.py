"""What the library costs a program that imports it. Times are left to the benchmarks."""

import sys
from pathlib import Path

from mypy import api as mypy

from tests.commands import ROOT, python


def measured(call):
    """A benchmark's figure, from a new process: other tests' caches and threads would alter it."""
    return float(python(f"from tests.benchmarks import core; print(core.{call})", cwd=ROOT))


def test_importing_the_library_loads_no_other_package_but_attrs():
    code = """
import sys, attrs
before = set(sys.modules)
from sorry_rules import *
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert python(code) == "sorry_rules\n"


def test_a_state_takes_at_most_400_bytes():
    assert 50 < measured("bytes_a_state()") <= 400


def test_memory_stays_flat_over_many_moves():
    assert measured("blocks_gained(200_000)") < 500


def test_calls_with_text_and_plain_numbers_pass_a_strict_type_check(tmp_path):
    program = str(Path(__file__).with_name("typed_calls.py"))
    flags = ["--strict", "--config-file=", f"--cache-dir={tmp_path}"]
    report, _, status = mypy.run([*flags, f"--python-executable={sys.executable}", program])
    assert status == 0, report
