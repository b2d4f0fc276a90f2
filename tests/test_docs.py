"""Every example in the README and the manual runs, and prints what the page says."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sorry_rules import Card, parse_state, render
from sorry_rules.core.rulebook import POWERS, RULES, card_words, meanings, text_of
from sorry_rules.core.rules import CLASSIC, OPTIONS
from tests.commands import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def all_blocks(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(\S+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [block for name, block in all_blocks(page) if name == language]


def pages_with(language, slow=()):
    pages = [
        pytest.param(page, marks=[pytest.mark.slow] if page.name in slow else [])
        for page in PAGES
        if blocks(page, language)
    ]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


# One of these pages compiles the simulator, and the other runs the whole validator.
@pages_with("pycon", slow=["analysis.md", "validating.md"])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    result = doctest.DocTestRunner(optionflags=flags).run(examples)
    assert result.attempted
    assert not result.failed


def run_session(block, folder):
    """Run each `$ command`, and compare its output with the text under it."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
    if (folder / "src").exists():
        env["PYTHONPATH"] = str(folder / "src")
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = subprocess.run(
            command, shell=True, cwd=folder, env=env, capture_output=True, check=False
        )
        printed = (done.stdout + done.stderr).decode()
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, printed, flags), f"{command}\n{printed}"


def write_file(block, folder):
    """The block's first line is `# NAME`."""
    name = block.splitlines()[0].removeprefix("# ")
    (folder / name).write_text(block, encoding="utf-8")


def apply_diff(block, folder):
    """The block's first line is `--- NAME`. A change to the source is made in a copy of it."""
    heading, *lines = block.splitlines(keepends=True)
    name = heading.removeprefix("--- ").strip()
    if name.startswith("src/") and not (folder / "src").exists():
        shutil.copytree(ROOT / "src", folder / "src")
    before = "".join(line[1:] for line in lines if line[0] in " -")
    after = "".join(line[1:] for line in lines if line[0] in " +")
    text = (folder / name).read_text(encoding="utf-8")
    assert text.count(before) == 1, block
    (folder / name).write_text(text.replace(before, after), encoding="utf-8")


# What a reader does with a block of each language.
STEPS = {"console": run_session, "python": write_file, "text": write_file, "diff": apply_diff}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pages_with("console")
def test_the_commands_print_what_the_page_shows(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for language, block in all_blocks(page):
        if language in STEPS:
            STEPS[language](block, tmp_path)


def test_the_readmes_picture_is_what_the_library_draws_for_its_example():
    state = parse_state("red=13,safe3 yellow=18 rules=classic")
    picture = render.svg(state, move="3:13-16", numbers=True, size=320)
    assert (ROOT / "docs/board.svg").read_text(encoding="utf-8") == picture + "\n"


@pytest.mark.parametrize("rule", RULES)
def test_the_rules_page_has_every_rule_in_the_rulebooks_words(rule):
    row = f"| `{rule}` | {text_of(rule, CLASSIC)} |"
    assert row in (ROOT / "docs" / "rules.md").read_text(encoding="utf-8"), row


@pytest.mark.parametrize("card", Card)
def test_the_rules_page_says_what_each_card_does(card):
    row = f"| {card.replace('sorry', 'Sorry!')} | {card_words(card, CLASSIC)} |"
    assert row in (ROOT / "docs" / "rules.md").read_text(encoding="utf-8"), row


@pytest.mark.parametrize(("power", "words"), POWERS.items())
def test_the_rules_page_has_every_power(power, words):
    row = f"| `{power.replace(' to ', '` to `')}` | {words} |"
    assert row in (ROOT / "docs" / "rules.md").read_text(encoding="utf-8"), row


def test_the_table_of_options_is_what_the_rulebook_says():
    rows = [
        f"| `{text}` | {words.replace('Ruling:', '**Ruling:**')} |"
        for option in OPTIONS.values()
        for text, words in meanings(option).items()
    ]
    table = "\n".join(["| option | effect |", "| --- | --- |", *rows, "", ""])
    assert table in (ROOT / "docs" / "rules.md").read_text(encoding="utf-8"), table
