"""The rules in words. Everything that states a rule, an option or a card takes its text from here.

That includes the `rules` command, the manual's tables, the validator's reports and the puzzles. The
first sentence of each text makes sense alone, and is true wherever that rule refuses a move.
"""

from collections.abc import Callable
from typing import NamedTuple

from sorry_rules.core.cards import Card, card_name
from sorry_rules.core.messages import join_words
from sorry_rules.core.rules import (
    CLASSIC,
    OPTIONS,
    Option,
    OptionValue,
    Rules,
    card_powers,
    cards_that,
    defined_cards,
)

# A field such as {split} stands for the cards that have that power: "a 7" in the printed deck.
RULES = {
    "one-per-square": "Only Start and Home hold more than one pawn.",
    "turn-order": "The colours that are playing take turns in the order red, blue, yellow, green.",
    "drawn-card": "A player plays the card that was drawn, or one from the hand.",
    "own-pawns": "A player moves only the pawns of their own side.",
    "must-move": "A player who can use the card must do so, even if the move is a bad one."
    " Otherwise the player passes.",
    "draw-again": "After {again} the same player draws again, whether or not it could be used.",
    "game-over": "The first player to bring every pawn Home wins, and that ends the game.",
    "leave-start": "Of the number cards, only {start} takes a pawn out of Start. The pawn stops on"
    " its start circle, and a part of a split does not bring one out.",
    "card-distance": "A pawn must move just as far as the card says, and in its direction.",
    "jump": "A pawn jumps over other pawns, and counts their squares.",
    "own-square": "A pawn may not land on a pawn of its own colour.",
    "bump": "Landing on another colour sends that pawn to Start.",
    "slide": "A pawn that lands on the first square of a slide that carries it goes on to the last."
    " Landing further along a slide does nothing.",
    "own-slide": "A pawn slides only on another colour's slide.",
    "slide-bump": "A sliding pawn bumps every pawn on the slide, its own colour too.",
    "safety-entry": "A pawn going forward turns into its own Safety zone, and cannot go past it."
    " It never enters another colour's zone.",
    "safety-protects": "A pawn in Start, Safety or Home cannot be bumped or switched.",
    "backward": "A pawn cannot move backward into Safety. It can back out of Safety, and a pawn"
    " that backs past its own zone can enter it later without going round the board.",
    "exact-home": "A pawn needs the exact count to get Home. Home is one step after the last Safety"
    " square.",
    "home-is-final": "A pawn in Home never moves again.",
    "seven-split": "Only {split} can be split, and its parts move different pawns forward by the"
    " whole count together. A split has two parts, of at least one step each.",
    "eleven-switch": "With {switch}, a player can switch one of their pawns with an opponent's."
    " Both must be on the track.",
    "eleven-optional": "A switch is never forced. A player who has no other use for the card may"
    " switch or pass.",
    "sorry-card": "A Sorry! card takes a pawn from Start to the square of an opponent's pawn. That"
    " pawn must be on the track, and is bumped.",
    "split-order": "A pawn that is bumped by one part of a split cannot take a later part. The"
    " pawns are chosen first, and each part is played to its end, with any slide, before the next.",
    "switch-slide": "After a switch, only the player's pawn slides. That slide can bump the other"
    " pawn.",
    "null-move": "A move that leaves the board unchanged is still a move, so it forbids a pass.",
}

_DEEDS = {"start": "starts", "split": "splits", "switch": "switches", "again": "draws again"}

# These rules are in force only if some card has the power.
_POWER_OF = {
    "draw-again": "again",
    "backward": "back",
    "null-move": "back",
    "seven-split": "split",
    "split-order": "split",
    "eleven-switch": "switch",
    "eleven-optional": "switch",
    "switch-slide": "switch",
}

ENGINE_ERROR = "engine-error"  # the validator's id for an engine that gave no usable answer
HOUSE_RULE = "house-rule"  # the id for a move that a game's own `HouseRule` forbids

RULE_IDS = (*RULES, *OPTIONS, ENGINE_ERROR, HOUSE_RULE)
"""Every rule id that can appear in a `Reason`, an `IllegalMoveError` or a validator finding."""


