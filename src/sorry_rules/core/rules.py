"""Rule sets: their options, the presets, and their text. `rulebook` says what each option means."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import attrs

from sorry_rules.core.arguments import read_list, read_text
from sorry_rules.core.card_options import (
    PREFIX,
    Definitions,
    check_joined,
    read_definitions,
    write_definitions,
)
from sorry_rules.core.cards import EVERY_CARD, NUMBERS, PRINTED, SORRY, Card, CardCounts, Powers
from sorry_rules.core.colors import COLORS, PARTNER, Color
from sorry_rules.core.errors import InvalidStateError, NotationError, SorryError, wrong_type
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.move import MOST_PARTS
from sorry_rules.core.value import Value

Slides: TypeAlias = Literal["others", "all", "none", "own"]
Start: TypeAlias = Literal["usual", "count", "circle"]
Safety: TypeAlias = Literal["open", "closed", "forward"]
OptionValue: TypeAlias = bool | int | str

# Nothing checks that a game can be won, so whatever plays by itself stops after this many moves.
MOVE_LIMIT = 20_000
MOST_RULE_SETS = 1024  # how many rule sets the caches hold at one time


def _option(default: OptionValue, values: tuple[OptionValue, ...], name: str = "") -> Any:
    """Declares an option. `name` is its name in the notation, if that is not the field's name."""

    def check(_: object, field: "attrs.Attribute[OptionValue]", value: OptionValue) -> None:
        if type(value) is not type(default):
            raise wrong_type(field.name, f"of type {type(default).__name__}", value)
        if value not in values:
            choices = join_words(values, "or")
            raise InvalidStateError(f"{name or field.name} takes {choices}, not {quote(value)}")

    return attrs.field(default=default, validator=check, metadata={"name": name, "values": values})


def _switch(default: bool = False) -> Any:
    return _option(default, (False, True))


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False, cache_hash=True)
class Rules(Value):
    """An immutable rule set, with one field for each option.

    A field has the name of its option, with underscores for hyphens, except that the option `deck`
    is the field `deck_size`. The manual and the command `sorry-rules rules` describe each option.
    `card_options` has the text of each option that defines a card, such as `"card-6:6/start"`.

    `Rules()` is the preset `family`, and `str(rules)` returns the text that `parse_rules` reads.
    The constructor raises `InvalidStateError` for a value that an option does not allow.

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
    slides: Slides = _option("others", get_args(Slides))
    hand: int = _option(0, (0, 2, 3, 4, 5, 6, 7, 8))
    deck_size: int = _option(45, (45, 44), name="deck")
    start: Start = _option("usual", get_args(Start))
    safety: Safety = _option("open", get_args(Safety))
    no_back_slide: bool = _switch()
    no_switch_slide: bool = _switch()
    no_sorry_slide: bool = _switch()
    own_blocks_slide: bool = _switch()
    partners_block: bool = _switch()
    must_switch: bool = _switch()
    bump_first: bool = _switch()
    no_idle_redraw: bool = _switch()
    any_split: bool = _switch()
    card_options: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        options = tuple(read_list(self.card_options, "card_options", "options"))
        cards = _definitions(self, (read_text(option, "card_options") for option in options))
        object.__setattr__(self, "card_options", write_definitions(cards, _usual_cards(self)))

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards of this rule set, in rising order with Sorry! last."""
        return tuple(card_powers(self))

    @property
    def deck(self) -> CardCounts:
        """A read-only mapping from each card to the number of copies in a full deck."""
        return _deck(self)

    @property
    def can_keep(self) -> bool:
        """Whether Sorry! cards can be saved, which needs `keep_sorry` on and no `hand`."""
        return self.keep_sorry and not self.hand

    def __str__(self) -> str:
        return _write(self)

    def __repr__(self) -> str:
        fields = attrs.fields(Rules)
        changed = (f.name for f in fields if getattr(self, f.name) != f.default)
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"


def _definitions(rules: Rules, options: Iterable[str]) -> Definitions:
    return read_definitions(options, MOST_PARTS if rules.any_split else len(NUMBERS))


def _usual_cards(rules: Rules) -> dict[Card, Powers]:
    """Returns the cards that `rules` would have without its card options."""
    return PRINTED | {Card.TWO: PRINTED[Card.TWO]._replace(again=not rules.no_redraw)}


RulesLike: TypeAlias = Rules | str


class Option(NamedTuple):
    """A rule option: its name in the notation, its field in `Rules`, and its allowed values."""

    name: str
    field: str
    values: tuple[OptionValue, ...]

    @property
    def is_switch(self) -> bool:
        return self.values[0] is False

    @property
    def changes(self) -> list[OptionValue]:
        """The values other than the one in `classic`."""
        return [value for value in self.values if value != self.of(CLASSIC)]

    def of(self, rules: Rules) -> OptionValue:
        value: OptionValue = getattr(rules, self.field)
        return value

    def differs(self, one: Rules, other: Rules) -> bool:
        return self.of(one) != self.of(other)

    def text(self, value: OptionValue) -> str:
        return self.name if self.is_switch else f"{self.name}:{value}"


