"""Turning a user's bytes into text: the right text or an error, and never garbled letters."""

import os
import subprocess

import pytest

from sorry_rules import NotationError
from sorry_rules.notation.files import MAX_LINE, decode, encoding_of
from tests.commands import COMMAND, error_of, json_lines, python

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
LATE = "state,card,name\n" + "# nothing but ASCII\n" * 20_000 + "red=5 blue=,3,Zo\xeb\n"


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "\nred=5 blue=\n", "name\nZo\xe9", "price\n5 \u20ac\n", "\u201cJos\xe9\u201d\n"]
)
def test_a_usual_encoding_gives_the_text(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    ["# coding: cp1252 \xe9", "GIF89a \u20ac", "a,b\0,Zo\xeb", "x" * (MAX_LINE - 1) + "\u20ac"],
    ids=["declaration", "signature", "null", "cut in a letter"],
)
def test_valid_utf8_is_read_as_utf8(text):
    assert decode(text.encode()) == text


def test_a_pipe_that_pauses_inside_a_letter_is_utf8_and_is_not_waited_for():
    reader, writer = os.pipe()
    with os.fdopen(reader, "rb") as file, os.fdopen(writer, "wb", 0) as sender:
        sender.write("name\nZo\xeb".encode()[:-1])
        assert encoding_of(file) == "utf-8-sig"


@pytest.mark.parametrize(
    "data",
    [
        b"Zo\xc3\xab\nZo\xeb\n",
        b"\xef\xbb\xbfname\nZo\xeb\n",
        b"\xef\xbb\xbfZo\xeb\n",
        b"Zo\x81\n",
        "red=5 blue=\n".encode("utf-16")[:-1],
    ],
)
def test_bytes_that_do_not_decode_are_an_error_that_says_what_to_do(data, tmp_path):
    with pytest.raises(NotationError, match=r"not in the encoding .*: save it as UTF-8"):
        decode(data)
    (tmp_path / "f").write_bytes(data)
    assert "with --encoding" in error_of("moves", "--file", tmp_path / "f")
    assert "with --encoding" in error_of("puzzles", "--kind", "moves", "--from", tmp_path / "f")


def test_a_late_windows_1252_letter_is_found_in_a_file_and_is_an_error_in_a_pipe(tmp_path):
    data = LATE.encode("cp1252")
    (tmp_path / "f").write_bytes(data)
    assert json_lines("moves", "--json", "--file", tmp_path / "f")[0]["name"] == "Zo\xeb"
    command = [*COMMAND, "moves", "--file", "-"]
    piped = subprocess.run(command, input=data, capture_output=True, check=False)
    assert (piped.returncode, b"with --encoding" in piped.stderr) == (2, True)


@pytest.mark.parametrize(("saved_as", "named"), [("shift-jis", "shift-jis"), ("utf-16", "cp1251")])
def test_a_named_encoding_is_used_unless_there_is_a_byte_order_mark(saved_as, named, tmp_path):
    (tmp_path / "f").write_text("state,card,title\nred=5 blue=,3,\u738b\u3001", saved_as)
    args = ["--kind", "moves", "--json", "--from", tmp_path / "f", "--encoding", named]
    assert json_lines("puzzles", *args)[0]["title"] == "\u738b\u3001"


def test_the_engine_outlives_a_request_that_does_not_decode(tmp_path):
    (tmp_path / "f").write_bytes(b'\x81\n{"op": "hello"}\n')
    with (tmp_path / "f").open("rb") as requests:
        refusal, hello = json_lines("engine", stdin=requests)
    assert "error" in refusal
    assert hello["rules"] == "family"


def test_utf8_is_read_without_chardet():
    code = """
import sys
sys.modules["chardet"] = None
from sorry_rules.notation.files import decode
print(ascii(decode(b"Zo\\xc3\\xab")))
"""
    assert python(code) == "'Zo\\xeb'\n"
