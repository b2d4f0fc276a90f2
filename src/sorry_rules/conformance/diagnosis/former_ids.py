"""Keeps lists of known findings that were written for release 1.0.0 working.

That release judged every answer on the standard board, so it could give one fault several ids, or
an id of another rule. Each old id still determines which wrong answers it covered. A current
finding is accepted if the listed ids cover its cases.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import attrs

from sorry_rules.conformance.diagnosis.exact.model import Model, vote
from sorry_rules.conformance.diagnosis.inferred.differences import (
    IMPOSSIBLE,
    TWO_PAWNS,
    Symptom,
    symptoms_of,
)
from sorry_rules.conformance.diagnosis.inferred.missing_moves import Theory, name_of, theories
from sorry_rules.conformance.diagnosis.inferred.traits import rule_of
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.rulebook import ENGINE_ERROR, setting_of
from sorry_rules.core.rules import CLASSIC, OPTIONS, with_options

_RIGHT_FOR_EACH_LOST = 8  # with more right moves per lost one, an old id no longer applies
_ODD_BOARDS = ("allowed", "pass", *IMPOSSIBLE)
_BUMPING = ("bump", "slide-bump", "sorry-card")  # breaking these leaves two pawns on a square


@attrs.frozen(eq=False, repr=False)
class FormerIds:
    """Matches a run's findings with old ids. `cases` maps each finding's id to its trials."""

    cases: Mapping[str, Sequence[Trial]]
    wrong: Sequence[Trial]
    right: Sequence[Trial]

    def renamed(self, known: frozenset[str], ids: Sequence[str]) -> dict[str, set[str]]:
        """Maps each finding in `ids` that `known` accepts under old ids to those ids."""
        found = {}
        has_stale_id = any("/" in id and id not in ids for id in known)
        standing_for: dict[Trial, _Standing] = {}
        for id in (id for id in ids if id not in known):
            if rule_of(id) == ENGINE_ERROR:  # 1.0.0 reported invalid JSON as a timeout
                names = {id.replace("invalid-json", "timeout")} & known
            elif known and (has_stale_id or _is_impossible(id)) and id in self.cases:
                standing_for = standing_for or self._standing_for(known)
                names = _accepting(id, [standing_for[trial] for trial in self.cases[id]], known)
            else:
                continue
            if names:
                found[id] = names
        return found

    def _standing_for(self, known: frozenset[str]) -> dict[Trial, "_Standing"]:
        symptoms = {trial: symptoms_of(trial) for trial in self.wrong}
        lost = [each.traits for some in symptoms.values() for each in some if each.traits]
        right = [traits for trial in (*self.wrong, *self.right) for traits in trial.right_traits]
        listed = _listed_theories(known, lost, right)
        options = list(_listed_options(known, self.wrong[0]))
        standing = {}
        for trial, some in symptoms.items():
            ids = {id for symptom in some for id in _ids_of(symptom, known, listed)}
            ids.update(id for id, old, new in options if vote(trial, old, new) != "silent")
            was_absorbed = all(s.ruling or s.kind in _ODD_BOARDS for s in some)
            standing[trial] = _Standing(ids, was_absorbed)
        return standing


@attrs.frozen
class _Standing:
    """The listed `ids` that cover one case.

    `was_absorbed` is true if the case has only rulings and boards that no legal move produces.
    Release 1.0.0 counted those as part of any larger fault.
    """

    ids: set[str]
    was_absorbed: bool


def _is_impossible(id: str) -> bool:
    return rule_of(id) == "one-per-square" and id.split("/")[1] in IMPOSSIBLE


def _accepting(id: str, cases: list[_Standing], known: frozenset[str]) -> set[str]:
    if _is_impossible(id):  # only an id about the impossible board itself can accept it
        cards = id.split("/")[3 if TWO_PAWNS in id else 2 :]
        direct = {
            k for k in known if k.split("/")[1:] in ([IMPOSSIBLE[0]], [IMPOSSIBLE[0], *cards])
        }
        bumping = [{k for k in case.ids if rule_of(k) in _BUMPING} for case in cases]
        return direct or (set[str]().union(*bumping) if all(bumping) else set())
    uncovered = [case for case in cases if not case.ids]
    if 2 * len(uncovered) >= len(cases) or not all(case.was_absorbed for case in uncovered):
        return set()
    return set[str]().union(*(case.ids for case in cases))


def _listed_theories(
    known: frozenset[str], lost: list[frozenset[str]], right: list[frozenset[str]]
) -> dict[Theory, str]:
    """Returns the theories that listed ids name, if the engine still loses many of their moves."""
    prefixes = {id[:end] for id in known for end in range(len(id) + 1)}
    named: Counter[Theory] = Counter()
    for traits in lost:
        if not prefixes.isdisjoint(traits):
            named.update(t for t in theories(traits) if t[0] in prefixes and name_of(t) in known)
    return {
        theory: name_of(theory)
        for theory, count in named.items()
        if _RIGHT_FOR_EACH_LOST * count > sum(traits.issuperset(theory) for traits in right)
    }


def _ids_of(symptom: Symptom, known: frozenset[str], listed: dict[Theory, str]) -> Iterator[str]:
    yield from (id for theory, id in listed.items() if symptom.traits.issuperset(theory))
    if symptom.kind in _ODD_BOARDS and (symptom.ruling or symptom.trial.case.powers.split):
        for traits in symptom.trial.traits.values():  # 1.0.0 blamed this on any move's theory
            yield from (id for theory, id in listed.items() if traits.issuperset(theory))
    yield from known.intersection(f"{rule_of(trait)}/others" for trait in symptom.traits)
    if symptom.ruling:
        yield from known.intersection([f"{symptom.ruling}/ruling"])
    for id in known:
        rule, *detail = id.split("/")
        has_card = len(detail) == 1 or symptom.trial.case.card in "".join(detail[1:2]).split(",")
        if rule in symptom.suspects and detail[:1] == [symptom.kind] and has_card:
            yield id


def _listed_options(known: frozenset[str], any_trial: Trial) -> Iterator[tuple[str, Model, Model]]:
    """Yields each listed id that names an option, with the models before and after that change."""
    declared = any_trial.case.state.rules
    for name, option in OPTIONS.items():
        names = {f"{name}/not-played": option.of(CLASSIC)}
        names |= {
            f"{setting_of(option, v).overrules}/plays-{option.text(v)}": v for v in option.changes
        }
        for id in known.intersection(names):
            if name != "pawns":
                yield id, Model(declared), Model(with_options(declared, {option.field: names[id]}))
