"""How an option is declared. The declarations themselves are the fields of `Rules`.

A declaration is all that the library knows about an option, apart from the branch in the tables
that puts it into effect. Parsing, the manual, refusals and the validator all read it.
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
    """What it means to give an option a value other than the one that it has in `classic`."""

    text: str  # in full, for a player. For a number, {N} stands for the value.
    ruling: str = ""  # the part that the printed rules leave open, and that we have decided
    refusal: str = ""  # for a player whose move it forbids, if the summary will not do
    # The rule that an engine breaks if it plays this without saying so. None if no move shows it.
    overrules: str | None
    also_changes: tuple[str, ...] = ()  # other rules to which it makes an exception
    repeals: tuple[str, ...] = ()  # the rules that then no longer apply at all
    has_effect: "Callable[[Rules], bool]" = lambda _: True

    @property
    def first_sentence(self) -> str:
        return self.text.partition(". ")[0].removesuffix(".").replace("`", "") + "."


@attrs.frozen(kw_only=True)
class Option:
    """An option: its name in the notation, its field of `Rules`, and its values."""

    name: str
    field: str
    summary: str
    values: tuple[OptionValue, ...]
    settings: Mapping[OptionValue, Setting]  # for each value but that of `classic`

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
        """What a value other than that of `classic` means, in full."""
        return self._in_words(value, str(value))

    def meanings(self) -> dict[str, str]:
        """Each way to write the option, with what it means. Several numbers are written as N."""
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
    """Declare an option that is on or off. The other arguments are those of `Setting`."""
    return _field(default, (False, True), summary, {True: Setting(**setting)})


def number(
    *, default: int, values: tuple[int, ...], summary: str, name: str = "", **setting: Any
) -> Any:
    """Declare an option that takes a number. `name` is its text, if that is not the field's."""
    settings = {value: Setting(**setting) for value in values if value != default}
    return _field(default, values, summary, settings, name)


def choice(*, default: str, summary: str, **settings: Setting) -> Any:
    """Declare an option that takes a word: `default`, or the name of one of the `settings`."""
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
    """The options that a class declares, in order and by name."""
    options = {}
    for field in attrs.fields(declaring):
        name = field.metadata["name"] or field.name.replace("_", "-")
        options[name] = Option(**dict(field.metadata, name=name, field=field.name))
    return options
