"""Reads each card's powers from an engine's answers, and says how they differ from the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sorry_rules.conformance.boards import offset
from sorry_rules.conformance.diagnosis.exact.sightings import lone_moves
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.board import Geometry
from sorry_rules.core.card_options import write_definitions
from sorry_rules.core.cards import NUMBERS, SORRY, Card, Powers, card_name
from sorry_rules.core.errors import InvalidStateError
from sorry_rules.core.messages import join_words
from sorry_rules.core.rules import Rules, card_powers, cards_that, with_options

_RARE = 5  # a count is put down to another fault if the commonest is this many times as frequent

# For each power: its rule, the id's detail if a card gains it, and what the card then does.
_POWERS = {
    "start": ("leave-start", "allowed", "take a pawn out of Start"),
    "split": ("seven-split", "can-split", "be split between pawns"),
    "switch": ("eleven-switch", "can-switch", "switch pawns"),
    "again": ("draw-again", "turn", "give another turn"),
}


class CardChange(NamedTuple):
    """Gives `cards` a power or takes it away. The power `counts` has the signed counts instead."""

    cards: tuple[Card, ...]
    power: str
    value: bool | tuple[int, ...]

    def applied(self, rules: Rules) -> Rules:
        """Returns `rules` with this change. Raises `InvalidStateError` if no card can be so."""
        cards = _defined(rules)
        for card in self.cards:
            if isinstance(self.value, tuple):
                forward = tuple(sorted(count for count in self.value if count > 0))
                back = tuple(sorted(-count for count in self.value if count < 0))
                cards[card] = cards[card]._replace(forward=forward, back=back)
            else:
                cards[card] = cards[card]._replace(**{self.power: self.value})  # type: ignore[arg-type]
            if cards[card] == Powers():
                raise InvalidStateError("a card needs a power")
        options = write_definitions({card: cards.get(card) for card in NUMBERS}, {})
        absent = (f"card-{card}:none" for card in NUMBERS if card not in cards)
        return with_options(rules, {"card_options": (*options, *absent)})

    def undone(self, rules: Rules, declared: Rules) -> Rules:
        """Returns `rules` without this change."""
        usual = with_options(rules, {"card_options": declared.card_options})
        with suppress(InvalidStateError):
            value = getattr(_defined(usual)[self.cards[0]], self.power)
            return self._replace(value=value).applied(rules)
        return usual

    def described(self, declared: Rules) -> tuple[str, str]:
        """Returns the id and the title of this change's finding."""
        subject = join_words(map(card_name, self.cards), "or").capitalize()
        cards = ",".join(self.cards)
        if isinstance(self.value, tuple):
            right = card_powers(declared)[self.cards[0]].counts
            lost = [count for count in right if count not in self.value]
            detail = f"back-{-lost[0]}" if lost and lost[0] < 0 else f"forward-{cards}"
            if len(lost) != 1:
                detail = f"counts/{cards}"
            elif lost[0] < 0 and declared.card_options:  # other cards may have the same count
                detail += f"/{cards}"
            title = (
                f"{subject} moves a pawn {_ways(self.value)}, and should move it {_ways(right)}."
            )
            return f"card-distance/{detail}", title
        rule, gained, deed = _POWERS[self.power]
        if self.value:
            return f"{rule}/{gained}/{cards}", f"{subject} can {deed}."
        is_every_card = list(self.cards) == cards_that(self.power, declared)
        id = f"{rule}/any" if is_every_card else f"{rule}/any/{cards}"
        return id, f"{subject} cannot {deed}."


def _ways(counts: tuple[int, ...]) -> str:
    ways = [f"forward {count}" if count > 0 else f"back {-count}" for count in counts]
    return join_words(ways or ["by no count"], "or")


def _defined(rules: Rules) -> dict[Card, Powers]:
    """Returns the number cards' powers, less the one that `any-start` gives to them all."""
    cards = card_powers(with_options(rules, {"any_start": False}))
    return {card: powers for card, powers in cards.items() if card is not SORRY}


def card_changes(
    rules: Rules, geometry: Geometry, card: Card, trials: Sequence[Trial]
) -> Iterator[CardChange]:
    """Yields each change of one power that could explain `trials`, which all have this card."""
    if not (powers := _defined(rules).get(card)):
        return
    slide_ends = {slide.squares[-1] for slide in geometry.slides}
    seen = Counter(
        offset(end, source)
        for trial in trials
        for _, source, end in lone_moves(trial)
        if isinstance(source, int) and isinstance(end, int) and end not in slide_ends
    )
    counts = {n for n in seen if abs(n) <= len(NUMBERS) and _RARE * seen[n] > max(seen.values())}
    if trials[0].played and counts.intersection(powers.counts):
        counts.update(powers.counts)  # a log does not show the counts that nobody chose
    if counts != set(powers.counts):
        yield CardChange((card,), "counts", tuple(counts))
    yield from (CardChange((card,), power, not getattr(powers, power)) for power in _POWERS)


def changes_made(played: Rules, declared: Rules) -> Iterator[CardChange]:
    """Yields how the cards of `played` differ. Cards that gain or lose one power count as one."""
    theirs = _defined(played)
    ours = _defined(with_options(played, {"card_options": declared.card_options}))
    for card, powers in theirs.items():
        if powers.counts != ours[card].counts:
            yield CardChange((card,), "counts", powers.counts)
    for power in _POWERS:
        changed = [c for c in theirs if getattr(theirs[c], power) != getattr(ours[c], power)]
        for value in (False, True):
            if cards := tuple(c for c in changed if getattr(theirs[c], power) == value):
                yield CardChange(cards, power, value)
