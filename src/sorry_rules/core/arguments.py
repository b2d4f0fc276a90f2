"""Validates and converts callers' arguments: single words, whole numbers and lists of them."""

import contextlib
import operator
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import SupportsIndex, TypeVar, cast

from sorry_rules.core.errors import NotationError, SorryError, wrong_type
from sorry_rules.core.messages import join_words, quote

MAX_TEXT = 64 * 1024

T = TypeVar("T")
Name = TypeVar("Name", bound=str)


class Word(StrEnum):
    """A string enum whose values are their own notation, and whose `repr` is valid Python."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


def read_text(text: object, parameter: str) -> str:
    """Returns `text` in lower case, with single spaces between its words.

    Raises `TypeError` if it is not a string, and `NotationError` if it is too long.
    """
    if not isinstance(text, str):
        raise wrong_type(parameter, "a string", text)
    if len(text) > MAX_TEXT:
        raise NotationError(f"the text {quote(text)} is too long: the limit is 64 KB")
    return " ".join(text.lower().split())


def read_number(value: object, parameter: str, expected: str = "a whole number") -> int:
    """Returns `value` as an int. Accepts NumPy integers, but not bools."""
    if type(value) is int:
        return value
    if not isinstance(value, bool):
        with contextlib.suppress(TypeError):
            return operator.index(cast("SupportsIndex", value))
    raise wrong_type(parameter, expected, value)


def read_between(value: object, parameter: str, least: int, most: int) -> int:
    """Returns `value` as an int, checking that it is from `least` to `most` inclusive."""
    number = read_number(value, parameter)
    if not least <= number <= most:
        raise SorryError(f"{parameter} must be {least} to {most:,}, not {quote(number)}")
    return number


def read_word(value: object, parameter: str, noun: str, words: Mapping[str, T], choices: str) -> T:
    """Looks up a word or a number in `words`. `noun` and `choices` are for the error message."""
    if isinstance(value, str):
        if value in words:
            return words[value]
        word, shown = read_text(value, parameter), quote(value)
    else:
        word = shown = quote(read_number(value, parameter, f"a {noun} or its text"))
    if word not in words:
        raise NotationError(f"no {noun} {shown}: the {noun}s are {choices}")
    return words[word]


def read_name(value: object, parameter: str, noun: str, names: Sequence[Name]) -> Name:
    """Returns the item of `names` that matches `value`, ignoring case."""
    if not isinstance(value, str):
        raise wrong_type(parameter, f"the name of a {noun}", value)
    return read_word(value, parameter, noun, {name: name for name in names}, join_words(names))


def read_list(values: Iterable[T], parameter: str, of: str) -> Iterable[T]:
    """Returns `values` after checking that it is an iterable of items.

    Strings, bytes and mappings are rejected: a string would otherwise be read letter by letter.
    """
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise wrong_type(parameter, f"a list of {of}", values)
    return values
