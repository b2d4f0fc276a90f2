"""Rule sets: the declaration of every option, and the presets."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import attrs

from sorry_rules.core.cards import CARDS, Card, CardCounts
from sorry_rules.core.colors import COLORS, PARTNER, Color
from sorry_rules.core.errors import SorryError
from sorry_rules.core.options import (
    Setting,
    choice,
    number,
    options_of,
    switch,
)
from sorry_rules.core.value import Value

Slides: TypeAlias = Literal["others", "all", "none", "own"]
Start: TypeAlias = Literal["usual", "count", "circle"]
Safety: TypeAlias = Literal["open", "closed", "forward"]


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False)
class Rules(Value):
    """An immutable rule set, with one field for each option.

    `Rules()` is the preset `family`, and `str(rules)` returns the text that `parse_rules` reads.
    The constructor raises `InvalidStateError` for a value that an option does not allow. The manual
    describes each option in full. In brief:

    - `teams`: red and yellow play as partners against blue and green.
    - `keep_sorry`: a Sorry! card can be saved and played later.
    - `partner_switch`: partners may switch when an 11 has no other use.
    - `both_slide`: after a switch, the other pawn slides too.
    - `overshoot`: a count that is too large still reaches Home.
    - `any_start`: any forward count takes a pawn out of Start.
    - `no_redraw`: a 2 does not draw again.
    - `sorry_four`: a Sorry! card can move a pawn forward four instead.
    - `quick_start`: each colour begins with one pawn on its start circle.
    - `pawns`: the number of pawns per colour, from 1 to 4.
    - `slides`: which slides carry a pawn: `others`, `all`, `none` or `own`.
    - `hand`: the number of cards in each hand, from 2 to 8, or 0 to play each card as it is drawn.
    - `deck_size`: 45 cards, or 44 without the fifth 1. Its name in the notation is `deck`.
    - `start`: how far a pawn moves when it leaves Start: `usual`, `count` or `circle`.
    - `safety`: whether a pawn in Safety may move back: freely (`open`), only within Safety
      (`closed`) or not at all (`forward`).
    - `no_back_slide`, `no_switch_slide`, `no_sorry_slide`: a pawn does not slide after moving back,
      after a switch, or after taking another's place with Sorry!, respectively.
    - `own_blocks_slide`: a pawn may not slide over or onto a pawn of its own colour.
    - `partners_block`: a partner's pawn blocks like one of the same colour.
    - `must_switch`: a player who can switch with an opponent may not pass.
    - `bump_first`: Sorry! moves four only when it cannot take another pawn's place.
    - `no_idle_redraw`: a 2 draws again only if it moves a pawn.
    - `any_split`: a 7 can be split among any number of pawns.

    >>> print(Rules(teams=True))
    family+teams
    >>> from sorry_rules import parse_rules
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
        also_changes=("game-over", "sorry-card"),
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
        also_changes=("drawn-card",),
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
        has_effect=lambda rules: rules.slides != "none" and not rules.no_switch_slide,
    )
    overshoot: bool = switch(
        summary="Too large a count still reaches Home.",
        text="A forward count that is too large still takes a pawn Home. So does a part of a 7.",
        overrules="exact-home",
    )
    any_start: bool = switch(
        summary="Every forward count leaves Start, with the start circle as its first step.",
        text="Any forward count takes a pawn out of Start.",
        ruling="Unless `start` says otherwise, the start circle is the first step, so red's 2 ends"
        " on 5. The four of `sorry-four` and each part of a split leave Start too, so two pawns in"
        " Start may share a 7.",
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
        summary="Every pawn begins in Start, but for one of each colour under quick-start.",
        text="Each colour begins with one pawn on its start circle.",
        overrules=None,
    )
    pawns: int = number(
        default=4,
        values=(1, 2, 3, 4),
        summary="Each colour has four pawns, or as many as pawns:N says.",
        text="The number of pawns of each colour is {N}.",
        overrules=None,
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
        own=Setting(
            text="A pawn slides on the two slides of its own colour, and on no other.",
            overrules="slide",
            repeals=("own-slide",),
        ),
    )
    hand: int = number(
        default=0,
        values=(0, 2, 3, 4, 5, 6, 7, 8),
        summary="Players hold a hand of cards, and a 2 that is discarded gives no other turn.",
        text="Each player holds {N} cards, plays one and draws one. A player may discard a card"
        " only when no card in the hand has to be used. A 2 that is discarded gives no other turn.",
        overrules="draw-again",
    )
    deck_size: int = number(
        name="deck",
        default=45,
        values=(45, 44),
        summary="The deck has four of each card, and a fifth 1 unless it is deck:44.",
        text="The deck has four 1s instead of five, and so 44 cards.",
        overrules=None,
    )
    start: Start = choice(
        default="usual",
        summary="How far a pawn goes when it leaves Start, which only a whole number card does.",
        count=Setting(
            text="A pawn that leaves Start goes the card's whole count, and the start circle is its"
            " first step. Neither a part of a split nor the four of `sorry-four` leaves Start.",
            refusal="Only a whole number card takes a pawn out of Start.",
            overrules="leave-start",
            also_changes=("any-start",),
            has_effect=lambda rules: (
                not rules.any_start or rules.sorry_four or _pawns_moved(rules) > 1
            ),
        ),
        circle=Setting(
            text="A pawn that leaves Start stops on the start circle, whatever the card. Neither a"
            " part of a split nor the four of `sorry-four` leaves Start. It has no effect without"
            " `any-start`.",
            refusal="Only a whole number card takes a pawn out of Start.",
            overrules="any-start",
            has_effect=lambda rules: rules.any_start,
        ),
    )
    safety: Safety = choice(
        default="open",
        summary="A pawn cannot back out of Safety, or cannot move back in it at all.",
        closed=Setting(
            text="A pawn in Safety may move back only if it stays in Safety.",
            refusal="A pawn may not back out of Safety.",
            overrules="backward",
        ),
        forward=Setting(
            text="A pawn in Safety may not move back at all.",
            refusal="A pawn in Safety may not move back.",
            overrules="backward",
        ),
    )
    no_back_slide: bool = switch(
        summary="A pawn that moves back does not slide.",
        text="A pawn that lands on a slide by moving back does not slide.",
        overrules="slide",
        repeals=("null-move",),  # the only null move is a 4 from the end of a long slide
        has_effect=lambda rules: rules.slides != "none",
    )
    no_switch_slide: bool = switch(
        summary="Neither pawn slides after a switch.",
        text="Neither pawn slides after a switch, even with `both-slide`.",
        overrules="slide",
        repeals=("switch-slide",),
        has_effect=lambda rules: rules.slides != "none",
    )
    no_sorry_slide: bool = switch(
        summary="A pawn that takes another's place with Sorry! does not slide.",
        text="A pawn that takes another's place with a Sorry! card, drawn or saved, does not slide."
        " The four of `sorry-four` slides as usual.",
        overrules="slide",
        has_effect=lambda rules: rules.slides != "none",
    )
    own_blocks_slide: bool = switch(
        summary="A pawn may not slide over or onto another pawn of its own colour.",
        text="A move is not legal if the moving pawn would slide over, or onto, another pawn of its"
        " own colour. Each part of a split is judged when it is played, and a switch after the two"
        " pawns have changed places. Under `both-slide`, the other pawn of a switch slides as"
        " usual.",
        overrules="slide-bump",
        has_effect=lambda rules: (
            rules.slides != "none" and (rules.pawns > 1 or (rules.teams and rules.partners_block))
        ),
    )
    partners_block: bool = switch(
        summary="A partner's pawn blocks a pawn just as one of its own colour does.",
        text="A pawn may not land on a partner's pawn, whether by a count, out of Start or with"
        " Sorry!. It may still switch with one under `partner-switch`. A slide still bumps a"
        " partner's pawn, but under `own-blocks-slide` that pawn blocks the slide, after a switch"
        " too. It has no effect without `teams`.",
        overrules="teams",
        also_changes=("bump", "own-square"),
        has_effect=lambda rules: rules.teams,
    )
    must_switch: bool = switch(
        summary="A player who can switch with an opponent may not pass.",
        text="A player who can switch with an opponent may not pass. The choice between a forward"
        " 11 and a switch stays free, and a switch with the partner is never forced.",
        overrules="eleven-optional",
        repeals=("eleven-optional",),
    )
    bump_first: bool = switch(
        summary="Sorry! moves a pawn four only when it cannot take another pawn's place.",
        text="A Sorry! card, drawn or saved, may move a pawn four only when it cannot take another"
        " pawn's place. It has no effect without `sorry-four`.",
        overrules="sorry-four",
        also_changes=("sorry-card",),
        has_effect=lambda rules: (
            rules.sorry_four
            and (_pawns_moved(rules) > 1 or (rules.any_start and rules.start == "usual"))
        ),
    )
    no_idle_redraw: bool = switch(
        summary="A 2 that is passed does not draw again.",
        text="A 2 draws again only if it moves a pawn.",
        overrules="draw-again",
        has_effect=lambda rules: not (rules.no_redraw or rules.hand),
    )
    any_split: bool = switch(
        summary="A 7 can be split among any number of pawns.",
        text="A 7 may be split among any number of the pawns that the player moves, each going at"
        " least one step. All are chosen first, each takes one part, and the parts are played in"
        " turn. A pawn that an earlier part sends to Start cannot take a later one.",
        overrules="seven-split",
        has_effect=lambda rules: _pawns_moved(rules) > 2,
    )

    @property
    def deck(self) -> CardCounts:
        """A read-only mapping from each card to the number of copies in a full deck."""
        return _DECKS[self.deck_size]

    @property
    def can_keep(self) -> bool:
        """Whether Sorry! cards can be saved, which needs `keep_sorry` on and no `hand`."""
        return self.keep_sorry and not self.hand

    def __str__(self) -> str:
        return _write(self)

    def __repr__(self) -> str:
        changed = (f"{o.field}={o.of(self)!r}" for o in OPTIONS.values() if o.differs(self, FAMILY))
        return f"Rules({', '.join(changed)})"


