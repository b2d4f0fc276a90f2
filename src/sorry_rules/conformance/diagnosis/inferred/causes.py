"""Groups many symptoms into few causes, so that each fault is reported once.

Lost moves are explained by the best theory about their traits (see `missing_moves`). Every other
symptom has a list of suspect rules, and is assigned if possible to one that an earlier cause
already blames. Both steps start with the simplest positions, and rulings come last. Every symptom
ends up in a cause that explains it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import attrs

from sorry_rules.conformance.diagnosis.inferred.differences import (
    IMPOSSIBLE,
    TWO_PAWNS,
    WRONG_END,
    Symptom,
)
from sorry_rules.conformance.diagnosis.inferred.extra_boards import attempts
from sorry_rules.conformance.diagnosis.inferred.missing_moves import (
    Scales,
    Theory,
    name_of,
    theories,
)
from sorry_rules.conformance.traits.moves import rule_of
from sorry_rules.conformance.traits.pawns import slide_at
from sorry_rules.core.board import SAFETY
from sorry_rules.core.cards import Card, card_order

_MOST_THEORIES_A_RULE = 4
_MOST_CARDS_IN_AN_ID = 3

# One fault often shows as two kinds of symptom: with a move that it affects, and with a pass.
_WITH_A_PASS = {"allowed": "pass", "turn": "turn-after-pass"}


@attrs.define(eq=False)
class Cause:
    """A fault and the symptoms that it explains. `shows` recognises it in a smaller position."""

    id: str
    shows: Callable[[Symptom], bool]
    symptoms: list[Symptom]
    ruling: bool = False

    @property
    def rule(self) -> str:
        return rule_of(self.id)


def find_causes(symptoms: list[Symptom], right: Sequence[frozenset[str]]) -> list[Cause]:
    """Returns the causes of the symptoms. `right` has the traits of each correctly played move."""
    symptoms = sorted(symptoms, key=lambda symptom: symptom.trial.case.size())
    causes, rest = _explain_lost(symptoms, right)
    causes += _explain_others([symptom for symptom in rest if not symptom.ruling], causes)
    by_rule = {cause.rule: cause for cause in reversed(causes)}
    by_ruling: dict[str, list[Symptom]] = defaultdict(list)
    for symptom in (each for each in rest if each.ruling):
        others = (rule for rule in symptom.suspects if rule in by_rule and rule != symptom.ruling)
        if rule := next(others, None):  # a fault explains it as well as the ruling does
            by_rule[rule].symptoms.append(symptom)
        elif not symptom.board or symptom.board.is_possible(symptom.trial.case.state):
            by_ruling[symptom.ruling].append(symptom)
    return causes + [_by_ruling(*each) for each in by_ruling.items()]


def _explain_others(symptoms: list[Symptom], earlier: list[Cause]) -> list[Cause]:
    convicted = {cause.rule for cause in earlier}
    groups: dict[tuple[str, str], list[Symptom]] = defaultdict(list)
    for symptom in symptoms:
        rule = next((r for r in symptom.suspects if r in convicted), symptom.suspects[0])
        if symptom.kind not in IMPOSSIBLE:
            convicted.add(rule)
        groups[rule, symptom.kind].append(symptom)
    causes = []
    for rule, kind in sorted(groups, key=lambda key: key[1] not in _WITH_A_PASS):
        if group := groups.pop((rule, kind), None):
            twin = rule, _WITH_A_PASS.get(kind, "")
            if twin in groups and _cards(groups[twin]) <= _cards(group):
                causes.append(_by_suspect(rule, (kind, twin[1]), group + groups.pop(twin)))
            else:
                causes.append(_by_suspect(rule, (kind,), group))
    return causes


def _cards(symptoms: list[Symptom]) -> set[Card]:
    """Returns the cards that show the symptoms, or all cards if there are too many for an id."""
    cards = {symptom.trial.case.card for symptom in symptoms}
    return (
        cards
        if len(cards) <= _MOST_CARDS_IN_AN_ID
        else set(symptoms[0].trial.case.state.rules.cards)
    )


def _by_suspect(rule: str, kinds: tuple[str, ...], symptoms: list[Symptom]) -> Cause:
    detail = kinds[0] if len(kinds) == 1 else f"{kinds[0]}-or-pass"
    if detail == TWO_PAWNS:  # so that accepting one way to share a square hides no other
        detail += f"/{','.join(sorted({_sharing(symptom) for symptom in symptoms}))}"
    if len(cards := _cards(symptoms)) <= _MOST_CARDS_IN_AN_ID and detail != "winners":
        detail += f"/{','.join(sorted(cards, key=card_order))}"
        if rule == "turn-order" and all("draw-again" in s.suspects for s in symptoms):
            rule = "draw-again"  # the turn stays after these cards alone

    def shows(symptom: Symptom) -> bool:
        return symptom.kind == kinds[0] and rule in symptom.suspects and not symptom.ruling

    return Cause(f"{rule}/{detail}", shows, symptoms)


def _sharing(symptom: Symptom) -> str:
    """Classifies a shared square: `safety`, `slide-end`, or else `own` or `other` colour."""
    assert symptom.board
    square = symptom.board.shared_square()
    assert square is not None
    if square in SAFETY:
        return "safety"
    if slide_at(symptom.trial.case.state, square)[-1:] == (square,):
        return "slide-end"
    is_own = any(squares.count(square) > 1 for squares in symptom.board.pawns)
    return "own" if is_own else "other"


def _by_ruling(rule: str, symptoms: list[Symptom]) -> Cause:
    return Cause(f"{rule}/ruling", lambda symptom: symptom.ruling == rule, symptoms, ruling=True)


def _explain_lost(
    symptoms: list[Symptom], right: Sequence[frozenset[str]]
) -> tuple[list[Cause], list[Symptom]]:
    """Returns the causes of the lost moves, and the symptoms that those leave unexplained."""
    if not any(symptom.traits for symptom in symptoms):
        return [], symptoms
    scales = Scales(symptoms, right)
    found: dict[Theory, Cause] = {}
    for index, seed in enumerate(symptoms):
        if seed.traits and not seed.ruling and scales.waiting >> index & 1:
            theory = max(theories(seed.traits), key=scales.weigh)
            covered = scales.covered(theory) & scales.waiting
            found[theory] = _by_traits(theory, _chosen(symptoms, covered))
            scales.waiting -= covered
    rest = _without_side_effects(_chosen(symptoms, scales.waiting), found)
    return _few_for_each_rule(list(found.values())), rest


def _without_side_effects(symptoms: list[Symptom], found: dict[Theory, Cause]) -> list[Symptom]:
    """Assigns to each theory the extra boards that its moves explain, and returns the rest.

    If the engine plays a move wrongly, it may also play it where it is not legal, or end on a board
    that looks like another move's. A move still explains only one board, or a split one for each
    order.
    """
    misplayed = {theory: cause for theory, cause in found.items() if _is_misplayed(cause)}
    lost = (symptom for cause in found.values() for symptom in cause.symptoms)
    boards = Counter((s.trial, s.move) for s in lost if s.is_replaced and not s.ruling)
    rest: list[Symptom] = []
    for symptom in symptoms:
        meant = {}
        if misplayed and symptom.board and symptom.kind in ("allowed", "pass"):
            meant = attempts(symptom.trial.case, symptom.board)
        fitting = (
            (move, cause)
            for move, traits in meant.items()
            for theory, cause in misplayed.items()
            if _fits(theory, traits) and boards[symptom.trial, move] < len(move.steps)
        )
        move, cause = next(fitting, (None, None))
        boards[symptom.trial, move] += 1
        (cause.symptoms if cause else rest).append(symptom)
    return rest


def _is_misplayed(cause: Cause) -> bool:
    """Returns whether the engine mostly plays these moves wrongly, rather than omitting them.

    An engine that only judges moves cannot show the difference, so its moves count as misplayed.
    """
    replaced = [
        symptom for symptom in cause.symptoms if symptom.is_replaced or symptom.trial.case.move
    ]
    return 2 * len(replaced) > len(cause.symptoms)


def _fits(theory: Theory, traits: frozenset[str]) -> bool:
    """Returns whether a move with these traits matches the theory.

    A move that was not played has no `wrong-end` trait, so any trait of the same rule matches that.
    """
    if theory[0].endswith(WRONG_END):
        return rule_of(theory[0]) in map(rule_of, traits) and traits.issuperset(theory[1:])
    return traits.issuperset(theory)


def _few_for_each_rule(causes: list[Cause]) -> list[Cause]:
    """Merges the later causes of a rule that has too many for a list of them to be useful.

    The merged cause's id includes its number of cases, so that accepting it cannot hide a fault
    that appears later.
    """
    kept = []
    for rule in dict.fromkeys(cause.rule for cause in causes):
        alike = [cause for cause in causes if cause.rule == rule]
        if len(alike) > _MOST_THEORIES_A_RULE:
            alike, others = alike[: _MOST_THEORIES_A_RULE - 1], alike[_MOST_THEORIES_A_RULE - 1 :]
            symptoms = [symptom for cause in others for symptom in cause.symptoms]
            count = len({symptom.trial for symptom in symptoms})
            alike.append(Cause(f"{rule}/others/{count}", others[0].shows, symptoms))
        kept += alike
    return kept


def _chosen(symptoms: list[Symptom], bits: int) -> list[Symptom]:
    flags = f"{bits:b}"[::-1]
    return [symptom for symptom, flag in zip(symptoms, flags, strict=False) if flag == "1"]


def _by_traits(theory: Theory, symptoms: list[Symptom]) -> Cause:
    def shows(symptom: Symptom) -> bool:
        return symptom.traits.issuperset(theory) and not symptom.ruling

    return Cause(name_of(theory), shows, sorted(symptoms, key=lambda symptom: not shows(symptom)))
