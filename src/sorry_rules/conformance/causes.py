"""From many symptoms to few causes, so that one fault is named once.

Lost moves are explained by their marks: the best cause is the mark, perhaps narrowed by a second
one, that covers most lost moves and hardly any that the engine got right. Other symptoms come
with suspects, and a rule that is already convicted takes those that it could explain. Both go
from the simplest position up, and rulings come last.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import attrs

from sorry_rules.conformance.marks import rule_of
from sorry_rules.conformance.reading import VAGUE
from sorry_rules.conformance.symptoms import WRONG_END, Symptom
from sorry_rules.core.cards import CARDS, SEVEN, Card

_ECHO = 8
_MOST_FINDINGS_A_RULE = 4
_MOST_CARDS_IN_AN_ID = 3

# Of two marks that explain the same moves, the one that is further on here is the more telling.
_RULES = (
    *("card-distance", "backward", "leave-start", "eleven-optional", "sorry-card"),
    *(
        "sorry-four",
        "eleven-switch",
        "seven-split",
        "any-start",
        "keep-sorry",
        "safety-entry",
        "exact-home",
    ),
    *("jump", "bump", "slide", "own-slide", "slide-bump", "slides", "safety-protects", "teams"),
    *("one-per-square", "game-over", "overshoot", "partner-switch", "both-slide"),
)

# Marks that many moves have by chance. They are blamed only on real evidence.
_INCIDENTAL = {
    *("slide/passing", "slide/square-before", "slide/square-after", "slide/further-along"),
    *("slide/last-square", "safety-entry/another-colours", "game-over/one-pawn-left"),
}


@attrs.define(eq=False)
class Cause:
    """A fault, the symptoms that it explains, and a test for it in a smaller position."""

    rule: str
    detail: str
    shows: Callable[[Symptom], bool]
    symptoms: list[Symptom]
    ruling: bool = False

    @property
    def id(self) -> str:
        return f"{self.rule}/{self.detail}"


def find_causes(
    symptoms: list[Symptom], right: Sequence[frozenset[str]], asked: Mapping[Card, int]
) -> list[Cause]:
    """`right` is the marks of each move that the engine got right; `asked`, the cases by card."""
    symptoms = sorted(symptoms, key=lambda symptom: symptom.trial.case.size())
    causes, rest = _explain_lost(symptoms, right)
    convicted = {cause.rule for cause in causes}
    groups: dict[tuple[str, str], list[Symptom]] = defaultdict(list)
    for symptom in rest:
        if not symptom.ruling:
            rule = next((r for r in symptom.suspects if r in convicted), symptom.suspects[0])
            convicted.add(rule)
            groups[rule, symptom.kind].append(symptom)
    causes += (_by_suspect(rule, kind, group) for (rule, kind), group in groups.items())
    by_ruling: dict[str, list[Symptom]] = defaultdict(list)
    for symptom in rest:
        if symptom.ruling and not convicted.intersection(symptom.suspects) - {symptom.ruling}:
            by_ruling[symptom.ruling].append(symptom)
    return _without_echoes(causes, asked) + [_by_ruling(*each) for each in by_ruling.items()]


def _without_echoes(causes: list[Cause], asked: Mapping[Card, int]) -> list[Cause]:
    """Give a few boards that could only be read vaguely to a far larger cause, if there is one."""
    for cause in list(causes):
        largest = max(causes, key=lambda each: len(each.symptoms))
        cases = sum(asked[card] for card in {s.trial.case.card for s in cause.symptoms})
        is_few = len(cause.symptoms) * _ECHO < min(len(largest.symptoms), cases)
        is_vague = cause.rule in VAGUE or len(cause.symptoms) <= 2
        if is_few and is_vague and cause.symptoms[0].is_reading:
            largest.symptoms += cause.symptoms
            causes.remove(cause)
    return causes


def _by_suspect(rule: str, kind: str, symptoms: list[Symptom]) -> Cause:
    cards = [card for card in CARDS if any(s.trial.case.card is card for s in symptoms)]
    detail = kind
    if len(cards) <= _MOST_CARDS_IN_AN_ID:
        detail += f"/{','.join(cards)}"
        if rule == "turn-order" and all("draw-again" in s.suspects for s in symptoms):
            rule = "draw-again"  # the turn stays after these cards alone
    return Cause(
        rule, detail, lambda s: s.kind == kind and rule in s.suspects and not s.ruling, symptoms
    )


def _by_ruling(rule: str, symptoms: list[Symptom]) -> Cause:
    return Cause(rule, "ruling", lambda symptom: symptom.ruling == rule, symptoms, ruling=True)


def _rank(mark: str) -> int:
    rule = rule_of(mark)
    return _RULES.index(rule) if rule in _RULES else -1


def _bit_sets(rows: Sequence[frozenset[str]]) -> dict[str, int]:
    """For each mark, a bit for each row that has it."""
    bits: dict[str, bytearray] = defaultdict(lambda: bytearray(len(rows) // 8 + 1))
    for index, marks in enumerate(rows):
        for mark in marks:
            bits[mark][index // 8] |= 1 << index % 8
    return defaultdict(int, {mark: int.from_bytes(each, "little") for mark, each in bits.items()})


def _theories(marks: frozenset[str]) -> Iterator[tuple[str, ...]]:
    for mark in sorted(marks):
        if _rank(mark) >= 0:
            yield (mark,)
            yield from (
                (mark, other)
                for other in sorted(marks)
                if other != mark and not other.endswith(WRONG_END)
            )


class _Scales:
    """Weighs theories. Sets of symptoms, and of right moves, are the bits of an integer."""

    def __init__(self, symptoms: Sequence[Symptom], right: Sequence[frozenset[str]]) -> None:
        self.lost_with = _bit_sets([symptom.marks for symptom in symptoms])
        self.right_with = _bit_sets(right)
        self.hinted = sum(bits for mark, bits in self.lost_with.items() if mark.endswith(WRONG_END))
        self.waiting = (1 << len(symptoms)) - 1
        self.convicted: set[str] = set()

    def covered(self, theory: tuple[str, ...]) -> int:
        return self.lost_with[theory[0]] & self.lost_with[theory[-1]]

    def weigh(self, theory: tuple[str, ...]) -> float:
        first, last, rule = theory[0], theory[-1], rule_of(theory[0])
        covered = self.covered(theory)
        against = (self.right_with[first] & self.right_with[last]).bit_count()
        fresh = covered & self.waiting
        weight = fresh.bit_count() - 0.6 * (len(theory) > 1)  # a narrow theory needs support
        weight *= (covered.bit_count() / (covered.bit_count() + against)) ** 3
        if first.endswith(WRONG_END):
            weight *= 0.35
        elif _rank(first) < _RULES.index("safety-entry"):
            # A card's own rule is to blame only if the boards show no wrong bump or slide.
            otherwise = fresh & self.hinted & ~self.lost_with[f"{rule}/{WRONG_END}"]
            weight *= 1 - 0.8 * (otherwise.bit_count() / fresh.bit_count()) ** 2
        else:
            weight *= (
                1
                + 0.1
                * (fresh & self.lost_with[f"{rule}/{WRONG_END}"]).bit_count()
                / fresh.bit_count()
            )
        weight *= 3 if rule in self.convicted else 1
        # Near ties go to the simpler theory, and then to the more telling mark.
        weight *= 1.25 if len(theory) == 1 else 1 if rule_of(last) else 1.01
        return weight * (1 + 1e-4 * (-1 if first in _INCIDENTAL else _rank(first)))


def _explain_lost(
    symptoms: list[Symptom], right: Sequence[frozenset[str]]
) -> tuple[list[Cause], list[Symptom]]:
    """The causes of the lost moves, and the symptoms that they leave unexplained."""
    if not any(symptom.marks for symptom in symptoms):
        return [], symptoms
    scales = _Scales(symptoms, right)
    causes: list[Cause] = []
    for index, seed in enumerate(symptoms):
        if seed.ruling or not seed.marks or not scales.waiting >> index & 1:
            continue
        theory = max(_theories(seed.marks), key=scales.weigh)
        covered = scales.covered(theory) | _side_effects(symptoms, theory)
        cause = _by_marks(theory, _chosen(symptoms, covered & scales.waiting))
        scales.waiting &= ~covered
        scales.convicted.add(cause.rule)
        alike = [each for each in causes if each.rule == cause.rule]
        if len(alike) < _MOST_FINDINGS_A_RULE:
            causes.append(cause)
        else:
            alike[-1].symptoms += cause.symptoms
            alike[-1].detail = "others"
    return causes, _chosen(symptoms, scales.waiting)


def _side_effects(symptoms: Sequence[Symptom], theory: tuple[str, ...]) -> int:
    """The odd boards of splits, switches and near misses in which the theory has a part."""
    bits = 0
    for index, symptom in enumerate(symptoms):
        case = symptom.trial.case
        if symptom.is_reading and (symptom.ruling or case.card is SEVEN or case.move):
            bits |= any(marks.issuperset(theory) for marks in symptom.trial.all_marks) << index
    return bits


def _chosen(symptoms: list[Symptom], bits: int) -> list[Symptom]:
    flags = f"{bits:b}"[::-1]
    return [symptom for symptom, flag in zip(symptoms, flags, strict=False) if flag == "1"]


def _by_marks(theory: tuple[str, ...], symptoms: list[Symptom]) -> Cause:
    rule, _, detail = theory[0].partition("/")
    for other in theory[1:]:
        detail += "/" + other.removesuffix("/any").strip("/").replace("/", "-")

    def shows(symptom: Symptom) -> bool:
        return symptom.marks.issuperset(theory) and not symptom.ruling

    return Cause(rule, detail, shows, sorted(symptoms, key=lambda symptom: not shows(symptom)))
