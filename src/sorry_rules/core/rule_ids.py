"""The id of each rule, with a one-sentence summary. The manual has the rules in full."""

from sorry_rules.core.messages import join_words
from sorry_rules.core.rules import OPTIONS, Rules, settings

_CLASSIC = {
    "one-per-square": "Only Start and Home hold more than one pawn.",
    "turn-order": "The seated colours take turns in the order red, blue, yellow, green.",
    "drawn-card": "A player plays the card that was drawn, or one from the hand.",
    "own-pawns": "A player moves only their own pawns.",
    "must-move": "A player who can use the card must do so, and otherwise passes.",
    "draw-again": "A 2 draws again, whether or not it could be used.",
    "game-over": "The first to bring every pawn Home wins, and that ends the game.",
    "leave-start": "Only a 1 or a 2 leaves Start, and only to the start circle.",
    "card-distance": "A card moves a pawn by its count: 4 backward, and 10 forward or back one.",
    "jump": "A pawn passes over others, and counts their squares.",
    "own-square": "A pawn may not land on its own colour.",
    "bump": "Landing on another colour sends that pawn to Start.",
    "slide": "A pawn that lands on the first square of a slide that carries it goes on to the last."
    " Landing further along a slide does nothing.",
    "own-slide": "Every slide carries every colour but its own.",
    "slide-bump": "A sliding pawn bumps every pawn on the slide, its own colour too.",
    "safety-entry": "Going forward, a pawn turns into Safety at its own entry, and at no other.",
    "safety-protects": "Only pawns on the track can be bumped or switched.",
    "backward": "A pawn can back out of Safety and past its entry, but not into Safety.",
    "exact-home": "Home is one step after safe5, and takes the exact count.",
    "home-is-final": "A pawn in Home never moves again.",
    "seven-split": "Two different pawns can share a 7, both forward, using all seven steps.",
    "eleven-switch": "An 11 can switch a pawn with an opponent's, both on the track.",
    "eleven-optional": "A switch is never forced, but a forward 11 forbids a pass.",
    "sorry-card": "Sorry! puts a pawn from Start in the place of an opponent's on the track.",
    "split-order": "One part of a split is played to its end before the next.",
    "switch-slide": "After a switch only the player's pawn slides.",
    "null-move": "A move that changes nothing is still a move.",
}

SUMMARIES = _CLASSIC | {name: option.summary for name, option in OPTIONS.items()}

ENGINE_ERROR = "engine-error"  # the validator's id for an engine that gave no usable answer

RULE_IDS = (*SUMMARIES, ENGINE_ERROR)
"""Every rule id that can appear in a `Reason`, an `IllegalMoveError` or a validator finding."""


def in_force(rules: Rules) -> list[str]:
    """Returns the ids of the classic rules that apply under `rules`, then those of its options."""
    chosen = settings(rules)
    repealed = {rule for setting in chosen.values() for rule in setting.repeals}
    return [rule for rule in (*_CLASSIC, *chosen) if rule not in repealed]


def exceptions_to(rule: str, rules: Rules) -> str:
    """Returns a sentence naming the options of `rules` that change `rule`, or "" if none do."""
    changing = [
        OPTIONS[name].text(OPTIONS[name].of(rules))
        for name, setting in settings(rules).items()
        if rule == setting.overrules or rule in setting.also_changes
    ]
    return f"This is changed by {join_words(changing)}." if changing else ""


def summary(rule: str, rules: Rules) -> str:
    """Returns the summary of `rule`, and names any options of `rules` that change it."""
    words, setting = SUMMARIES[rule], settings(rules).get(rule)
    if setting and isinstance(OPTIONS[rule].of(rules), str):  # each value has its own text
        words = setting.first_sentence
    return f"{words} {exceptions_to(rule, rules)}".strip()
