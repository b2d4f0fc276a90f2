"""Computes each rule's tally. A rule passes only if right answers depend on it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from sorry_rules.conformance.cases.coverage import forbidding_rules, rules_tested, testable
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.diagnosis.exact.model import Model
from sorry_rules.conformance.diagnosis.inferred.causes import Cause
from sorry_rules.conformance.diagnosis.inferred.differences import IMPOSSIBLE, UNREAD, Symptom
from sorry_rules.conformance.report.values import Finding, Status, Tally
from sorry_rules.conformance.traits.moves import rule_of
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.cards import SORRY
from sorry_rules.core.move import SWITCH
from sorry_rules.core.rulebook import DETAILS
from sorry_rules.core.value import ReadOnlyDict

_MOST_LOOKED_AT = 200  # how many of a rule's cases `_still_matters` examines


def tallies(
    evidence: Evidence,
    model: Model,
    causes: Sequence[Cause],
    findings: Sequence[Finding],
    trials_of: Mapping[str, Collection[Trial]],
) -> Mapping[str, Tally]:
    """Returns each rule's tally. `Report.judged` later sets the status of rules with findings."""
    declared = evidence.scope.rules
    failed: Counter[str] = Counter()
    for finding in findings:
        failed[finding.rule] += finding.count
    tested, correct = evidence.tested.copy(), evidence.tested_right.copy()
    told = {
        "deck": evidence.setup.deck,
        "quick-start": declared.quick_start and evidence.setup.opening,
    }
    for rule in filter(told.get, told):
        tested[rule], correct[rule] = 1, int(rule not in failed)
    in_doubt = _in_doubt(evidence, model, causes)

    def status(rule: str) -> Status:
        if not tested[rule]:
            return "untested"
        is_clear = rule in told or (rule not in in_doubt and _still_matters(evidence, model, rule))
        return "passed" if is_clear else "obscured"

    return ReadOnlyDict(
        {
            rule: Tally(
                tested=max(tested[rule], failed[rule]),
                failed=failed[rule],
                correct=correct[rule],
                status="failed" if rule in failed else status(rule),
            )
            for rule in (*testable(declared), *filter(told.get, told), *failed)
        }
    )


def _in_doubt(evidence: Evidence, model: Model, causes: Sequence[Cause]) -> set[str]:
    """Returns the rules involved in errors or in wrong answers that the model does not explain.

    A missing move casts doubt on all of its rules. An extra board may break any rule that forbids a
    move in that case. The other moves of the case were right, and still count.
    """
    symptoms = [symptom for cause in causes for symptom in cause.symptoms]
    rules = {reading.rule for symptom in symptoms for reading in symptom.readings}
    rules.update(rule_of(trait) for symptom in symptoms for trait in symptom.traits)
    rules.update(rule for symptom in symptoms for rule in _other_readings(symptom))
    for trial in {symptom.trial for symptom in symptoms}:
        rules |= rules_tested(trial).intersection(DETAILS)
        rules.add("teams")  # any mistake may come of taking a partner for an opponent
        if trial.case.powers.switch:
            rules.add("partner-switch")
        if any(board.pawns not in {e.pawns for e in trial.right_outcomes} for board in trial.extra):
            rules |= forbidding_rules(trial)
    unread = (symptom.trial for symptom in symptoms if _is_unread(symptom))
    for trial in {*unread, *evidence.errors}:
        # A card that never gets an answer fails whatever else the position holds.
        rules |= rules_tested(trial) if evidence.cards[trial.case.card] else {"card-distance"}
    if evidence.after_the_end:
        rules.add("game-over")
    if any(slip.owners or slip.detours for slip in model.slips):  # its slides have other owners
        rules |= {"own-slide", "slides"}
    return rules


def _other_readings(symptom: Symptom) -> set[str]:
    """Returns other rules whose breach would produce the same wrong answer."""
    case, move = symptom.trial.case, symptom.move
    if symptom.kind == "allowed" and case.powers.split:
        return {"seven-split"}  # a split with a part left out
    if symptom.kind == "allowed" and move and move.kind is SWITCH:
        return {"eleven-switch"}
    if symptom.kind == "no-pass" and case.move:  # the engine has a move that it was not asked about
        return {"leave-start", "any-start"} | case.rules_against(case.near_misses())
    takes_a_pawn = move and (move.kind is SWITCH or move.card is SORRY)
    if symptom.kind == "lost" and takes_a_pawn and not symptom.board:
        return {"safety-protects"}  # it may protect a pawn that is not in Safety
    return set()


def _is_unread(symptom: Symptom) -> bool:
    """Returns whether the engine's move can only be guessed, so that any rule may be the cause."""
    return symptom.trial.played or symptom.kind in (UNREAD, *IMPOSSIBLE)


def _still_matters(evidence: Evidence, model: Model, rule: str) -> bool:
    """Returns whether a right answer depends on the rule under the engine's board and options."""
    if not model.slips and model.rules == evidence.scope.rules:
        return evidence.tested_right[rule] > 0
    if rule not in testable(model.rules):
        return False
    own = (trial for trial in (*evidence.right, *evidence.wrong) if rule in rules_tested(trial))
    judged = map(model.judge, islice(own, _MOST_LOOKED_AT))
    return any(not trial.differs and rule in rules_tested(trial) for trial in judged)
