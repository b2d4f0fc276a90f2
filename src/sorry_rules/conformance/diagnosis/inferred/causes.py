"""From many symptoms to few causes, so that one fault is named once.

Lost moves are explained by the best theory about their traits. Other symptoms come with suspects,
and a rule that is already convicted takes those that it could explain. Both go from the simplest
position up, and rulings come last.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import attrs

from sorry_rules.conformance.diagnosis.inferred.differences import Symptom
from sorry_rules.conformance.diagnosis.inferred.extra_boards import VAGUE
from sorry_rules.conformance.diagnosis.inferred.missing_moves import Scales, Theory, theories
from sorry_rules.core.cards import CARDS, SEVEN, Card

_ECHO = 8  # a cause that is so many times smaller than another may be its echo
_MOST_FINDINGS_A_RULE = 4
_MOST_CARDS_IN_AN_ID = 3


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
    """`right` is the traits of each move that the engine got right; `asked`, the cases by card."""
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


def _explain_lost(
    symptoms: list[Symptom], right: Sequence[frozenset[str]]
) -> tuple[list[Cause], list[Symptom]]:
    """The causes of the lost moves, and the symptoms that they leave unexplained."""
    if not any(symptom.traits for symptom in symptoms):
        return [], symptoms
    scales = Scales(symptoms, right)
    causes: list[Cause] = []
    for index, seed in enumerate(symptoms):
        if seed.ruling or not seed.traits or not scales.waiting >> index & 1:
            continue
        theory = max(theories(seed.traits), key=scales.weigh)
        covered = scales.covered(theory) | _side_effects(symptoms, theory)
        cause = _by_traits(theory, _chosen(symptoms, covered & scales.waiting))
        scales.waiting &= ~covered
        alike = [each for each in causes if each.rule == cause.rule]
        if len(alike) < _MOST_FINDINGS_A_RULE:
            causes.append(cause)
        else:
            alike[-1].symptoms += cause.symptoms
            alike[-1].detail = "others"
    return causes, _chosen(symptoms, scales.waiting)


def _side_effects(symptoms: Sequence[Symptom], theory: Theory) -> int:
    """The odd boards of splits, switches and near misses in which the theory has a part."""
    bits = 0
    for index, symptom in enumerate(symptoms):
        case = symptom.trial.case
        if symptom.is_reading and (symptom.ruling or case.card is SEVEN or case.move):
            bits |= any(traits.issuperset(theory) for traits in symptom.trial.all_traits) << index
    return bits


def _chosen(symptoms: list[Symptom], bits: int) -> list[Symptom]:
    flags = f"{bits:b}"[::-1]
    return [symptom for symptom, flag in zip(symptoms, flags, strict=False) if flag == "1"]


def _by_traits(theory: Theory, symptoms: list[Symptom]) -> Cause:
    rule, _, detail = theory[0].partition("/")
    for other in theory[1:]:
        detail += "/" + other.removesuffix("/any").strip("/").replace("/", "-")

    def shows(symptom: Symptom) -> bool:
        return symptom.traits.issuperset(theory) and not symptom.ruling

    return Cause(rule, detail, shows, sorted(symptoms, key=lambda symptom: not shows(symptom)))
