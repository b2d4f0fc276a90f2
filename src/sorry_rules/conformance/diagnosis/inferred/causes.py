"""Groups many symptoms into few causes, so that each fault is reported once.

Lost moves are explained by the best theory about their traits (see `missing_moves`). Every other
symptom has one or more readings, and takes if possible one whose rule is already known to be
broken. Both steps start with the clearest cases, and rulings come last.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

import attrs

from sorry_rules.conformance.boards import geometry_of, on_board
from sorry_rules.conformance.diagnosis.inferred import titles
from sorry_rules.conformance.diagnosis.inferred.differences import (
    IMPOSSIBLE,
    TWO_PAWNS,
    UNREAD,
    WRONG_END,
    Symptom,
)
from sorry_rules.conformance.diagnosis.inferred.missing_moves import Scales, Theory, theories
from sorry_rules.conformance.diagnosis.inferred.readings import BUMPED_PAWN, ON_PARTNER, Reading
from sorry_rules.conformance.traits.moves import rule_of, traits_of
from sorry_rules.conformance.traits.pawns import slide_at
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.board import HOME, SAFETY
from sorry_rules.core.colors import COLORS
from sorry_rules.core.move import SPLIT
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.rulebook import RULES
from sorry_rules.core.state import side_to_move

_MOST_THEORIES_A_RULE = 4
_NEARLY_ALL = 0.9  # if a smaller share of a theory's moves is lost, its title says "sometimes"

# One fault often shows as two kinds of symptom: with a move that it affects, and with a pass.
_WITH_A_PASS = {"pass": "allowed", "turn-after-pass": "turn"}

# Alone, these traits are the ids of a card that lacks a power, which `exact.cards` reports.
_POWER = re.compile(r"(seven-split|eleven-switch|leave-start)/any|card-distance/(back|forward)-\d+")

# An engine that gives a partner's pawn the player's colour errs in two opposite ways at once.
_BY_THE_PLAYERS_COLOUR = {
    "blocked": ("own-square", "teams/bumping-partner"),
    "carried": ("own-slide", "partners-slide"),
}


@attrs.define(eq=False)
class Cause:
    """A fault and the symptoms that it explains. `shows` recognises it in a smaller position."""

    id: str
    title: str
    shows: Callable[[Symptom], bool]
    symptoms: list[Symptom]
    ruling: bool = False

    @property
    def rule(self) -> str:
        return rule_of(self.id)

    @property
    def trials(self) -> list[Trial]:
        return list(dict.fromkeys(symptom.trial.original for symptom in self.symptoms))


def find_causes(symptoms: list[Symptom], right: Sequence[frozenset[str]]) -> list[Cause]:
    """Returns the causes of the symptoms. `right` has the traits of each correctly played move."""
    symptoms = sorted(symptoms, key=lambda symptom: symptom.trial.case.size())
    causes, rest = _explain_lost(symptoms, right)
    causes += _explain_others(rest, {cause.rule for cause in causes})
    for verb, marks in _BY_THE_PLAYERS_COLOUR.items():
        partners = [cause for cause in causes if "partners-pawn" in cause.id]
        pair = [next((cause for cause in partners if mark in cause.id), None) for mark in marks]
        if pair[0] and pair[1] and pair[0] is not pair[1]:
            title = f"A partner's pawn is {verb} as if it had the player's colour, not its own."
            joined = _joined(f"teams/{verb}-as-the-player", title, [pair[0], pair[1]])
            causes = [*(cause for cause in causes if cause not in pair), joined]
    return causes


def _joined(id: str, title: str, causes: list[Cause]) -> Cause:
    symptoms = [symptom for cause in causes for symptom in cause.symptoms]
    return Cause(id, title, lambda symptom: any(c.shows(symptom) for c in causes), symptoms)


def _blamed(id: str, only_splits: bool) -> str:
    """Returns the id, under the rule of the split if the engine is wrong only in splits."""
    is_sound = rule_of(id) in RULES and rule_of(id) not in ("seven-split", "split-order")
    return f"seven-split/{id}" if is_sound and only_splits else id


def _explain_others(symptoms: list[Symptom], broken: set[str]) -> Iterator[Cause]:
    """Yields the causes of symptoms that no theory explains. `broken` has the theories' rules."""

    def doubt(symptom: Symptom) -> tuple[bool, ...]:
        rules = {each.rule for each in symptom.readings}
        return bool(symptom.ruling), symptom.kind == UNREAD, len(rules) > 1

    groups: dict[tuple[str, str], dict[Symptom, Reading]] = defaultdict(dict)
    rulings: dict[str, list[Symptom]] = defaultdict(list)
    for symptom in sorted(symptoms, key=doubt):
        known = [r for r in symptom.readings if r.rule in broken and r.kind != UNREAD]
        if symptom.ruling and not (known and _explains_too(known[0], symptom, groups)):
            if not symptom.board or symptom.board.is_possible(symptom.trial.case.state):
                rulings[symptom.ruling].append(symptom)
            continue
        reading = (known or symptom.readings)[0]
        groups[reading.rule, reading.kind][symptom] = reading
        if reading.kind not in (*IMPOSSIBLE, UNREAD):
            broken.add(reading.rule)
    for rule, kind in list(groups):
        twin = groups.get((rule, _WITH_A_PASS.get(kind, "")))
        if twin and titles.cards_of([*twin]) == titles.cards_of([*twin, *groups[rule, kind]]):
            twin.update(groups.pop((rule, kind)))
    for (rule, kind), group in groups.items():
        yield from _by_details(rule, kind, group)
    for rule, alike in rulings.items():
        yield _by_ruling(rule, alike)


