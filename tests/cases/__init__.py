"""The rules as data. The README beside this file says what each file holds."""

import json
from pathlib import Path


def load(name):
    text = (Path(__file__).parent / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]