RulesLike: TypeAlias = Rules | str


def with_options(rules: Rules, values: Mapping[str, Any]) -> Rules:
    """Returns a copy of `rules` with new values for the given fields."""
    return attrs.evolve(rules, **values)


OPTIONS = options_of(Rules)  # in canonical order
NEWER_OPTIONS = tuple(OPTIONS)[list(OPTIONS).index("start") :]  # the options added since 1.0.0
FAMILY = Rules()
CLASSIC = Rules(keep_sorry=False, partner_switch=False)
MODERN = attrs.evolve(CLASSIC, any_start=True, no_redraw=True, sorry_four=True, pawns=3)

# The canonical text of a rule set is always based on one of these three presets. To keep that text
# stable, any preset added later must be used only for parsing.
PRESETS = {"classic": CLASSIC, "family": FAMILY, "modern": MODERN}
PRESET_SOURCES = {
    "classic": "the game of the 1992 and 2005 leaflets",
    "family": "a household way to play, and the default",
    "modern": "the game of the 2016 leaflet",
}
EDITIONS = {
    "classic+deck:44": "the 1939 game",
    "classic+teams+deck:44": "the 1939 team game, as it is reported to be played",
    "classic+teams+any-split": "the team game of the 1992 and 2005 leaflets",
    "classic+quick-start+hand:5": "the points game of the 1992 leaflet",
}