def _options() -> dict[str, Option]:
    options = {}
    for field in (each for each in attrs.fields(Rules) if each.metadata):
        name = field.metadata["name"] or field.name.replace("_", "-")
        options[name] = Option(name, field.name, field.metadata["values"])
    return options


OPTIONS = _options()  # in canonical order
FAMILY = Rules()
CLASSIC = Rules(keep_sorry=False, partner_switch=False)
MODERN = attrs.evolve(CLASSIC, any_start=True, no_redraw=True, sorry_four=True, pawns=3)

# The canonical text of a rule set is always based on one of these three presets. To keep that text
# stable, any preset added later must be used only for parsing.
PRESETS = {"classic": CLASSIC, "family": FAMILY, "modern": MODERN}


def with_options(rules: Rules, values: Mapping[str, Any]) -> Rules:
    """Returns a copy of `rules` with new values for the given fields."""
    return attrs.evolve(rules, **values)


def team(rules: Rules, player: Color) -> tuple[Color, ...]:
    """Returns the colours that `player` moves and wins with, in turn order."""
    return tuple(c for c in COLORS if c is player or (rules.teams and c is PARTNER[player]))


@lru_cache(maxsize=MOST_RULE_SETS)
def card_powers(rules: Rules) -> Mapping[Card, Powers]:
    """Returns what each card does under `rules`, in rising order with Sorry! last."""
    defined = _usual_cards(rules) | _definitions(rules, rules.card_options)
    cards = {card: powers for card in EVERY_CARD if (powers := defined.get(card))}
    if rules.any_start:
        cards |= {card: p._replace(start=True) for card, p in cards.items() if p.forward}
    if rules.sorry_four:
        cards[SORRY] = cards[SORRY]._replace(forward=(4,))
    return cards


def defined_cards(rules: Rules) -> list[Card]:
    """Returns the card of each of the card options, even one that it takes out of the deck."""
    return list(_definitions(rules, rules.card_options))


def cards_that(power: str, rules: Rules) -> list[Card]:
    """Returns the cards that have a power, which is the name of a field of `Powers`."""
    return [card for card, powers in card_powers(rules).items() if getattr(powers, power)]


@lru_cache(maxsize=MOST_RULE_SETS)
def _deck(rules: Rules) -> CardCounts:
    ones = 5 if rules.deck_size == 45 else 4
    return CardCounts({card: ones if card is Card.ONE else 4 for card in card_powers(rules)})


def refuse_options(rules: Rules, who: str, *names: str) -> None:
    """Raises `SorryError` if `rules` uses any of the named options.

    `who` names the feature that does not support them, for the message.
    """
    for name in names:
        if OPTIONS[name].differs(rules, CLASSIC):
            raise SorryError(f"{who} cannot play the option {name}, and the rules are {rules}")


def nobody_won(games: int, rules: Rules) -> SorryError:
    """Returns the error for giving up, because that many games all reached the move limit."""
    which = "the game" if games == 1 else f"any of the first {games} games"
    return SorryError(
        f"nobody won {which} within the limit of {MOVE_LIMIT:,} moves:"
        f" it may be impossible to win under {rules}"
    )


@lru_cache(maxsize=MOST_RULE_SETS)
def _write(rules: Rules) -> str:
    texts = []
    for name, preset in PRESETS.items():
        changed = [option for option in OPTIONS.values() if option.differs(rules, preset)]
        # The notation cannot turn an option off.
        if not any(option.of(rules) is False for option in changed):
            texts.append([name, *(option.text(option.of(rules)) for option in changed)])
    shortest = min(texts, key=len)
    return "+".join([*shortest, *rules.card_options])


def parse_rules(text: RulesLike) -> Rules:
    """Parses a rule set: a preset followed by any options, joined by `+`.

    The presets are `classic`, `family` and `modern`. A `Rules` object is returned unchanged. Raises
    `NotationError` for an unknown preset, option or power, or text that cannot be parsed, and
    `InvalidStateError` for a number or a set of powers that an option does not allow.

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
        if preset.partition(":")[0] in OPTIONS or preset.startswith(PREFIX):
            choices += f", as in {quote(f'classic+{preset}')}"
        raise NotationError(f"no preset {quote(preset)}: a rule set begins with {choices}")
    for previous, following in pairwise(options):
        check_joined(previous, following)
    cards = tuple(option for option in options if option.startswith(PREFIX))
    chosen: dict[str, Any] = {"card_options": cards} if cards else {}
    for option, setting in (_read_option(text) for text in options if not text.startswith(PREFIX)):
        earlier = chosen.setdefault(option.field, setting)
        if earlier != setting:
            both = f"{option.text(earlier)} and {option.text(setting)}"
            raise NotationError(f"the option {option.name} has two values, {both}")
    return with_options(PRESETS[preset], chosen) if chosen else PRESETS[preset]


def _read_option(text: str) -> tuple[Option, OptionValue]:
    name, colon, value = (part.strip() for part in text.partition(":"))
    if name not in OPTIONS:
        choices = join_words([*OPTIONS, f"{PREFIX}N"])
        raise NotationError(f"no option {quote(name)}: the options are {choices}")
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
