"""The tools for declaring rule options. The declarations themselves are the fields of `Rules`.

A declaration holds everything that the library knows about an option, except for the code in
`tables` that implements it. The parser, the manual, the messages for illegal moves and the
validator all read the declarations.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from sorry_rules.core.errors import InvalidStateError, wrong_type
from sorry_rules.core.messages import join_words, quote

if TYPE_CHECKING:
    from sorry_rules.core.rules import Rules

OptionValue: TypeAlias = bool | int | str


@attrs.frozen(kw_only=True)
class Setting:
    """Describes one value of an option, other than the value that it has in `classic`."""

    text: str  # the full description for players, in which {N} is replaced by a numeric value
    ruling: str = ""  # what this library decides where the printed rules are silent
    refusal: str = ""  # the message for a move that it forbids, if the summary does not fit
    # The id of the rule that an engine breaks if it plays this setting without declaring it. None
    # if no move can reveal the setting.
    overrules: str | None
    also_changes: tuple[str, ...] = ()  # other rules that it makes an exception to
    repeals: tuple[str, ...] = ()  # rules that no longer apply at all with this setting
    # Whether the setting makes any difference, given the other options of a rule set.
    has_effect: "Callable[[Rules], bool]" = lambda _: True

    @property
    def first_sentence(self) -> str:
        return self.text.partition(". ")[0].removesuffix(".").replace("`", "") + "."


@attrs.frozen(kw_only=True)
class Option:
    """A rule option: its name in the notation, its field in `Rules`, and its allowed values."""

    name: str
    field: str
    summary: str
    values: tuple[OptionValue, ...]
    settings: Mapping[OptionValue, Setting]  # for every value except the one in `classic`

    @property
    def is_switch(self) -> bool:
        return self.values[0] is False

    def of(self, rules: "Rules") -> OptionValue:
        value: OptionValue = getattr(rules, self.field)
        return value

    def differs(self, one: "Rules", other: "Rules") -> bool:
        return self.of(one) != self.of(other)

    def text(self, value: OptionValue) -> str:
        return self.name if self.is_switch else f"{self.name}:{value}"

    def meaning(self, value: OptionValue) -> str:
        """Returns the full description of a value, which must not be the one in `classic`."""
        return self._in_words(value, str(value))

    def meanings(self) -> dict[str, str]:
        """Maps each way of writing the option to its description.

        A range of numbers gets a single entry, such as `hand:N`.
        """
        numbers = [value for value in self.settings if type(value) is int]
        if len(numbers) < 2:
            return {self.text(value): self.meaning(value) for value in self.settings}
        (default,) = set(self.values) - set(numbers)
        limits = (
            f"N can be {numbers[0]} to {numbers[-1]}. The usual game is `{self.text(default)}`."
        )
        return {self.text("N"): f"{self._in_words(numbers[0], 'N')} {limits}"}

    def _in_words(self, value: OptionValue, number: str) -> str:
        setting = self.settings[value]
        ruling = f" Ruling: {setting.ruling}" if setting.ruling else ""
        return setting.text.format(N=number) + ruling


def switch(*, summary: str, default: bool = False, **setting: Any) -> Any:
    """Declares an on/off option. The other arguments are passed to `Setting`."""
    return _field(default, (False, True), summary, {True: Setting(**setting)})


def number(
    *, default: int, values: tuple[int, ...], summary: str, name: str = "", **setting: Any
) -> Any:
    """Declares a numeric option. `name` is its name in the notation, if not the field's name."""
    settings = {value: Setting(**setting) for value in values if value != default}
    return _field(default, values, summary, settings, name)


def choice(*, default: str, summary: str, **settings: Setting) -> Any:
    """Declares an option whose value is a word: `default`, or a key of `settings`."""
    return _field(default, (default, *settings), summary, settings)


def _field(
    default: OptionValue,
    values: tuple[OptionValue, ...],
    summary: str,
    settings: Mapping[Any, Setting],
    name: str = "",
) -> Any:
    def check(_: object, field: "attrs.Attribute[OptionValue]", value: OptionValue) -> None:
        if type(value) is not type(default):
            raise wrong_type(field.name, f"of type {type(default).__name__}", value)
        if value not in values:
            choices = join_words(values, "or")
            raise InvalidStateError(f"{name or field.name} takes {choices}, not {quote(value)}")

    declared = {"name": name, "summary": summary, "values": values, "settings": settings}
    return attrs.field(default=default, validator=check, metadata=declared)


def options_of(declaring: "type[Rules]") -> dict[str, Option]:
    """Returns the options that a class declares, by name and in order of declaration."""
    options = {}
    for field in attrs.fields(declaring):
        name = field.metadata["name"] or field.name.replace("_", "-")
        options[name] = Option(**dict(field.metadata, name=name, field=field.name))
    return options