class Setting(NamedTuple):
    """What one value of an option means, and how it bears on the other rules."""

    text: str  # {N} stands for a number's value
    # The id of the rule that an engine breaks if it plays this setting without declaring it. None
    # if no move can reveal the setting.
    overrules: str | None
    ruling: str = ""  # what this library decides where the printed rules are silent
    refusal: str = ""  # what a player is told of a move that it forbids, if not the first sentence
    also_changes: tuple[str, ...] = ()  # other rules that it makes an exception to
    repeals: tuple[str, ...] = ()  # rules that no longer apply at all
    has_effect: Callable[[Rules], object] = bool  # whether the other options leave it any
    # A detail adjusts another rule in a few positions, which only a comparison with the game
    # without it can pick out.
    is_detail: bool = False
    finding: str = ""  # the id of the validator's finding, if not `RULE/plays-OPTION`


def _pawns_moved(rules: Rules) -> int:
    return rules.pawns * (2 if rules.teams else 1)


def _has_slides(rules: Rules) -> bool:
    return rules.slides != "none"


def _can_switch(rules: Rules) -> bool:
    return bool(cards_that("switch", rules))


_WHOLE_CARDS_START = "Only a whole number card takes a pawn out of Start."

# Every value of an option but the one in `classic`. All the values of a number share one entry.
SETTINGS = {
    "teams": Setting(
        "Red and yellow play as partners against blue and green. A player moves the pawns of both"
        " colours of the team, and may split a card between them. Each pawn keeps its own colour's"
        " path and slides, and landing on a partner bumps it. When no opponent is on the track,"
        " Sorry! must take the place of a partner's pawn if it can. A team wins when all its"
        " pawns are Home.",
        overrules="own-pawns",
        also_changes=("game-over", "sorry-card"),
    ),
    "keep-sorry": Setting(
        "A player who draws Sorry! may always keep it, and play it later instead of a drawn card."
        " Keeping it ends the turn. A player may hold several, and they are out of the deck"
        " meanwhile. It has no effect with `hand`.",
        ruling="After drawing any card but Sorry!, the player may play a saved card instead, in"
        " any way that a drawn Sorry! could move a pawn. Both cards are discarded and the turn"
        " ends, even if the drawn card would draw again. A saved card is never forced, and does"
        " not prevent a pass.",
        overrules="must-move",
        also_changes=("drawn-card",),
        has_effect=lambda rules: rules.can_keep,
    ),
    "partner-switch": Setting(
        "When the team has no other use for {switch} and no opponent is on the track, a pawn of the"
        " player's own colour may switch with one of the partner's. The player may pass instead."
        " It has no effect without `teams`.",
        overrules="eleven-switch",
        has_effect=lambda rules: rules.teams and _can_switch(rules),
    ),
    "both-slide": Setting(
        "After a switch and the player's own slide, the other pawn slides too, if it stands on"
        " the first square of a slide that carries it.",
        overrules="switch-slide",
        repeals=("switch-slide",),
        has_effect=lambda rules: (
            _has_slides(rules) and _can_switch(rules) and not rules.no_switch_slide
        ),
    ),
    "overshoot": Setting(
        "A forward count that is too large still takes a pawn Home. So does a part of a split.",
        overrules="exact-home",
    ),
    "any-start": Setting(
        "Any forward count takes a pawn out of Start.",
        ruling="The start circle is the first step, so a count of two"
        " ends one square past it. The four of `sorry-four` and each part of a split leave"
        " Start too, so two pawns in Start may share a split.",
        overrules="leave-start",
        repeals=("leave-start",),
    ),
    "no-redraw": Setting(
        "A 2 ends the turn like any other card.",
        overrules="draw-again",
        has_effect=lambda rules: Card.TWO not in defined_cards(rules),
    ),
    "sorry-four": Setting(
        "Sorry! may instead move one pawn forward four. A player who can do either must do"
        " one of them.",
        overrules="sorry-card",
    ),
    "quick-start": Setting("Each colour begins with one pawn on its start circle.", overrules=None),
    "pawns": Setting("The number of pawns of each colour is {N}.", overrules=None),
    "slides:all": Setting(
        "Every slide carries every pawn. A pawn that lands on its own short slide is"
        " carried past its Safety entry.",
        overrules="own-slide",
        repeals=("own-slide",),
    ),
    "slides:none": Setting(
        "No pawn slides.",
        overrules="slide",
        repeals=("slide", "own-slide", "slide-bump", "switch-slide", "null-move"),
    ),
    "slides:own": Setting(
        "A pawn slides on the two slides of its own colour, and on no other.",
        overrules="slide",
        repeals=("own-slide",),
    ),
    "hand": Setting(
        "Each player holds {N} cards, plays one and draws one. A player may discard a card only"
        " when no card in the hand has to be used. A card that is discarded gives no other turn.",
        overrules="draw-again",
    ),
    "deck": Setting(
        "The deck has four 1s instead of five.",
        overrules=None,
        has_effect=lambda rules: Card.ONE in rules.cards,
    ),
    "start:count": Setting(
        "A pawn that leaves Start goes the card's whole count, and the start circle is its"
        " first step. Neither a part of a split nor the four of `sorry-four` leaves Start.",
        refusal=_WHOLE_CARDS_START,
        overrules="leave-start",
        also_changes=("any-start",),
        has_effect=lambda rules: not rules.any_start or rules.sorry_four or _pawns_moved(rules) > 1,
        is_detail=True,
    ),
    "start:circle": Setting(
        "A pawn that leaves Start stops on the start circle, whatever the card. Neither a"
        " part of a split nor the four of `sorry-four` leaves Start. It has no effect without"
        " `any-start`.",
        refusal=_WHOLE_CARDS_START,
        overrules="any-start",
        has_effect=lambda rules: rules.any_start,
        is_detail=True,
    ),
    "safety:closed": Setting(
        "A pawn in Safety may move back only if it stays in Safety.",
        refusal="A pawn may not back out of Safety.",
        overrules="backward",
        is_detail=True,
        finding="backward/out-of-safety",
    ),
    "safety:forward": Setting(
        "A pawn in Safety may not move back at all.",
        refusal="A pawn in Safety may not move back.",
        overrules="backward",
        is_detail=True,
        finding="backward/from-safety",
    ),
    "no-back-slide": Setting(
        "A pawn that lands on a slide by moving back does not slide.",
        overrules="slide",
        repeals=("null-move",),  # a pawn stays where it is only by backing onto its own slide
        has_effect=_has_slides,
        is_detail=True,
        finding="slide/any/backward",
    ),
    "no-switch-slide": Setting(
        "Neither pawn slides after a switch, even with `both-slide`.",
        overrules="slide",
        repeals=("switch-slide",),
        has_effect=lambda rules: _has_slides(rules) and _can_switch(rules),
        is_detail=True,
        finding="slide/any/switch",
    ),
    "no-sorry-slide": Setting(
        "A pawn that takes another's place with a Sorry! card, drawn or saved, does not slide."
        " The four of `sorry-four` slides as usual.",
        overrules="slide",
        has_effect=_has_slides,
        is_detail=True,
        finding="slide/any/from-start",
    ),
    "own-blocks-slide": Setting(
        "A pawn may not slide over or onto another pawn of its own colour. Each part of a split is"
        " judged when it is played, and a switch after the two pawns have changed places. Under"
        " `both-slide`, the other pawn of a switch slides as usual.",
        overrules="slide-bump",
        has_effect=lambda rules: (
            _has_slides(rules) and (rules.pawns > 1 or (rules.teams and rules.partners_block))
        ),
        is_detail=True,
        finding="slide-bump/own",
    ),
    "partners-block": Setting(
        "A partner's pawn blocks a pawn just as one of its own colour does. So a pawn may not land"
        " on it, whether by a count, out of Start or with Sorry!, but may still switch with it"
        " under `partner-switch`. A slide still bumps a partner's pawn, but under"
        " `own-blocks-slide` that pawn blocks the slide, after a switch too. It has no effect"
        " without `teams`.",
        overrules="teams",
        also_changes=("bump", "own-square"),
        has_effect=lambda rules: rules.teams,
        is_detail=True,
        finding="teams/bumping-partner",
    ),
    "must-switch": Setting(
        "A player who can switch with an opponent may not pass. The choice between a switch and"
        " the card's other moves stays free, and a switch with the partner is never forced.",
        overrules="eleven-optional",
        repeals=("eleven-optional",),
        has_effect=_can_switch,
        is_detail=True,
        finding="eleven-optional/no-pass/11",
    ),
    "bump-first": Setting(
        "A Sorry! card, drawn or saved, may move a pawn four only when it cannot take another"
        " pawn's place. It has no effect without `sorry-four`.",
        overrules="sorry-four",
        also_changes=("sorry-card",),
        has_effect=lambda rules: (
            rules.sorry_four
            and (_pawns_moved(rules) > 1 or (rules.any_start and rules.start == "usual"))
        ),
        is_detail=True,
    ),
    "no-idle-redraw": Setting(
        "After {again} the player draws again only if it moved a pawn.",
        overrules="draw-again",
        has_effect=lambda rules: cards_that("again", rules) and not rules.hand,
        is_detail=True,
        finding="draw-again/turn-after-pass/2",
    ),
    "any-split": Setting(
        "A card that can be split may be split among any number of the pawns that the player moves."
        " Each goes at least one step. All are chosen first, each takes one part, and the parts are"
        " played in turn. A pawn that an earlier part sends to Start cannot take a later one.",
        overrules="seven-split",
        has_effect=lambda rules: _pawns_moved(rules) > 2 and cards_that("split", rules),
        is_detail=True,
        finding="seven-split/allowed/7",
    ),
}

