"""Writing a file: what is refused, and what is kept."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sorry_rules.notation.saving import DraftKeptError, check_writable, replacing
from tests.commands import COMMAND, error_of

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
POSITION = "red=13 yellow=18"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old").write_text("old", encoding="ascii")


def write(path, text="new"):
    with replacing(path) as file:
        file.write(text)


def files():
    return {
        path.name: path.read_text(encoding="ascii") for path in Path().iterdir() if path.is_file()
    }


def test_a_failure_on_the_way_leaves_the_old_file_and_no_draft():
    with pytest.raises(KeyboardInterrupt), replacing("old") as file:
        file.write("half")
        raise KeyboardInterrupt
    check_writable("old")
    check_writable("other")
    assert files() == {"old": "old"}


def test_a_read_only_file_is_refused():
    Path("old").chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write("old")
    assert error_of("moves", POSITION, "-o", "old") == "error: old: The file is read-only"
    assert files() == {"old": "old"}


@pytest.mark.parametrize(
    "command", [["moves", POSITION, "-o"], ["play", "--save"], ["check", "--log", "old", "--html"]]
)
@pytest.mark.parametrize("name", ["newdir/", "newdir/.", "."])
def test_a_folders_name_is_refused(command, name):
    assert "a folder's name" in error_of(*command, name)
    assert os.listdir() == ["old"]  # noqa: PTH208


@posix_only
def test_the_mode_the_owner_and_the_links_stay():
    Path("old").chmod(0o640)
    owner = (1234, 1234) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown("old", *owner)
    Path("symbolic").symlink_to("old")
    write("symbolic")
    found = Path("old").stat()
    assert (found.st_mode & 0o777, found.st_uid, found.st_gid) == (0o640, *owner)
    assert Path("symbolic").is_symlink()
    Path("hard").hardlink_to("old")
    write("hard", "newer")
    assert files() == dict.fromkeys(["old", "hard", "symbolic"], "newer")


@posix_only
def test_a_file_whose_owner_cannot_be_given_back_is_written_in_place(monkeypatch):
    def refuse(*args):
        raise PermissionError

    monkeypatch.setattr(os, "chown", refuse)
    inode = Path("old").stat().st_ino
    write("old")
    assert (files(), Path("old").stat().st_ino) == ({"old": "new"}, inode)


def test_a_target_that_cannot_be_replaced_leaves_a_draft_and_says_where():
    with pytest.raises(DraftKeptError) as caught, replacing("new") as file:
        file.write("work")
        Path("new/inside").mkdir(parents=True)
    assert (
        Path(caught.value.strerror.partition("the draft ")[2]).read_text(encoding="ascii") == "work"
    )


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_standard_output_by_any_name_is_added_to(name):
    Path("link").symlink_to("/dev/stdout")
    with Path("old").open("a", encoding="ascii") as log:
        subprocess.run([*COMMAND, "moves", POSITION, "3", "-o", name], stdout=log, check=True)
    logged = Path("old").read_text(encoding="ascii")
    assert logged.startswith("old")
    assert "3:13-16" in logged
