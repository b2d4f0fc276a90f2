"""Lets the library's values and JSON types be used as pydantic fields.

pydantic is imported only inside hooks that pydantic itself calls, so it need not be installed.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar, get_args

T = TypeVar("T", bound=type)

_HOOK = "__get_pydantic_core_schema__"


def json_type(typed_dict: T) -> T:
    """Adds a pydantic schema to a `typing.TypedDict`, as pydantic requires before Python 3.12."""

    def schema(source: object, handler: Any) -> Any:
        from pydantic_core import core_schema

        fields = {}
        for name, hint in typed_dict.__annotations__.items():
            is_required = name in typed_dict.__required_keys__  # type: ignore[attr-defined]
            held = hint if is_required else get_args(hint)[0]
            is_recursive = get_args(held) == (typed_dict.__name__,)  # a list of the same type
            inner = handler.generate_schema(list[dict[str, Any]] if is_recursive else held)
            fields[name] = core_schema.typed_dict_field(inner, required=is_required)
        return core_schema.typed_dict_schema(fields)

    setattr(typed_dict, _HOOK, staticmethod(schema))
    return typed_dict


def make_field(
    value_type: type,
    read: Callable[[Any], object],
    write: Callable[[Any], object],
    read_as: Any,
    written_as: Any,
) -> None:
    """Makes `value_type` usable as a pydantic field.

    The field accepts an instance of the type, or any input that `read` can convert to one. `write`
    converts an instance to JSON. `read_as` and `written_as` are the input and output types for JSON
    Schema.
    """

    def validate(value: object) -> object:
        try:
            return value if isinstance(value, value_type) else read(value)
        except TypeError as error:  # pydantic reports only a ValueError as bad input
            raise ValueError(str(error)) from None

    def serialize(value: object, info: Any) -> object:
        from pydantic_core import PydanticSerializationUnexpectedValue

        if not isinstance(value, value_type):  # this makes a union try its next member
            raise PydanticSerializationUnexpectedValue(f"expected {value_type.__name__}")
        return write(value) if info.mode_is_json() else value

    def schema(source: object, handler: Any) -> Any:
        from pydantic import PlainSerializer, PlainValidator, TypeAdapter, WithJsonSchema

        # `written_as` only describes the output, which outside JSON mode is the instance itself.
        output = Annotated[Any, WithJsonSchema(TypeAdapter(written_as).json_schema())]
        validator = PlainValidator(validate, json_schema_input_type=read_as)
        serializer = PlainSerializer(serialize, return_type=output)
        return handler.generate_schema(Annotated[Any, validator, serializer])

    setattr(value_type, _HOOK, staticmethod(schema))
