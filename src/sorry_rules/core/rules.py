"""Rule sets: the presets, the options and their text."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import attrs

from sorry_rules.core.arguments import read_text
from sorry_rules.core.cards import CARDS, Card, CardCounts
from sorry_rules.core.colors import COLORS, PARTNER, Color
from sorry_rules.core.errors import NotationError, wrong_type
from sorry_rules.core.messages import join_words, quote
from sorry_rules.core.options import (
    Option,
    OptionValue,
    Setting,
    choice,
    number,
    options_of,
    switch,
)
from sorry_rules.core.value import Value

Slides: TypeAlias = Literal["others", "all", "none"]


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False)
class Rules(Value):
    """A rule set, with a field for each option. `Rules()` is `family`.

    >>> print(Rules(teams=True))
    family+teams
    >>> parse_rules("modern").pawns
    3
    """

    teams: bool = switch(
        summary="Partners move each other's pawns, bump each other and win together.",
        text="Four play, red and yellow against blue and green. A player moves the pawns of both"
        " colours of the team, and may split a 7 between them. Each pawn keeps its own colour's"
        " path and slides, and landing on a partner bumps it. When no opponent is on the track,"
        " Sorry! must take the place of a partner's pawn if it can. A team wins when all its"
        " pawns are Home.",
        overrules="own-pawns",
    )
    keep_sorry: bool = switch(
        default=True,
        summary="Sorry! can be kept, and played later instead of a drawn card.",
        text="A player who draws Sorry! may always keep it, which ends the turn. A player may hold"
        " several, and they are out of the deck meanwhile. It has no effect with `hand`.",
        ruling="After drawing any card but Sorry!, the player may play a saved card instead, in"
        " any way that a drawn Sorry! could move a pawn. Both cards are discarded and the turn"
        " ends, even after a 2. A saved card is never forced, and does not prevent a pass.",
        overrules="must-move",
        has_effect=lambda rules: rules.can_keep,
    )
    partner_switch: bool = switch(
        default=True,
        summary="With nothing else to do with an 11, partners can switch.",
        text="When the team has no forward 11 and no opponent is on the track, a pawn of the"
        " player's own colour may switch with one of the partner's. The player may pass instead."
        " It has no effect without `teams`.",
        overrules="eleven-switch",
        has_effect=lambda rules: rules.teams,
    )
    both_slide: bool = switch(
        summary="After a switch the other pawn slides too.",
        text="After a switch and the player's own slide, the other pawn slides too, if it stands on"
        " the first square of a slide that carries it.",
        overrules="switch-slide",
        repeals=("switch-slide",),
        has_effect=lambda rules: rules.slides != "none",
    )
    overshoot: bool = switch(
        summary="Too large a count still reaches Home.",
        text="A forward count that is too large still takes a pawn Home. So does a part of a 7.",
        overrules="exact-home",
    )
    any_start: bool = switch(
        summary="Every forward count leaves Start, with the start circle as its first step.",
        text="Any forward count takes a pawn out of Start.",
        ruling="The start circle is the first step, so red's 2 ends on 5. The four of `sorry-four`"
        " and each part of a split leave Start too, so two pawns in Start may share a 7.",
        overrules="leave-start",
        repeals=("leave-start",),
    )
    no_redraw: bool = switch(
        summary="A 2 does not draw again.",
        text="A 2 ends the turn like any other card.",
        overrules="draw-again",
        repeals=("draw-again",),
    )
    sorry_four: bool = switch(
        summary="Sorry! can move a pawn forward four instead.",
        text="Sorry! may instead move one pawn forward four. A player who can do either must do"
        " one of them.",
        overrules="sorry-card",
    )
    quick_start: bool = switch(
        summary="Each colour begins with a pawn out.",
        text="Each colour begins with one pawn on its start circle.",
    )
    pawns: int = number(
        default=4,
        values=(1, 2, 3, 4),
        summary="Each colour has fewer than four pawns.",
        text="The number of pawns of each colour is N.",
    )
    slides: Slides = choice(
        default="others",
        summary="Which slides carry a pawn.",
        all=Setting(
            text="Every slide carries every pawn. A pawn that lands on its own short slide is"
            " carried past its Safety entry.",
            overrules="own-slide",
            repeals=("own-slide",),
        ),
        none=Setting(
            text="No pawn slides.",
            overrules="slide",
            repeals=("slide", "own-slide", "slide-bump", "switch-slide", "null-move"),
        ),
    )
    hand: int = number(
        default=0,
        values=(0, 2, 3, 4, 5, 6, 7, 8),
        summary="Players hold a hand of cards, and a 2 that is discarded gives no other turn.",
        text="Each player holds N cards, plays one and draws one. A player may discard a card only"
        " when no card in the hand has to be used. A 2 that is discarded gives no other turn.",
        overrules="draw-again",
    )
    deck_size: int = number(
        name="deck",
        default=45,
        values=(45, 44),
        summary="The deck has four 1s instead of five.",
        text="The deck has N cards: four 1s instead of five.",
    )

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


def with_options(rules: Rules, values: Mapping[str, Any]) -> Rules:
    """`rules` with new values for some of its fields."""
    return attrs.evolve(rules, **values)


OPTIONS = options_of(Rules)  # in canonical order
FAMILY = Rules()
CLASSIC = Rules(keep_sorry=False, partner_switch=False)
MODERN = attrs.evolve(CLASSIC, any_start=True, no_redraw=True, sorry_four=True, pawns=3)

# Canonical text is written from these three, for good. A later preset is for reading only.
PRESETS = {"classic": CLASSIC, "family": FAMILY, "modern": MODERN}

_DECKS = {
    size: CardCounts(dict.fromkeys(CARDS, 4) | {Card.ONE: ones})
    for size, ones in ((45, 5), (44, 4))
}


def team(rules: Rules, player: Color) -> tuple[Color, ...]:
    """The colours that `player` moves and wins with, in turn order."""
    return tuple(c for c in COLORS if c is player or (rules.teams and c is PARTNER[player]))


def settings(rules: Rules) -> dict[str, Setting]:
    """The options in which `rules` differs from `classic` and that have an effect, by name."""
    chosen = {name: option.settings.get(option.of(rules)) for name, option in OPTIONS.items()}
    return {name: each for name, each in chosen.items() if each and each.has_effect(rules)}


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
