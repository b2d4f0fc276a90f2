"""Computes each rule's tally.

A rule passes only if each of its clauses (see `cases.coverage`) shows in a right part of an answer,
as judged in the game that the engine really plays. Where a clause is also in a wrong part, it must
be right elsewhere with the same card, the same colour, the same kind of move and as many players.
Nor does a rule pass if a breach of it would explain a finding just as well.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from sorry_rules.conformance.cases.coverage import Part, clauses_of, parts_of, testable
from sorry_rules.conformance.cases.suite import clauses_asked, directed_cases
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.diagnosis.exact.model import Model
from sorry_rules.conformance.diagnosis.inferred.causes import Cause
from sorry_rules.conformance.diagnosis.inferred.differences import WRONG_END, Symptom
from sorry_rules.conformance.report.values import Finding, Status, Tally
from sorry_rules.conformance.traits.moves import rule_of
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.move import SWITCH
from sorry_rules.core.value import ReadOnlyDict

_ANY_SETTING = ""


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
    told = ["deck"] if evidence.setup.deck else []
    told += ["quick-start"] if declared.quick_start and evidence.setup.opening else []
    for rule in told:
        tested[rule], correct[rule] = 1, int(rule not in failed)
    unproven = _unproven(evidence, model)
    for cause in causes:
        for rule in set.intersection(*map(_possible_breaches, cause.symptoms)):
            unproven.setdefault(rule, set()).update(cause.trials)
    for finding in (finding for finding in findings if finding.rule == "leave-start"):
        unproven.setdefault("any-start", set()).update(trials_of[finding.id])  # which replaces it
    if evidence.after_the_end:  # no finding names these, unless the engine reports winners
        unproven.setdefault("game-over", set()).update(evidence.after_the_end)
    spoilt = {id: set(trials) for id, trials in trials_of.items()}

    def tally(rule: str) -> Tally:
        status: Status = "passed"
        obscured_by: tuple[str, ...] = ()
        if rule in failed:
            status = "failed"
        elif unproven.get(rule):
            status = "obscured"
            obscured_by = tuple(_fewest_covering(unproven[rule], spoilt))
        elif rule in unproven or not tested[rule]:
            status = "untested"
        return Tally(
            tested=max(tested[rule], failed[rule]),
            failed=failed[rule],
            correct=correct[rule],
            status=status,
            obscured_by=obscured_by,
        )

    return ReadOnlyDict({rule: tally(rule) for rule in (*testable(declared), *told, *failed)})


def _unproven(evidence: Evidence, model: Model) -> dict[str, set[Trial]]:
    """Returns the rules that cannot pass, each with the wrong answers that are in its way."""
    wrong = [*evidence.wrong, *evidence.errors]
    proof = _Proof(model, evidence.right, wrong)
    # A card that the engine always skips is no part of its game, and the report lists it apart.
    cards = evidence.cards if evidence.skipped else evidence.scope.cards
    unasked = (
        c for c in directed_cases(evidence.scope) if c.card in cards and c not in evidence.cases
    )
    clauses = evidence.asked.union(*map(clauses_asked, unasked))
    unshown = {clause for clause in clauses if not proof.shows(clause, _ANY_SETTING)}
    unproven: dict[str, set[Trial]] = {rule_of(clause): set() for clause in unshown}
    # A slide with the wrong owner looks the same as a wrong rule about who may ride it.
    has_other_owners = any(slip.owners or slip.detours for slip in model.slips)
    for trial in wrong:
        has_turn = any(board.turn for board in trial.boards)  # or else no finding hides the turn
        seen = (part for part in parts_of(trial) if has_turn or part.is_right is not None)
        doubted = {*(clauses_of(seen) & unshown), *proof.doubts(trial)}
        if has_other_owners and any("slide/" in clause for clause in clauses_of(parts_of(trial))):
            doubted |= {"own-slide", "slides"}
        for clause in doubted:
            unproven.setdefault(rule_of(clause), set()).add(trial)
    return unproven


def _possible_breaches(symptom: Symptom) -> set[str]:
    """Returns the rules that the engine may have broken to give this symptom."""
    case, traits = symptom.trial.case, symptom.traits
    is_count = bool(traits & {"/forward", "/backward"}) and "slide/any" not in traits
    is_suspect = {
        "teams": True,  # any mistake may come of taking a partner for an opponent
        "sorry-four": case.powers.sorry,
        "seven-split": case.powers.split,
        "partner-switch": case.powers.switch,
        "eleven-switch": any(each.move and each.move.kind is SWITCH for each in symptom.readings),
        "card-distance": is_count and (symptom.board or case.move),  # it may end on another square
    }
    rules = set(filter(is_suspect.get, is_suspect))
    rules.update(rule_of(trait) for trait in traits if trait.endswith(WRONG_END))
    if symptom.kind == "no-pass" and case.move:  # it has a move that nobody asked for
        rules |= {"leave-start"} | case.rules_against(case.near_misses())
    rules |= {symptom.ruling, *(reading.rule for reading in symptom.readings)}
    return rules | {"any-start"} if "leave-start" in rules else rules


def _fewest_covering(trials: set[Trial], spoilt: Mapping[str, set[Trial]]) -> Iterator[str]:
    """Yields the ids of the findings that hold these trials, leaving out those that add none."""
    for id in sorted(spoilt, key=lambda id: -len(spoilt[id] & trials)):
        if spoilt[id] & trials:
            trials = trials - spoilt[id]
            yield id


def _settings(trial: Trial, part: Part) -> set[str]:
    state = trial.case.state
    return {_ANY_SETTING, part.kind, trial.case.card, state.turn, f"{len(state.players)} players"}


class _Proof:
    """The clauses that an engine is seen to follow under its model, and in which settings.

    Judging an answer under the model is slow, so a right answer is judged only when it is needed.
    """

    def __init__(self, model: Model, right: Iterable[Trial], wrong: Iterable[Trial]) -> None:
        self._model = model
        self._shown: set[tuple[str, str]] = set()
        self._working: set[str] = set()  # settings in which something is right
        self._unjudged: dict[str, list[tuple[Trial, Part]]] = defaultdict(list)
        for trial in wrong:
            self._judge(trial)
        for trial in right:
            for part in parts_of(trial):
                if part.is_right:
                    self._working |= _settings(trial, part)
                    for clause in part.clauses:
                        self._unjudged[clause].append((trial, part))

    def _judge(self, trial: Trial) -> None:
        for part in parts_of(self._model.judge(trial)) if trial.answered else ():
            if part.is_right:
                settings = _settings(trial, part)
                self._working |= settings
                self._shown.update((c, setting) for c in part.clauses for setting in settings)

    def shows(self, clause: str, setting: str) -> bool:
        if (clause, setting) not in self._shown:
            for trial, part in self._unjudged[clause]:
                if setting in _settings(trial, part):
                    self._judge(trial)
                    if (clause, setting) in self._shown:
                        break
        return (clause, setting) in self._shown

    def doubts(self, trial: Trial) -> Iterator[str]:
        """Yields the clauses that may be what is wrong with an answer.

        A setting in which nothing is right, such as a card that always crashes, is its own cause.
        """
        for part in parts_of(self._model.judge(trial) if trial.answered else trial):
            if part.is_right is False:
                settings = _settings(trial, part) & self._working
                yield from (c for c in part.clauses if not all(self.shows(c, s) for s in settings))