def _explains_too(
    reading: Reading, symptom: Symptom, groups: dict[tuple[str, str], dict[Symptom, Reading]]
) -> bool:
    """Returns whether a fault that is already found explains a symptom as well as its ruling."""
    return (
        (reading.rule, reading.kind) in groups
        and symptom.kind != UNREAD
        and (reading.rule != symptom.ruling or reading.rule == "split-order")
    )


def _by_details(rule: str, kind: str, group: dict[Symptom, Reading]) -> Iterator[Cause]:
    """Yields one cause if a plain case breaks the rule, and else one for each circumstance."""
    while group:
        details = Counter(detail for each in group.values() for detail in sorted(each.details))
        detail = max(details, key=lambda d: (details[d], d != "split"), default="")
        detail = detail if all(each.details for each in group.values()) else ""
        own = {s: each for s, each in group.items() if not detail or detail in each.details}
        group = {s: each for s, each in group.items() if s not in own}
        yield _by_reading(rule, kind, detail, own)


def _by_reading(rule: str, kind: str, detail: str, group: dict[Symptom, Reading]) -> Cause:
    symptoms = list(group)
    is_named = kind in ("winners", BUMPED_PAWN, ON_PARTNER) or detail not in ("", "split")
    cards = [] if is_named else titles.cards_of(symptoms)
    kinds = {each.kind for each in group.values()}
    parts = [rule, f"{kind}-or-pass" if len(kinds) > 1 else kind]
    parts += [detail] if detail not in ("", "split") else []
    if kind == TWO_PAWNS:  # so that accepting one way to share a square hides no other
        parts.append(",".join(sorted({_sharing(symptom) for symptom in symptoms})))
    if cards:
        parts.append(",".join(cards))
        if rule == "turn-order" and all(len(each.readings) > 1 for each in symptoms):
            parts[0] = "draw-again"  # the turn stays after these cards alone

    def shows(symptom: Symptom) -> bool:
        alike = (each for each in symptom.readings if each.rule == rule and each.kind in kinds)
        return any(not detail or detail in each.details for each in alike)

    id = "/".join(parts)
    if all(symptom.trial.case.powers.split for symptom in symptoms):
        id = _blamed(id, any("split" in each.details for each in group.values()))
    return Cause(id, titles.of_breach(rule, kind, detail, cards, symptoms), shows, symptoms)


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
    title = titles.of_ruling(rule, symptoms)
    return Cause(f"{rule}/ruling", title, lambda each: each.ruling == rule, symptoms, ruling=True)


def _explain_lost(
    symptoms: list[Symptom], right: Sequence[frozenset[str]]
) -> tuple[list[Cause], list[Symptom]]:
    """Returns the causes of the lost moves, and the symptoms that those leave unexplained."""
    if not any(symptom.traits for symptom in symptoms):
        return [], symptoms
    # A move that changes nothing looks like a pass, so it is no evidence that the engine has it.
    scales = Scales(symptoms, [traits for traits in right if "null-move/any" not in traits])
    families: dict[Theory, dict[Theory, list[Symptom]]] = defaultdict(dict)
    for index, seed in enumerate(symptoms):
        if seed.traits and not seed.ruling and scales.waiting >> index & 1:
            theory = max(theories(seed.traits), key=scales.weigh)
            covered = scales.covered(theory) & scales.waiting
            families[_family(theory)][theory] = _chosen(symptoms, covered)
            scales.waiting -= covered
    causes = [_by_traits(family, scales) for family in families.values()]
    rest = _without_side_effects(_chosen(symptoms, scales.waiting), causes)
    return _few_for_each_rule(causes), rest


