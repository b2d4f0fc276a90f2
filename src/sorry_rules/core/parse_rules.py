"""Parses the text of a rule set. This is the inverse of `str(rules)`."""

from sorry_rules.core.arguments import read_text
from sorry_rules.core.errors import NotationError, wrong_type
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.options import (
    Option,
    OptionValue,
)
from sorry_rules.core.rules import OPTIONS, PRESETS, Rules, RulesLike, with_options


def parse_rules(text: RulesLike) -> Rules:
    """Parses a rule set: a preset followed by any options, joined by `+`.

    The presets are `classic`, `family` and `modern`. A `Rules` object is returned unchanged. Raises
    `NotationError` for an unknown preset or option, or text that cannot be parsed, and
    `InvalidStateError` for a number that an option does not allow.

    >>> print(parse_rules("classic + partner-switch + keep-sorry + hand:5"))
    family+hand:5
    """
    return read_rules(text, "text")


def read_rules(value: object, parameter: str = "rules") -> Rules:
    """Converts a rule set, or its text, to `Rules`."""
    if isinstance(value, Rules):
        return value
    if not isinstance(value, str):
        raise wrong_type(parameter, "a rule set or its text", value)
    preset, *options = (part.strip() for part in read_text(value, parameter).split("+"))
    if preset not in PRESETS:
        choices = join_words(PRESETS, "or")
        if preset.partition(":")[0] in OPTIONS:
            choices += f", as in {quote(f'classic+{preset}')}"
        raise NotationError(f"no preset {quote(preset)}: a rule set begins with {choices}")
    chosen: dict[str, OptionValue] = {}
    for option, setting in map(_read_option, options):
        earlier = chosen.setdefault(option.field, setting)
        if earlier != setting:
            both = f"{option.text(earlier)} and {option.text(setting)}"
            raise NotationError(f"the option {option.name} has two values, {both}")
    return with_options(PRESETS[preset], chosen) if chosen else PRESETS[preset]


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
