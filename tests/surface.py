"""The public surface as lines of text. `python -m tests.surface` prints them."""

import enum
import importlib
import inspect
import re
import typing

import attrs
import click

from sorry_rules.cli.app import app
from tests.schemas import SCHEMAS

MODULES = [
    "sorry_rules",
    *(f"sorry_rules.{name}" for name in ("bots", "conformance", "puzzles", "render", "sim")),
    *("sorry_rules.strategies", "sorry_rules.rl.pettingzoo", "sorry_rules.rl.openspiel"),
]


def _signature(function):
    """Without annotations, which each Python writes its own way."""
    parameters = inspect.signature(function).parameters.values()
    public = (p for p in parameters if p.name != "self" and not p.name.startswith("_"))
    bare = [p.replace(annotation=p.empty) for p in public]
    return str(inspect.Signature(bare))


def _is_ours(cls):
    return cls.__module__.startswith("sorry_rules")


def _class_lines(name, cls):
    bases = [
        b.__name__ for b in cls.__mro__[1:] if issubclass(b, ValueError) or b.__name__ == "Event"
    ]
    yield f"{name}: class {' '.join(bases)}".strip()
    if issubclass(cls, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in cls)
        return
    if typing.is_typeddict(cls):
        yield from (f"{name}[{key!r}]" for key in cls.__annotations__)
        return
    if "__init__" in vars(cls) and not getattr(cls, "_is_protocol", False):
        yield f"{name}{_signature(cls.__init__)}"
    members = {k: v for base in filter(_is_ours, cls.__mro__) for k, v in vars(base).items()}
    if attrs.has(cls):
        members |= attrs.fields_dict(cls)
    for member, value in sorted(members.items()):
        if not member.startswith("_"):
            is_method = inspect.isfunction(value) or isinstance(value, staticmethod)
            yield f"{name}.{member}{_signature(getattr(cls, member)) if is_method else ''}"


def module_lines(module_name):
    module = importlib.import_module(module_name)
    for export in sorted({*module.__all__, *vars(module).keys() & {"__version__"}}):
        name, value = f"{module_name}:{export}", getattr(module, export)
        if inspect.isclass(value) and value.__name__ != export and export.islower():
            yield f"{name} is {value.__name__}"
        elif inspect.isclass(value):
            yield from _class_lines(name, value)
        elif inspect.isfunction(value):
            yield f"{name}{_signature(value)}"
        elif isinstance(value, tuple):
            yield from (f"{name} has {item!r}" for item in value)
        elif export == "PHRASES":
            for key, phrase in value.items():
                yield " ".join([f"{name}[{key!r}]", *sorted(set(re.findall("{.*?}", phrase)))])
        else:
            yield name


def _parameter(parameter):
    words = [*parameter.opts]
    if isinstance(parameter, click.Argument):
        words = [parameter.name.upper() + ("..." if parameter.nargs < 0 else "")]
    elif not parameter.is_flag:
        words.append("|".join(getattr(parameter.type, "choices", ["VALUE"])))
        words += ["repeated"] * parameter.multiple
        if isinstance(parameter.default, str | int | float):
            words.append(f"= {parameter.default}")
    return " ".join(words + ["required"] * parameter.required)


def command_lines():
    context = click.Context(app)
    for name in app.list_commands(context):
        yield f"command:{name}"
        for parameter in app.get_command(context, name).params:
            yield f"command:{name} {_parameter(parameter)}"


def _fields_in(schema):
    """The name of every field, at any depth."""
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = list(schema.values())
    for each in schema if isinstance(schema, list) else ():
        yield from _fields_in(each)


def schema_lines():
    for name in sorted(SCHEMAS):
        yield f"schema:{name}"
        yield f"schema:{name} has {' '.join(sorted(set(_fields_in(SCHEMAS[name]))))}"


def lines_of(part):
    if part == "schema":
        return list(schema_lines())
    return list(command_lines() if part == "command" else module_lines(part))


PARTS = [*MODULES, "command", "schema"]

if __name__ == "__main__":
    print(*(line for part in PARTS for line in lines_of(part)), sep="\n")
