"""Turns an engine's answers into a report.

First a model of the engine's board, options and cards explains what it can exactly. Every case is
then judged against that model, and causes are inferred only for what is still wrong.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.diagnosis.exact.facts import facts_of
from sorry_rules.conformance.diagnosis.exact.model import Model
from sorry_rules.conformance.diagnosis.exact.search import explain
from sorry_rules.conformance.diagnosis.exact.sightings import Sightings
from sorry_rules.conformance.diagnosis.findings import Examples
from sorry_rules.conformance.diagnosis.inferred.causes import Cause, find_causes
from sorry_rules.conformance.diagnosis.inferred.differences import symptoms_of
from sorry_rules.conformance.diagnosis.tallies import tallies
from sorry_rules.conformance.report.report import Report
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.rulebook import in_force, settings


def diagnose(evidence: Evidence, ask: Callable[[Case], Trial] | None = None) -> Report:
    """Returns the report, with its findings in the order in which to fix them.

    If `ask` is given, it is used to put smaller positions to the engine, to find simpler examples.
    """
    declared = evidence.scope.rules
    if not evidence.answered and (evidence.errors or evidence.skipped or not evidence.only_failed):
        return Report(engine=evidence.engine, declared_rules=declared, problem=_silence(evidence))
    evidence.close()
    wrong, right = evidence.wrong, [*evidence.right, *evidence.assumed_right]
    shown = Sightings([*wrong, *evidence.right])
    seen = Sightings([*wrong, *right]) if evidence.assumed_right else shown
    model = explain(declared, seen, wrong, right)
    while True:
        facts = facts_of(model, declared, wrong)
        causes = _infer(model, wrong, right, evidence.more_right_moves)
        # An undeclared option must explain most of the answers that turn on it.
        against = Counter(cause.rule for cause in causes for _ in cause.trials)
        weak = next((f for f in facts if against[f.added] > len(f.trials)), None)
        if not weak:
            break
        model = weak.without
    for cause in causes:  # a finding names a declared rule, even where an option has replaced it
        if cause.rule not in in_force(declared) and (
            played := settings(model.rules).get(cause.rule)
        ):
            cause.id = f"{played.overrules}/{cause.id}"

    examples = Examples(evidence.scope, model, ask)
    facts.sort(key=lambda fact: (not fact.alone.slips, -len(fact.trials)))
    inferred = [(examples.of_cause(cause), cause.trials) for cause in causes]
    found = [
        *examples.of_errors(evidence.errors),
        *((examples.of_fact(fact), fact.trials) for fact in facts),
        *sorted(inferred, key=lambda each: (not each[0].exact, -each[0].count, each[0].id)),
        *((finding, []) for finding in evidence.setup.findings(declared)),
    ]
    findings = [finding for finding, _ in found]
    trials_of: dict[str, list[Trial]] = {}
    for finding, trials in found:  # a fact and a cause can have the same id
        trials_of.setdefault(finding.id, []).extend(trials)
    findings.sort(key=lambda finding: finding.ruling)
    rules = tallies(evidence, model, causes, findings, trials_of)
    return Report(
        engine=evidence.engine,
        declared_rules=declared,
        closest_rules=evidence.setup.closest(model.rules, model.geometry),
        cases=evidence.answered + len(evidence.errors),
        correct=evidence.correct,
        untested=tuple(evidence.untested(rules)),
        not_checked=evidence.not_checked(),
        rules=rules,
        board=shown.to_json(),
        findings=tuple(findings),
        notes=(*evidence.notes, *evidence.setup.notes),
        _results=evidence.results(),
    ).judged()


def _silence(evidence: Evidence) -> str:
    if evidence.errors:
        return f"It answered no case properly: {evidence.errors[0].error}"
    return "It skipped every case." if evidence.skipped else "There is no case to check."


def _infer(
    model: Model, wrong: Sequence[Trial], right: Sequence[Trial], more: list[frozenset[str]]
) -> list[Cause]:
    symptoms = [symptom for trial in wrong for symptom in symptoms_of(model.judge(trial))]
    right_moves = list(more)
    for trial in (*wrong, *right) if any(s.traits and not s.ruling for s in symptoms) else ():
        judged = model.judge(trial)
        is_alike = judged.expected == trial.expected  # and so it has the same traits, or nearly
        right_moves += (trial if is_alike else judged).right_traits
    return find_causes(symptoms, right_moves)
