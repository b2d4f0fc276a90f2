"""The package's JSON Schemas."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator

SCHEMAS = {
    path.name.removesuffix(".schema.json"): json.loads(path.read_text(encoding="utf-8"))
    for path in (files("sorry_rules") / "schemas").iterdir()
}
_WITH_USERS_FIELDS = ("log", "moves", "reply")


@cache
def validator(name):
    return Draft202012Validator(SCHEMAS[name])


def _closed(schema):
    """The schemas leave room for later fields and kinds. What we write today must need none."""
    if isinstance(schema, list):
        return [_closed(each) for each in schema if "later release" not in str(each)[:60]]
    if not isinstance(schema, dict):
        return schema
    closed = {"additionalProperties": False} if "properties" in schema else {}
    return closed | {key: _closed(value) for key, value in schema.items()}


@cache
def _closed_validator(name):
    return Draft202012Validator(_closed(SCHEMAS[name]))


def valid(name, data):
    """`data` as it comes back from JSON text, once it has passed its schema."""
    data = json.loads(json.dumps(data, allow_nan=False))
    validator(name).validate(data)
    if name not in _WITH_USERS_FIELDS:
        _closed_validator(name).validate(data)
    return data
