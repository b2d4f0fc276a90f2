"""Puts traits into the game's words, as what a pawn does."""

import re
from collections.abc import Sequence

from sorry_rules.core.cards import EVERY_CARD, card_name, read_card
from sorry_rules.core.colors import COLORS
from sorry_rules.core.messages import join_words

# What a pawn does in a move that has the trait. `#` stands for the number that ends a trait, and a
# rule's id alone stands for its other traits.
_DEEDS = {
    "any-split": "share a split with two or more others",
    "any-start": "leave Start",
    "any-start/two-pawns": "share a split with another pawn from Start",
    "backward": "move back",
    "backward/from-safety": "move back from a Safety square",
    "backward/in-safety": "move back within Safety",
    "backward/off-entry": "back off its Safety entry",
    "backward/out-of-safety": "back out of Safety",
    "backward/past-entry": "back past its Safety entry",
    "backward/past-start-circle": "back past its start circle",
    "backward/round-the-corner": "back from square 0 to square 59",
    "both-slide": "switch from the head of a slide",
    "bump": "land on another colour",
    "bump/by-a-count": "land on another colour by a count",
    "bump/wrong-end": "land",
    "card-distance": "move forward",
    "card-distance/back-#": "move back #",
    "card-distance/forward-#": "move forward with the card #",
    "card-distance/in-safety": "move forward within Safety",
    "card-distance/round-the-corner": "go from square 59 to square 0",
    "eleven-optional/switch-with-forward-#": "switch when the card has another use",
    "eleven-optional/switch-without-forward-#": "switch when the card has no other use",
    "eleven-switch": "switch with an opponent",
    "eleven-switch/on-its-entry": "switch with a pawn on that pawn's Safety entry",
    "eleven-switch/on-its-start-circle": "switch with a pawn on that pawn's start circle",
    "exact-home": "reach Home",
    "exact-home/last-safety-square": "land on the last Safety square",
    "game-over": "make the winning move",
    "game-over/one-pawn-left": "move while a colour has all but one pawn Home",
    "jump": "jump over a pawn",
    "jump/in-safety": "jump over a pawn in Safety",
    "jump/on-track": "jump over a pawn on the track",
    "jump/other-colour": "jump over another colour",
    "jump/pair": "jump over two pawns of one colour in a row",
    "jump/own": "jump over its own colour",
    "keep-sorry": "move by a saved Sorry! card",
    "leave-start": "leave Start",
    "null-move": "slide back to the square where it began",
    "one-per-square": "join another pawn in Home",
    "overshoot": "reach Home by too large a count",
    "own-slide": "land on the head of its own slide",
    "partner-switch": "switch with its partner",
    "safety-entry": "turn into Safety",
    "safety-entry/another-colours": "pass another colour's Safety entry",
    "safety-entry/just-past-it": "move on from just past its Safety entry",
    "safety-entry/stopping-on-it": "stop on its Safety entry",
    "safety-protects": "land in Safety level with a pawn in another colour's Safety",
    "seven-split": "take part in a split",
    "seven-split/part-of-#": "go # as part of a split",
    "slide": "land on the head of a slide",
    "slide/colour-not-seated": "land on the slide of a colour that is not playing",
    "slide/from-on-it": "back onto the slide it stands on",
    "slide/further-along": "land in the middle of a slide",
    "slide/last-square": "land on the end of a slide",
    "slide/long": "land on the head of a long slide",
    "slide/passing": "pass the head of a slide",
    "slide/short": "land on the head of a short slide",
    "slide/square-after": "land just after a slide",
    "slide/square-before": "land just before a slide",
    "slide/wrong-end": "land on a slide",
    "slide-bump": "slide into a pawn",
    "slide-bump/first-square": "land on a pawn at the head of a slide",
    "slide-bump/last-square": "slide into a pawn on the slide's end",
    "slide-bump/middle-square": "slide over a pawn",
    "slide-bump/other-colour": "slide into another colour",
    "slide-bump/own": "slide into its own colour",
    "slide-bump/pawn-after-it": "slide up to a pawn just after the slide",
    "slide-bump/pawn-before-it": "slide away from a pawn just before the slide",
    "slide-bump/several": "slide into several pawns",
    "slide-bump/wrong-end": "slide",
    "slides": "land on the head of a slide",
    "slides/own-colour": "land on the head of its own slide",
    "sorry-card": "take another's place with Sorry!",
    "sorry-four": "move four with Sorry!",
    "split-order": "meet the other pawn of a split",
    "switch-slide": "switch from the head of a slide",
    "teams/bumping-partner": "land on its partner",
    "teams/one-colour-home": "move while one colour is all Home",
    "teams/partners-pawn": "move on its partner's turn",
    "teams/partners-slide": "land on the head of its partner's slide",
    "teams/shared-split": "share a split with its partner",
    "teams/sliding-into-partner": "slide into its partner",
    "teams/sorry-on-partner": "take its partner's place with Sorry!",
}
_SETTINGS = {
    "backward": "going back",
    "forward": "going forward",
    "on-its-entry": "on that pawn's Safety entry",
    "on-its-start-circle": "on that pawn's start circle",
    "split": "in a split",
    "step": "in a move of one pawn",
    "switch": "in a switch",
}
_WAYS = {"from": "from", "to": "on", "over": "by way of"}
_SQUARES = {
    "start": "Start",
    "home": "Home",
    "own-entry": "its Safety entry",
    "own-start-circle": "its start circle",
}


def pawn_that(trait: str, others: Sequence[str], modal: str = "") -> str:
    """Returns a subject such as `A red pawn that moves back`, or with `modal` a whole clause.

    `others` narrows the trait down. It is one more trait, or settings of which any one will do.
    """
    settings = [other[1:] for other in others if other.startswith("/")]
    settings = [each for each in settings if (each, _deed(trait)[:4]) != ("backward", "back")]
    colors = [each for each in settings if each in COLORS]
    deeds = [_deed(each) for each in (trait, *others) if not each.startswith("/")]
    deeds[bool(modal) :] = [re.sub(r"^\w+", _third_person, each) for each in deeds[bool(modal) :]]
    where = join_words([_setting(each) for each in settings if each not in colors] or [""], "or")
    words = ["A", join_words(colors or [""], "or"), "pawn", modal or "that", " as it ".join(deeds)]
    return " ".join(filter(None, [*words, where]))


def _deed(trait: str) -> str:
    rule, number = trait.partition("/")[0], trait.rpartition("-")[2]
    words = _DEEDS.get(re.sub(r"\d+$", "#", trait)) or _DEEDS.get(rule, f"move under {rule}")
    return words.replace("#", number)


def _third_person(verb: re.Match[str]) -> str:
    return verb[0] + ("es" if verb[0].endswith(("s", "ch", "o")) else "s")


def _setting(name: str) -> str:
    if name in EVERY_CARD:
        return f"with {card_name(read_card(name))}"
    if name.endswith("-players"):
        return f"in a game of {name[0]}"
    way, _, square = name.partition("-")
    place = _SQUARES.get(square, f"square {square}")
    return _SETTINGS.get(name) or f"{_WAYS[way]} {place}"
