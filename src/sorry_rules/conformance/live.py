"""Checking an engine that can be asked: a command, or a Python function."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, TypeAlias

import attrs

from sorry_rules.conformance.adapter.engines import (
    CommandEngine,
    Engine,
    FunctionEngine,
    ask,
)
from sorry_rules.conformance.adapter.process import EngineFailure
from sorry_rules.conformance.adapter.protocol import MOST_QUOTED, read_hello
from sorry_rules.conformance.cases.suite import Scope, cases_of, read_case_count
from sorry_rules.conformance.cases.tries import every_move, followed_up, probing_moves, varied_moves
from sorry_rules.conformance.diagnosis.diagnose import diagnose
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.diagnosis.exact.setup import deck_card
from sorry_rules.conformance.diagnosis.numbering import misnumbered, renumbering
from sorry_rules.conformance.report.case_results import CaseResults
from sorry_rules.conformance.report.report import Report, refuse_other_rules
from sorry_rules.conformance.report.text import report_to_text
from sorry_rules.conformance.trial import Case, Trial, expected_of
from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import Card, CardLike, read_card
from sorry_rules.core.colors import ColorLike, read_players
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import excerpt
from sorry_rules.core.parse_rules import read_rules
from sorry_rules.core.rules import Rules, RulesLike
from sorry_rules.core.state import State
from sorry_rules.game.cards.shuffler import read_given_seed

Progress: TypeAlias = Callable[[int, int], None]
Outcomes: TypeAlias = Callable[[Any, str], Iterable[Any]]

TIMEOUT = 5.0
MAX_TIMEOUT = 3600

# Each of these failures costs time. A card is given up after so many of one kind in a row,
# and the whole run after so many in all.
_PATIENCE = {"timeout": (2, 4), "crash": (5, 40), "wrong-id": (5, 40), "invalid-json": (5, 40)}
_TRIES_OF_A_KIND = 2


class _Asker:
    """Asks, until the engine's failures show that it is no use."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.in_a_row: dict[Card, Counter[str]] = {card: Counter() for card in Card}
        self.in_all: Counter[str] = Counter()

    def has_given_up(self) -> bool:
        return any(self.in_all[kind] >= most for kind, (_, most) in _PATIENCE.items())

    def __call__(self, case: Case) -> Trial:
        in_a_row = self.in_a_row[case.card]
        if self.has_given_up() or any(in_a_row[k] >= most for k, (most, _) in _PATIENCE.items()):
            return Trial(case, skipped=True)
        trial = ask(self.engine, case)
        if trial.error_kind in _PATIENCE:
            in_a_row[trial.error_kind] += 1
            self.in_all[trial.error_kind] += 1
        else:
            in_a_row.clear()
        return trial


@attrs.frozen(kw_only=True)
class Plan:
    """What to ask. In the place of the whole suite, `only` is one position and card to ask.

    With `failed`, only the wrong cases of an earlier run are asked. `earlier_rules` are the rules
    of a run that this one will be compared with.
    """

    rules: Rules | None
    cases: int | None = attrs.field(converter=read_case_count)
    seed: int = attrs.field(converter=read_given_seed)
    only: tuple[State, Card] | None = None
    failed: CaseResults | None = None
    earlier_rules: Rules | None = None
    progress: Progress | None = None


def run(engine: Engine, name: str, plan: Plan) -> Report:
    try:
        hello = engine.reply({"op": "hello"})
        name = excerpt(hello.get("name") or name, 80)
        scope, only_judges = read_hello(hello, plan.rules)
    except (EngineFailure, SorryError) as error:
        return Report(
            engine=excerpt(name, 80),
            problem=f"No usable answer to hello: {excerpt(error, MOST_QUOTED)}",
        )
    if plan.earlier_rules:
        refuse_other_rules(plan.earlier_rules, scope.rules)
    evidence, asker = Evidence(name, scope), _Asker(engine)
    probe, cases = _questions(scope, only_judges, plan)
    if not plan.only:
        evidence.setup.read(hello, scope.rules)
    if plan.failed:
        evidence.only_failed = True
        evidence.assumed_right = _as_if_right(
            c for c in probe + cases if c.key in plan.failed.right
        )
        probe, cases = [], list(dict.fromkeys(each.case for each in plan.failed.wrong))
    probed = list(map(asker, probe))
    if numbering := renumbering(probed):
        return misnumbered(name, scope.rules, numbering, len(probed))
    for done, trial in enumerate(chain(probed, map(asker, cases))):
        evidence.add(trial, followed_up(trial, asker))
        if evidence.abandoned:
            break
        if plan.progress:
            plan.progress(done, len(probe) + len(cases))
    evidence.abandoned |= asker.has_given_up()
    return diagnose(evidence, None if plan.only else lambda case: followed_up(asker(case), asker))