# What each power of the option `card-N:POWERS` lets the player do.
POWERS = {
    "1 to 12": "Move one pawn forward by that count. A card may have several counts.",
    "back1 to back12": "Move one pawn back by that count.",
    "start": "Take a pawn from Start to its start circle, as a 1 does.",
    "split": "Divide the card's one forward count between pawns, as a 7 does.",
    "switch": "Change places with an opponent's pawn, as an 11 does.",
    "again": "Draw again, as after a 2.",
    "none": "The deck has no such card.",
}

SOURCES = {
    "classic": "the game of the 1992 and 2005 leaflets",
    "family": "a household way to play, and the default",
    "modern": "the game of the 2016 leaflet",
    "classic+deck:44": "the 1939 game",
    "classic+teams+deck:44": "the 1939 team game, as it is reported to be played",
    "classic+teams+any-split": "the team game of the 1992 and 2005 leaflets",
    "classic+quick-start+hand:5": "the points game of the 1992 leaflet",
}


def setting_of(option: Option, value: OptionValue) -> Setting:
    """Returns the setting for a value of `option` other than the one in `classic`."""
    return SETTINGS.get(option.text(value)) or SETTINGS[option.name]


DETAILS = [name for name, o in OPTIONS.items() if setting_of(o, o.changes[0]).is_detail]


