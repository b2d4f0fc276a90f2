"""`adapter` writes a starter, says what to type next, and never overwrites a file."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from sorry_rules.conformance.adapter.starter import STARTERS
from tests.commands import ROOT, error_of, run, words_in


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files_here():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("lang", STARTERS)
def test_the_output_the_readme_and_the_manual_give_the_same_commands(lang):
    printed = run("adapter", "--lang", lang, "class/ann").stdout
    readme = Path("class/ann/README.md").read_text(encoding="utf-8")
    manual = (ROOT / "docs/starters.md").read_text(encoding="utf-8")
    starter = STARTERS[lang]
    for command in starter.commands():
        assert f"    {command}\n" in printed
        assert f"    {command}\n" in readme
    assert starter.build in manual
    assert Path("class/ann", starter.file).is_file()
    assert not any(name.endswith(".in") for name in files_here())


def test_the_readmes_board_is_the_manuals():
    rules = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    (table,) = (part for part in rules.split("\n\n") if part.startswith("| colour |"))
    assert table in STARTERS["java"].files()["README.md"]


@pytest.mark.parametrize(("folder", "typed"), [("ann's work",) * 2, ("R&D",) * 2, ("-x", "./-x")])
def test_the_folder_is_quoted_for_the_shell(folder, typed):
    printed = run("adapter", "--lang", "js", "--", folder).stdout
    assert words_in(printed.splitlines()[2]) == ["cd", typed]


def test_a_folder_may_already_hold_other_files():
    Path("notes.txt").write_text("mine", encoding="ascii")
    run("adapter", "--lang", "python", ".")
    assert files_here() == ["README.md", "adapter.py", "adapter_types.py", "engine.py", "notes.txt"]


@pytest.mark.parametrize(
    ("mine", "folder", "words"),
    [
        ("ann/src/main.rs", "ann", "already has src/main.rs, so nothing was written"),
        ("ann/src", "ann", "src' is not a folder"),
        ("ann", "ann", "'ann' is not a folder"),
        ("ann", "ann/work", "'ann' is not a folder"),
        ("ann", "", "name is empty"),
    ],
)
def test_nothing_is_written_if_a_file_is_in_the_way(mine, folder, words):
    Path(mine).parent.mkdir(parents=True, exist_ok=True)
    Path(mine).write_text("mine", encoding="ascii")
    assert words in error_of("adapter", "--lang", "rust", folder)
    assert files_here() == [mine]
    assert Path(mine).read_text(encoding="ascii") == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="makes a symbolic link")
def test_a_broken_link_is_in_the_way_too():
    Path("engine.py").symlink_to("elsewhere")
    assert "already has engine.py" in error_of("adapter", "--lang", "python", ".")
    assert files_here() == []


def test_a_failure_part_of_the_way_leaves_no_file(monkeypatch):
    files = {"README.md": "", "x" * 999: ""}
    monkeypatch.setattr(type(STARTERS["js"]), "files", lambda _: files)
    assert "xxx" in error_of("adapter", "--lang", "js", "ann")
    assert files_here() == []


@pytest.mark.parametrize("flags", [[], ["--lang", "cobol"]])
def test_a_missing_or_unknown_language_lists_the_known_ones(flags):
    line = error_of("adapter", *flags, "ann")
    assert all(lang in line for lang in STARTERS)


@pytest.mark.slow
def test_the_wheel_has_every_file_of_the_starters():
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "."]
    subprocess.run([*pip, ROOT], check=True)
    (wheel,) = Path().glob("*.whl")
    source = ROOT / "src"
    paths = (source / "sorry_rules/conformance/adapter/starters").rglob("*")
    names = {path.relative_to(source).as_posix() for path in paths if path.is_file()}
    assert len(names) > len(STARTERS)
    with zipfile.ZipFile(wheel) as archive:
        assert names <= set(archive.namelist())
