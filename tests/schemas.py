"""The package's JSON Schemas."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator

SCHEMAS = {
    path.name.removesuffix(".schema.json"): json.loads(path.read_text(encoding="utf-8"))
    for path in (files("sorry_rules") / "schemas").iterdir()
}


@cache
def validator(name):
    return Draft202012Validator(SCHEMAS[name])


def valid(name, data):
    """`data` as it comes back from JSON text, once it has passed its schema."""
    data = json.loads(json.dumps(data))
    validator(name).validate(data)
    return data
