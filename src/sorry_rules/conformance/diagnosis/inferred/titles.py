"""States an inferred cause as one sentence, which is true of every symptom that it holds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sorry_rules.conformance.diagnosis.inferred.differences import TWO_PAWNS, UNREAD, Symptom
from sorry_rules.conformance.diagnosis.inferred.readings import BUMPED_PAWN
from sorry_rules.conformance.diagnosis.inferred.wrong_endings import mishap
from sorry_rules.conformance.traits.words import pawn_that
from sorry_rules.core.cards import Card, card_name, card_order
from sorry_rules.core.messages import join_words
from sorry_rules.core.play import apply

_MOST_CARDS_NAMED = 3
_REFUSED = "has no such move"

# By the kind of breach, or else by the rule that an extra move breaks.
_BREACHES = {
    TWO_PAWNS: "a move can leave two pawns on one square",
    "impossible-board": "the engine returns a board that cannot exist",
    UNREAD: "the engine returns a board that no legal move gives",
    BUMPED_PAWN: "when the first part of a split bumps the second pawn, the split still goes on",
    "moves-after-the-end": "the engine still moves pawns after the game is won",
    "winners": "the engine names the wrong winners",
    "saved-cards": "the saved Sorry! cards are wrong after a move",
    "no-keep": "the card cannot always be kept",
    "no-pass": "the engine offers no pass where the rules allow one",
    "pass": "the board can stay as it is, although the player has to move",
    "own-square/pass": "the board can stay as it is, as if a pawn left Start onto its own colour",
    "sorry-card/on-partner": "Sorry! can take a partner's place while an opponent is on the track",
    "eleven-switch/on-partner": "a pawn can switch with its partner",
    "card-distance": "a pawn can move by a count that the card does not have",
    "own-pawns": "a player can move an opponent's pawn",
    "own-square": "a pawn can land on its own colour",
    "leave-start": "a pawn leaves Start in a way that the card does not allow",
    "any-start": "a pawn leaves Start in a way that the card does not allow",
    "exact-home": "a pawn can move by a count that is too large for Home",
    "home-is-final": "a pawn can move out of Home",
    "safety-entry": "a pawn can go past its Safety entry",
    "safety-protects": "a pawn that is not on the track can be bumped or switched",
    "backward": "a pawn can back into Safety",
    "sorry-card": "the card makes a move other than from Start onto an opponent",
    "partner-switch": "partners can switch when the rules do not allow it",
    "seven-split": "the card can be split in a way that the rules do not allow",
}
_DETAILS = {
    "slide-head": " at the head of a slide",
    "partners-pawn": " when a player moves the partner's pawn",
    "split": " in a split",
}
_RULINGS = {
    "split-order": "A split whose order matters is {}.",
    "switch-slide": "A switch that involves a slide is {}.",
    "null-move": "A move that leaves the board unchanged does not count as a move.",
    "keep-sorry": "A saved Sorry! card is played at other times, or with another effect.",
}


def cards_of(symptoms: Sequence[Symptom]) -> list[Card]:
    """Returns the cards that show the symptoms, or none if there are too many to name."""
    cards = sorted({symptom.trial.case.card for symptom in symptoms}, key=card_order)
    return cards if len(cards) <= _MOST_CARDS_NAMED else []


def of_lost(trait: str, others: Sequence[str], symptoms: Sequence[Symptom], is_always: bool) -> str:
    """Returns the title for lost moves that have `trait`, and one of the `others` if any."""
    mishaps = Counter(
        mishap(each.trial.case.state, each.move, each.board) if each.board else _REFUSED
        for each in symptoms
        if each.move
    )
    if trait == "safety-protects/same-number" and not others:
        return "Safety squares are shared between colours."
    if set(mishaps) == {_REFUSED}:
        return pawn_that(trait, others, "cannot" if is_always else "cannot always") + "."
    does = sorted(mishaps, key=lambda words: (words == _REFUSED, -mishaps[words]))
    does[1:] = ["goes wrong in another way"] if len(does) > 2 else does[1:]
    return f"{pawn_that(trait, others)} {'' if is_always else 'sometimes '}{', or '.join(does)}."


def of_breach(
    rule: str, kind: str, detail: str, cards: list[Card], symptoms: Sequence[Symptom]
) -> str:
    """Returns the title for symptoms that share a kind of breach of `rule`."""
    if kind.startswith("turn"):
        words = ", and ".join(_turns(symptoms))
        words += " after a pass" if kind == "turn-after-pass" else ""
    else:
        known = (_BREACHES.get(key) for key in (f"{rule}/{kind}", kind, rule))
        words = next(filter(None, known), f"the engine has a move that {rule} forbids")
    words += _DETAILS.get(detail, "") if rule != "seven-split" else ""
    words = f"with {join_words(map(card_name, cards), 'or')}, {words}" if cards else words
    return f"{words[0].upper()}{words[1:]}."


def _turns(symptoms: Sequence[Symptom]) -> Iterator[str]:
    """Yields each way in which the next turn is wrong, with the order that the engine plays."""
    seen = [
        (each.trial.case.state, each.board.turn, apply(each.trial.case.state, each.move).turn)
        for each in symptoms
        if each.board and each.move
    ]
    if any(theirs is state.turn for state, theirs, _ in seen):
        yield "a player whose turn should end can get another"
    if any(ours is state.turn for state, _, ours in seen):
        yield "a player who should draw again can lose the turn"
    passed = [(state, theirs) for state, theirs, ours in seen if state.turn not in (theirs, ours)]
    if passed:
        seats = max((state.players for state, _ in passed), key=len)
        after = {state.turn: theirs for state, theirs in passed if state.players == seats}
        order = [seats[0]]
        while (color := after.get(order[-1])) and color not in order:
            order.append(color)
        steps = join_words(f"from {one} to {other}" for one, other in after.items())
        if len(order) == len(seats) == len(after):
            yield f"the turn passes in the order {', '.join(order)}"
        else:
            yield f"the turn can pass {steps} when {join_words(seats)} are playing"


def of_ruling(rule: str, symptoms: Sequence[Symptom]) -> str:
    is_played = any(symptom.board for symptom in symptoms)
    return _RULINGS[rule].format("played in another way" if is_played else "not always offered")
