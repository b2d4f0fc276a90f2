"""Rule sets: the presets, the options and their text."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import attrs

from sorry_rules.core.arguments import read_text
from sorry_rules.core.cards import CARDS, Card, CardCounts
from sorry_rules.core.errors import InvalidStateError, NotationError, wrong_type
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.value import Value

Slides: TypeAlias = Literal["others", "all", "none"]
OptionValue: TypeAlias = bool | int | str


def _option(default: OptionValue, values: tuple[OptionValue, ...], name: str = "") -> Any:
    """A field of `Rules` that takes one of `values`. `name` is its text, if not the field's."""

    def check(_: object, field: "attrs.Attribute[OptionValue]", value: OptionValue) -> None:
        if type(value) is not type(default):
            raise wrong_type(field.name, f"of type {type(default).__name__}", value)
        if value not in values:
            choices = join_words(values, "or")
            raise InvalidStateError(f"{name or field.name} takes {choices}, not {quote(value)}")

    return attrs.field(default=default, validator=check, metadata={"values": values, "name": name})


def _switch(default: bool = False) -> Any:
    return _option(default, (False, True))


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False)
class Rules(Value):
    """A rule set, with a field for each option. `Rules()` is `family`.

    >>> print(Rules(teams=True))
    family+teams
    >>> parse_rules("modern").pawns
    3
    """

    teams: bool = _switch()
    keep_sorry: bool = _switch(True)
    partner_switch: bool = _switch(True)
    both_slide: bool = _switch()
    overshoot: bool = _switch()
    any_start: bool = _switch()
    no_redraw: bool = _switch()
    sorry_four: bool = _switch()
    quick_start: bool = _switch()
    pawns: int = _option(4, (1, 2, 3, 4))
    slides: Slides = _option("others", ("others", "all", "none"))  # noqa: RUF009
    hand: int = _option(0, (0, 2, 3, 4, 5, 6, 7, 8))
    deck_size: int = _option(45, (45, 44), name="deck")

    @property
    def deck(self) -> CardCounts:
        """How many of each card a full deck holds."""
        return _DECKS[self.deck_size]

    @property
    def can_keep(self) -> bool:
        """Whether Sorry! cards can be saved: `keep-sorry` has no effect with `hand`."""
        return self.keep_sorry and not self.hand

    def __str__(self) -> str:
        return _write(self)

    def __repr__(self) -> str:
        changed = (f"{o.field}={o.of(self)!r}" for o in OPTIONS.values() if o.differs(self, FAMILY))
        return f"Rules({', '.join(changed)})"


RulesLike: TypeAlias = Rules | str


@attrs.frozen
class Option:
    """An option as the notation has it: its name, its field of `Rules` and its values."""

    name: str
    field: str
    values: tuple[OptionValue, ...]

    @property
    def is_switch(self) -> bool:
        return self.values[0] is False

    def of(self, rules: Rules) -> OptionValue:
        value: OptionValue = getattr(rules, self.field)
        return value

    def differs(self, one: Rules, other: Rules) -> bool:
        return self.of(one) != self.of(other)

    def text(self, value: OptionValue) -> str:
        return self.name if self.is_switch else f"{self.name}:{value}"


def _options() -> dict[str, Option]:
    options = (
        Option(f.metadata["name"] or f.name.replace("_", "-"), f.name, f.metadata["values"])
        for f in attrs.fields(Rules)
    )
    return {option.name: option for option in options}


def with_options(rules: Rules, values: Mapping[str, Any]) -> Rules:
    """`rules` with new values for some of its fields."""
    return attrs.evolve(rules, **values)


OPTIONS = _options()  # in canonical order
FAMILY = Rules()
CLASSIC = Rules(keep_sorry=False, partner_switch=False)
MODERN = attrs.evolve(CLASSIC, any_start=True, no_redraw=True, sorry_four=True, pawns=3)

# Canonical text is written from these three, for good. A later preset is for reading only.
PRESETS = {"classic": CLASSIC, "family": FAMILY, "modern": MODERN}

_DECKS = {
    size: CardCounts(dict.fromkeys(CARDS, 4) | {Card.ONE: ones})
    for size, ones in ((45, 5), (44, 4))
}


@lru_cache(maxsize=256)
def _write(rules: Rules) -> str:
    texts = []
    for name, preset in PRESETS.items():
        changed = [option for option in OPTIONS.values() if option.differs(rules, preset)]
        if not any(option.of(rules) is False for option in changed):  # none can be switched off
            texts.append([name, *(option.text(option.of(rules)) for option in changed)])
    shortest = min(texts, key=len)
    return "+".join(shortest)


def _read_option(text: str) -> tuple[Option, OptionValue]:
    name, colon, value = (part.strip() for part in text.partition(":"))
    if name not in OPTIONS:
        raise NotationError(f"no option {quote(name)}: the options are {join_words(OPTIONS)}")
    option = OPTIONS[name]
    if option.is_switch:
        if colon:
            raise NotationError(f"{name} takes no value, so write it alone, not {quote(text)}")
        return option, True
    if value in option.values:
        return option, value
    if isinstance(option.values[0], int) and value.isascii() and value.isdigit() and len(value) < 9:
        return option, int(value)
    choices = join_words(map(option.text, option.values), "or")
    raise NotationError(f"cannot read the option {quote(text)}: write {choices}")


def read_rules(value: object, parameter: str = "rules") -> Rules:
    """The rule set that `value` is or names."""
    if isinstance(value, Rules):
        return value
    if not isinstance(value, str):
        raise wrong_type(parameter, "a rule set or its text", value)
    preset, *options = (part.strip() for part in read_text(value, parameter).split("+"))
    if preset not in PRESETS:
        raise NotationError(
            f"no preset {quote(preset)}: a rule set begins with {join_words(PRESETS, 'or')}"
        )
    chosen: dict[str, OptionValue] = {}
    for option, setting in map(_read_option, options):
        earlier = chosen.setdefault(option.field, setting)
        if earlier != setting:
            both = f"{option.text(earlier)} and {option.text(setting)}"
            raise NotationError(f"the option {option.name} has two values, {both}")
    return with_options(PRESETS[preset], chosen) if chosen else PRESETS[preset]


def parse_rules(text: RulesLike) -> Rules:
    """Read a rule set: a preset and any options, joined by `+`.

    >>> print(parse_rules("classic + partner-switch + keep-sorry + hand:5"))
    family+hand:5
    """
    return read_rules(text, "text")