def settings(rules: Rules) -> dict[str, Setting]:
    """Returns, by option name, the settings that differ from `classic` and have an effect."""
    changed = (option for option in OPTIONS.values() if option.differs(rules, CLASSIC))
    chosen = {option.name: setting_of(option, option.of(rules)) for option in changed}
    return {name: setting for name, setting in chosen.items() if setting.has_effect(rules)}


def in_force(rules: Rules) -> list[str]:
    """Returns the ids of the classic rules that apply under `rules`, then those of its options."""
    chosen = settings(rules)
    repealed = {rule for setting in chosen.values() for rule in setting.repeals}
    repealed.update(rule for rule, power in _POWER_OF.items() if not cards_that(power, rules))
    return [rule for rule in (*RULES, *chosen) if rule not in repealed]


def cards_named(power: str, rules: Rules) -> str:
    """Returns the cards that have a power, for use in a sentence: `a 1 or a 2`."""
    cards = cards_that(power, rules)
    return join_words(map(card_name, cards), "or") if cards else f"a card that {_DEEDS[power]}"


def _filled(text: str, rules: Rules, number: object = "") -> str:
    return text.format(N=number, **{p: cards_named(p, rules) for p in _DEEDS if f"{{{p}}}" in text})


def meaning(option: Option, value: OptionValue, rules: Rules = CLASSIC) -> str:
    """Returns the full text of a value of `option`, with any ruling, for the cards of `rules`."""
    setting = setting_of(option, value)
    return _filled(setting.text, rules, value) + (setting.ruling and f" Ruling: {setting.ruling}")