def _family(theory: Theory) -> Theory:
    """Returns what is common to theories that differ only in a colour, a card or a number."""
    setting = rf"^/({'|'.join(COLORS)})$|\d+"
    return tuple(
        t if rule_of(t) else re.sub(setting, lambda m: "#" * bool(m[1]), t) for t in theory
    )


def _by_traits(family: dict[Theory, list[Symptom]], scales: Scales) -> Cause:
    def shows(symptom: Symptom) -> bool:
        return any(map(symptom.traits.issuperset, family))

    symptoms = [symptom for alike in family.values() for symptom in alike]
    trait = next(iter(family))[0]
    others = sorted((other for theory in family for other in theory[1:]), key=_in_order)
    narrowing = ",".join(each.removesuffix("/any").strip("/").replace("/", "-") for each in others)
    narrowing = narrowing or ("some" if _POWER.fullmatch(trait) else "")
    only_splits = all(each.move and each.move.kind is SPLIT for each in symptoms)
    id = _blamed(f"{trait}/{narrowing}".rstrip("/"), only_splits)
    is_always = min(map(scales.share_lost, family)) >= _NEARLY_ALL and WRONG_END not in trait
    return Cause(id, titles.of_lost(trait, others, symptoms, is_always), shows, symptoms)


def _in_order(setting: str) -> tuple[int, str]:
    """Sorts colours in turn order, and numbers by size."""
    colors = [f"/{color}" for color in COLORS]
    return colors.index(setting) if setting in colors else len(setting), setting


def _without_side_effects(symptoms: list[Symptom], causes: list[Cause]) -> list[Symptom]:
    """Gives each cause the extra boards that its moves explain, and returns the other symptoms.

    If the engine plays a move wrongly, it may also play it where it is not legal. A move still
    explains only one board, or a split one for each order.
    """
    misplayed = [
        cause
        for cause in causes
        if 2 * sum(bool(s.board or s.trial.case.move) for s in cause.symptoms) > len(cause.symptoms)
    ]
    boards = Counter((s.trial, s.move) for cause in causes for s in cause.symptoms if s.board)
    rest: list[Symptom] = []
    for symptom in symptoms:
        is_extra = (
            misplayed
            and symptom.readings
            and symptom.board
            and (symptom.kind in ("allowed", "pass", UNREAD) or symptom.ruling == "split-order")
        )
        fitting = (
            (meant.move, cause)
            for meant in (_attempts(symptom) if is_extra else ())
            for cause in misplayed
            # A slide that spares a pawn lets it take the second part of a split.
            if cause.shows(meant) or (cause.rule, symptom.ruling) == ("slide-bump", "split-order")
            if meant.move and boards[symptom.trial, meant.move] < len(meant.move.steps)
        )
        move, cause = next(fitting, (None, None))
        boards[symptom.trial, move] += 1
        (cause.symptoms if cause else rest).append(symptom)
    return rest


def _attempts(symptom: Symptom) -> Iterator[Symptom]:
    """Yields, as if they were lost, the moves that the engine may have meant by an extra board.

    These are the legal moves, plus those that the moved pawns would have if the player's other
    pawns were out of the way and Home needed no exact count.
    """
    assert symptom.board
    state, card = symptom.trial.case.state, symptom.trial.case.card
    side, lifted = side_to_move(state), symptom.board.lifted(state)
    alone = {c: [s for s in state.pawns(c) if s is HOME or (c, s) in lifted] for c in side}
    rules = attrs.evolve(state.rules, overshoot=True)
    for position in (state, on_board(state.replace(pawns=alone), geometry_of(state), rules)):
        for move in legal_moves(position, card):
            if not lifted or any((step.color, step.source) in lifted for step in move.steps):
                traits = traits_of(position, move)
                endings = {f"{rule_of(trait)}/{WRONG_END}" for trait in traits}
                yield Symptom(symptom.trial, move=move, traits=traits | endings)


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
            count = len({trial for cause in others for trial in cause.trials})
            title = "Other legal moves are missing or end wrongly, with no clear pattern."
            alike.append(_joined(f"{rule}/others/{count}", title, others))
        kept += alike
    return kept


def _chosen(symptoms: list[Symptom], bits: int) -> list[Symptom]:
    flags = f"{bits:b}"[::-1]
    return [symptom for symptom, flag in zip(symptoms, flags, strict=False) if flag == "1"]
