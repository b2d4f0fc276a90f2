import pytest

from sorry_rules import NotationError
from sorry_rules.notation.jsonl import json_objects


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_lines_are_counted_first_and_then_read_from_the_top(tmp_path, encoding):
    path = tmp_path / "two.jsonl"
    path.write_text('{"a": "é"}\r\n\n# no object\n{"a": 2}', encoding=encoding, newline="")
    assert list(json_objects(path, 2)) == [("line 1", {"a": "é"}), ("line 4", {"a": 2})]
    with pytest.raises(NotationError, match="the limit is 1 lines"):
        next(json_objects(path, 1))