def meanings(option: Option) -> dict[str, str]:
    """Maps each way of writing an option to its text. A range of numbers is one, like `hand:N`."""
    first, *others = option.changes
    if not (others and type(first) is int):
        return {option.text(value): meaning(option, value) for value in option.changes}
    usual = option.text(option.of(CLASSIC))
    limits = f"N can be {first} to {others[-1]}. The usual game is `{usual}`."
    return {option.text("N"): f"{meaning(option, 'N')} {limits}"}


def text_of(rule: str, rules: Rules) -> str:
    """Returns the text of a rule or an option, as it reads under `rules`."""
    if rule == "leave-start" and not cards_that("start", rules):
        return "No number card takes a pawn out of Start."
    if rule == "drawn-card" and not rules.hand:
        return "A player plays the card that was drawn."
    if rule in RULES:
        return _filled(RULES[rule], rules)
    if not (option := OPTIONS.get(rule)):  # as in a pack that was edited by hand
        return f"The rule {rule} forbids it."
    if option.differs(rules, CLASSIC):
        return _filled(setting_of(option, option.of(rules)).text, rules, option.of(rules))
    unused = (
        f"Only under {text}: {first_sentence(words)}" for text, words in meanings(option).items()
    )
    return " ".join(unused)


def first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".").replace("`", "") + "."


def gist(rule: str, rules: Rules) -> str:
    """Returns the one sentence that tells a player why a rule or an option refuses a move."""
    setting = SETTINGS.get(OPTIONS[rule].text(OPTIONS[rule].of(rules))) if rule in OPTIONS else None
    return (setting and setting.refusal) or first_sentence(text_of(rule, rules))


def exceptions_to(rule: str, rules: Rules) -> str:
    """Returns a sentence naming the options of `rules` that change `rule`, or "" if none do."""
    changing = [
        OPTIONS[name].text(OPTIONS[name].of(rules))
        for name, setting in settings(rules).items()
        if rule == setting.overrules or rule in setting.also_changes
    ]
    return f"This is changed by {join_words(changing)}." if changing else ""


def summary(rule: str, rules: Rules) -> str:
    """Returns a rule's text, or an option's first sentence, and names what changes it."""
    is_chosen = rule in OPTIONS and OPTIONS[rule].differs(rules, CLASSIC)
    words = text_of(rule, rules)
    words = first_sentence(words) if is_chosen else words
    return f"{words} {exceptions_to(rule, rules)}".strip()


def partner_words(card: Card, rules: Rules) -> str:
    """Returns when `card` may be played against a partner's pawn, or "" if it never may."""
    powers = card_powers(rules)[card]
    if rules.teams and powers.sorry and not rules.partners_block:
        return "A Sorry! card takes a partner's place only when no opponent is on the track."
    if rules.teams and powers.switch and rules.partner_switch:
        return gist("partner-switch", rules)
    return ""


def card_words(card: Card, rules: Rules) -> str:
    """Returns what a card allows under `rules`, as a phrase such as "move a pawn forward 3"."""
    powers, ways = card_powers(rules)[card], []
    if powers.sorry:
        ways.append("put a pawn from Start in the place of an opponent's on the track, and bump it")
    usual = rules.start == "usual"
    counts_out = powers.forward not in ((), (1,)) and (
        (rules.any_start and usual) or (powers.start and rules.start == "count")
    )
    if powers.forward:
        out = ", which can take it out of Start" if counts_out else ""
        ways.append(f"move a pawn forward {join_words(powers.forward, 'or')}{out}")
    if powers.back:
        ways.append(f"move a pawn back {join_words(powers.back, 'or')}")
    if powers.start and not counts_out:
        ways.append("bring a pawn out of Start onto its start circle")
    if powers.split:
        pawns = "any of your" if rules.any_split else "two"
        ways.append(f"split the {powers.forward[0]} steps between {pawns} pawns")
    if powers.switch:
        ways.append("switch: one of your pawns and an opponent's change places, both on the track")
    if powers.sorry and rules.can_keep:
        ways.append("keep the card for later")
    whichever = {1: "", 2: "either way "}.get(len(ways), "in each case ")
    return ", or ".join(ways) + (f", and {whichever}draw again" if powers.again else "")
