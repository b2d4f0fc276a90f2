"""`surface.txt` is what has been released. A line can be added or widened, but never taken away."""

from pathlib import Path

import pytest

from tests.surface import PARTS, lines_of

RELEASED = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "part",
    [pytest.param(part, marks=[pytest.mark.slow] if "openspiel" in part else []) for part in PARTS],
)
def test_the_names_signatures_and_flags_are_those_released(part):
    assert lines_of(part) == [line for line in RELEASED if line.startswith(f"{part}:")]


def test_no_released_part_is_gone():
    assert {line.partition(":")[0] for line in RELEASED} == set(PARTS)
