"""Explains the cards and the rules in plain words, without square numbers."""

from sorry_rules.core.board import STANDARD, START
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY, Card
from sorry_rules.core.colors import Color
from sorry_rules.core.move import STEP
from sorry_rules.core.rule_ids import SUMMARIES, summary
from sorry_rules.core.rules import Rules, settings
from sorry_rules.core.tables.draw_again import next_turn
from sorry_rules.core.tables.walks import counts, walk

# Each sentence is true under every rule set in which that rule can refuse a move.
_PLAIN = {
    "own-square": "A pawn may not land on a pawn of its own colour.",
    "own-pawns": "You may move only the pawns of your own side.",
    "must-move": "If you can use the card, you must.",
    "leave-start": "Only a 1 or a 2 takes a pawn out of Start, and only to its start circle.",
    "card-distance": "A pawn must move just as far as the card says, and in its direction.",
    "exact-home": "A pawn needs the exact count to get Home.",
    "home-is-final": "A pawn in Home never moves again.",
    "safety-entry": "A pawn going forward turns into its own Safety zone, and cannot go past it.",
    "backward": "A pawn cannot move backward into Safety.",
    "safety-protects": "A pawn in Start, Safety or Home cannot be bumped or switched.",
    "seven-split": "The parts of a 7 move different pawns forward, and add up to seven.",
    "split-order": "A pawn that is bumped by one part of a 7 cannot take a later part.",
    "eleven-switch": "An 11 switches one of your pawns with a pawn of an opponent.",
    "sorry-card": "A Sorry! card takes a pawn from Start to the square of an opponent's pawn.",
}

# The options that `card_words` and `how_to_play` already cover, so they need no separate summary.
_TOLD = (
    "keep-sorry",
    "any-start",
    "no-redraw",
    "sorry-four",
    "pawns",
    "slides",
    "overshoot",
    "any-split",
)


def rule_words(rule: str, rules: Rules) -> str:
    """Returns a rule in words. An unknown id, which a later release may store, is accepted."""
    if rule not in SUMMARIES:
        return f"The rule {rule} forbids it."
    return _PLAIN.get(rule) or summary(rule, rules)


def card_words(card: Card, rules: Rules) -> str:
    """Returns what a card allows under `rules`, as a phrase such as "move a pawn forward 3"."""
    ways = [
        f"move a pawn {'forward' if count.steps > 0 else 'back'} {abs(count.steps)}"
        for count in counts(rules, card)
    ]
    forward = [count for count in counts(rules, card) if count.steps > 0]
    out = [walk(rules, STANDARD, Color.RED, START, count) for count in forward]
    if any(not isinstance(path, str) and len(path.squares) == 1 for path in out):
        ways.append("bring a pawn out of Start onto its start circle")
    elif any(not isinstance(path, str) for path in out):
        ways[0] += ", which can take it out of Start"
    if card is SEVEN:
        ways.append(
            f"split the 7 steps between {'any of your' if rules.any_split else 'two'} pawns"
        )
    if card is ELEVEN:
        ways.append("switch: one of your pawns and an opponent's change places, both on the track")
    if card is SORRY:
        ways.insert(
            0, "put a pawn from Start in the place of an opponent's on the track, and bump it"
        )
        if rules.can_keep:
            ways.append("keep the card for later")
    again = ", and either way draw again" if next_turn(rules, card, STEP, False).again else ""
    return ", or ".join(ways) + again


def how_to_play(rules: Rules) -> list[str]:
    """Returns the paragraphs of a book's rules page, apart from what each card does."""
    whose = {
        "others": "another colour's slide",
        "own": "a slide of its own colour",
        "all": "any slide",
    }
    backing_out = " A pawn can move backward out of Safety, but never into it."
    told = [
        "Forward is clockwise round the track, the way the arrows point. Each colour turns off"
        " the track into its own Safety zone, the five shaded squares that lead to its Home.",
        "Home is one step after the last Safety square. "
        + (
            "A count that is too large still gets there."
            if rules.overshoot
            else _PLAIN["exact-home"]
        ),
        "A pawn jumps over other pawns, and counts their squares. If it lands on a pawn of another"
        f" colour, it bumps that pawn back to its Start. {_PLAIN['own-square']}",
        _PLAIN["safety-protects"] + (backing_out if rules.safety == "open" else ""),
        "If you can use the card, you must. If you cannot, you pass."
        + ("" if rules.must_switch else " You never have to switch."),
        f"You win when all your {'team' if rules.teams else 'colour'}'s pawns are Home.",
    ]
    if rules.slides in whose:
        slides = (
            f"A pawn that lands on the arrowhead of {whose[rules.slides]} goes on to the end of the"
            " slide. It bumps every pawn on the way, even one of its own colour. The small shapes"
            " on a slide show whose it is."
        )
        told.insert(3, slides)
    if rules.any_start and rules.start == "usual":
        told.append("A pawn that counts its way out of Start counts the start circle first.")
    if rules.can_keep:
        told.append(
            "A Sorry! card that you keep is saved. Later you may play it in the place of another"
            " card that you draw."
        )
    return told + [summary(name, rules) for name in settings(rules) if name not in _TOLD]
