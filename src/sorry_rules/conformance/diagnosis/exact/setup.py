"""Checks the two things that no move reveals: the deck and the opening position."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from sorry_rules.conformance.boards import Outcome, changes, pawns_of, read_outcome
from sorry_rules.conformance.report.values import Finding
from sorry_rules.core.board import START, Geometry
from sorry_rules.core.cards import Card, card_name, read_card
from sorry_rules.core.colors import read_players
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import excerpt, join_words
from sorry_rules.core.rules import OPTIONS, Rules, with_options
from sorry_rules.core.state import State, initial_state
from sorry_rules.notation.fields import as_int, as_object

_BY_CHANCE = 1e-9  # a card's count in a log is reported only if chance is less likely than this
ENOUGH_DRAWS = 250  # with fewer, even a card that never comes could be luck


@attrs.define
class DeckAndOpening:
    """The deck and opening that an engine declares, and the cards that its log shows it drawing."""

    deck: dict[str, int] | None = None  # counts by name, including cards not in the game
    opening: tuple[State, Outcome] | None = None  # the correct opening, and the engine's
    drawn: Counter[Card] = attrs.field(factory=Counter)
    notes: list[str] = attrs.field(factory=list)

    def read(self, hello: Mapping[str, Any], rules: Rules) -> None:
        """Reads `deck` and `opening` from the reply to `hello`.

        They are optional, so a malformed one causes only a note.
        """
        for field, read in (("deck", _read_deck), ("opening", _read_opening)):
            try:
                if hello.get(field) is not None:
                    setattr(self, field, read(hello[field], rules))
            except SorryError as error:
                self.notes.append(f"The {field} in hello cannot be read: {excerpt(error, 200)}.")

    def checked(self) -> Iterator[str]:
        if self.deck is not None or self.drawn.total() >= ENOUGH_DRAWS:
            yield "deck"
        if self.opening:
            yield "opening"

    def closest(self, rules: Rules, geometry: Geometry) -> Rules:
        """Returns `rules` with the engine's deck and opening, where options can express them."""
        for size in OPTIONS["deck"].values:
            if self.deck == dict(with_options(rules, {"deck_size": size}).deck):
                rules = with_options(rules, {"deck_size": size})
        if self.opening:
            theirs = self.opening[1].by_color()
            out = {c: [s for s in squares if s is not START] for c, squares in theirs.items()}
            if not any(out.values()) or out == {c: [geometry.circle(c)] for c in out}:
                rules = with_options(rules, {"quick_start": any(out.values())})
            if (count := max(map(len, theirs.values()))) in OPTIONS["pawns"].values:
                rules = with_options(rules, {"pawns": count})
        return rules

    def findings(self, rules: Rules) -> Iterator[Finding]:
        opening = initial_state(rules=rules)
        if self.deck is not None and self.deck != dict(rules.deck):
            yield _wrong_deck(self.deck, opening)
        if odd := [card for card in rules.cards if _is_odd(self.drawn, card, rules)]:
            total = self.drawn.total()
            counts = (
                f"{card_name(c)} comes {self.drawn[c]:,} times and should come about"
                f" {total * rules.deck[c] / rules.deck.total():,.0f} times"
                for c in odd
            )
            words = f"In the log's {total:,} cards, {join_words(counts)}."
            yield _finding(f"deck/draws/{','.join(odd)}", words, opening, odd[0], exact=False)
        if self.opening and self.opening[1].pawns != pawns_of(self.opening[0]):
            yield _wrong_opening(*self.opening)


def deck_card(name: object) -> str:
    """Reads a card of an engine's deck. Some wrongly built decks have a 13, which is accepted."""
    return str(name) if str(name) == "13" else read_card(name, "deck")


def _read_deck(given: object, rules: Rules) -> dict[str, int]:
    deck: dict[str, int] = dict.fromkeys(rules.cards, 0)
    for name, number in as_object(given, "deck").items():
        if count := as_int(number, "a count"):
            deck[deck_card(name)] = count
    return deck


def _wrong_deck(theirs: Mapping[str, int], opening: State) -> Finding:
    ours: dict[str, int] = dict.fromkeys(theirs, 0) | dict(opening.rules.deck)
    wrong = [name for name in theirs if theirs[name] != ours[name]]
    counts = (f"{theirs[name]} of the card {name}, not {ours[name]}" for name in wrong)
    words = f"The engine's deck has {'; '.join(counts)}."
    card = next((card for card in opening.rules.cards if card in wrong), opening.rules.cards[0])
    return _finding(f"deck/counts/{','.join(wrong)}", words, opening, card, exact=True)


def _read_opening(given: object, rules: Rules) -> tuple[State, Outcome]:
    seats = as_object(as_object(given, "opening", ["pawns"])["pawns"], "pawns")
    right = initial_state(read_players(list(seats), "pawns"), rules=rules)
    return right, Outcome(read_outcome(given, right).pawns)


def _is_odd(drawn: Counter[Card], card: Card, rules: Rules) -> bool:
    """Returns whether a card is drawn under half or over twice as often as due, beyond chance."""
    total, share = drawn.total(), rules.deck[card] / rules.deck.total()
    if total < ENOUGH_DRAWS:
        return False
    seen = drawn[card] / total
    if share / 2 <= seen <= 2 * share or (rules.hand and seen):  # a hand can hold a card back
        return False
    # Chernoff's bound on the chance of a count that is so far off.
    sides = ((seen, share), (1 - seen, 1 - share))
    surprise = sum(found * math.log(found / right) for found, right in sides if found)
    return total * surprise > -math.log(_BY_CHANCE)


def _wrong_opening(right: State, board: Outcome) -> Finding:
    lacking, surplus = changes(pawns_of(right), board.pawns)
    rule = "quick-start" if len(lacking) == len(surplus) else "pawns"
    color = (lacking or surplus)[0][0]
    theirs, ours = (", ".join(map(str, s)) for s in (board.by_color()[color], right.pawns(color)))
    words = f"The engine begins with {color}'s pawns on {theirs}, and should begin with {ours}."
    found = _finding(f"{rule}/opening", words, right, right.rules.cards[0], exact=True)
    return attrs.evolve(found, missing=(str(right),), extra=(board.text(right, right.turn),))


def _finding(id: str, message: str, state: State, card: Card, *, exact: bool) -> Finding:
    return Finding(
        id=id,
        rule=id.partition("/")[0],
        ruling=False,
        count=1,
        title=message,
        message=message,
        state=state,
        card=card,
        move=None,
        missing=(),
        extra=(),
        exact=exact,
    )