def _as_if_right(cases: Iterable[Case]) -> list[Trial]:
    """Without right answers to set against the wrong ones, almost any theory would fit."""
    return [Trial(case, tuple(each.outcome for each in expected_of(case))) for case in cases]


def _questions(scope: Scope, only_judges: bool, plan: Plan) -> tuple[list[Case], list[Case]]:
    """The probe of the geometry, and the rest."""
    if plan.only:
        state, card = plan.only
        case = Case(state.replace(rules=scope.rules), card)
        return [], every_move(case, thorough=True) if only_judges else [case]
    probe, cases = cases_of(scope, plan.cases, plan.seed)
    if not only_judges:
        return probe, cases
    each = max(_TRIES_OF_A_KIND, (plan.cases or 0) // 1000)
    return list(probing_moves(probe)), list(varied_moves(cases, each))


def run_command(
    command: Sequence[str], timeout: float, plan: Plan, cwd: str | None = None
) -> Report:
    if not command:
        raise SorryError("the engine's command is empty")
    if not 0 < timeout <= MAX_TIMEOUT:
        raise SorryError(f"the timeout must be above 0 and at most {MAX_TIMEOUT} seconds")
    engine = CommandEngine(command, timeout, cwd)
    try:
        return attrs.evolve(run(engine, " ".join(command), plan), command=tuple(command))
    finally:
        engine.close()


def check_command(
    command: Sequence[str],
    *,
    rules: RulesLike | None = None,
    cases: int | None = None,
    seed: int = 0,
    timeout: float = TIMEOUT,
) -> Report:
    """Check a program that speaks the adapter protocol. It is run without a shell.

    `rules` overrides what the engine declares. `cases` and `seed` go beyond the default run.
    """
    plan = Plan(rules=None if rules is None else read_rules(rules), cases=cases, seed=seed)
    return run_command(list(map(str, read_list(command, "command", "words"))), timeout, plan)


def check_function(
    outcomes: Outcomes,
    *,
    rules: RulesLike,
    cards: Iterable[CardLike] | None = None,
    seats: Iterable[int | Iterable[ColorLike]] | None = None,
    cases: int | None = None,
    seed: int = 0,
    deck: Mapping[Any, int] | None = None,
    opening: Mapping[str, Any] | None = None,
) -> Report:
    """Check `outcomes(state, card)`, which takes and gives what the adapter protocol does.

    `state` is a position's JSON form, and the result is the boards that the card can lead to,
    each a dict with `pawns`. Raising `NotImplementedError` skips a case. `cards` and `seats`
    narrow the check to what the engine supports. `deck` and `opening` are checked if given, and
    are as in the protocol's `hello`.
    """
    hello: dict[str, Any] = {"opening": opening}
    if deck is not None:
        hello["deck"] = {deck_card(card): count for card, count in deck.items()}
    if cards is not None:
        hello["cards"] = [read_card(card, "cards") for card in read_list(cards, "cards", "cards")]
    if seats is not None:
        hello["seats"] = [read_players(s, "seats") for s in read_list(seats, "seats", "seatings")]
    plan = Plan(rules=read_rules(rules), cases=cases, seed=seed)
    return run(FunctionEngine(outcomes, hello), getattr(outcomes, "__qualname__", "engine"), plan)


def assert_conforms(
    outcomes: Outcomes,
    *,
    rules: RulesLike,
    cards: Iterable[CardLike] | None = None,
    seats: Iterable[int | Iterable[ColorLike]] | None = None,
    cases: int | None = None,
    seed: int = 0,
    known: Iterable[str] = (),
    strict: bool = False,
    deck: Mapping[Any, int] | None = None,
    opening: Mapping[str, Any] | None = None,
) -> Report:
    """`check_function` as one line of a test: an `AssertionError` holds the whole report."""
    __tracebackhide__ = True
    report = check_function(
        outcomes,
        rules=rules,
        cards=cards,
        seats=seats,
        cases=cases,
        seed=seed,
        deck=deck,
        opening=opening,
    )
    report = report.judged(known=known, strict=strict)
    if not report.passed:
        raise AssertionError(report_to_text(report))
    return report