_DECKS = {
    size: CardCounts(dict.fromkeys(CARDS, 4) | {Card.ONE: ones})
    for size, ones in ((45, 5), (44, 4))
}


def team(rules: Rules, player: Color) -> tuple[Color, ...]:
    """Returns the colours that `player` moves and wins with, in turn order."""
    return tuple(c for c in COLORS if c is player or (rules.teams and c is PARTNER[player]))


def _pawns_moved(rules: Rules) -> int:
    return rules.pawns * (2 if rules.teams else 1)


def settings(rules: Rules) -> dict[str, Setting]:
    """Returns, by option name, the settings that differ from `classic` and have an effect."""
    chosen = {name: option.settings.get(option.of(rules)) for name, option in OPTIONS.items()}
    return {name: each for name, each in chosen.items() if each and each.has_effect(rules)}


def refuse_options(rules: Rules, who: str, *names: str) -> None:
    """Raises `SorryError` if `rules` uses any of the named options.

    `who` names the feature that does not support them, for the message.
    """
    for name in names:
        if OPTIONS[name].differs(rules, CLASSIC):
            raise SorryError(f"{who} cannot play the option {name}, and the rules are {rules}")


@lru_cache(maxsize=256)
def _write(rules: Rules) -> str:
    texts = []
    for name, preset in PRESETS.items():
        changed = [option for option in OPTIONS.values() if option.differs(rules, preset)]
        # The notation cannot turn an option off.
        if not any(option.of(rules) is False for option in changed):
            texts.append([name, *(option.text(option.of(rules)) for option in changed)])
    shortest = min(texts, key=len)
    return "+".join(shortest)
