"""Checks an engine by running it, either as a command or as a Python function."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, TypeAlias

import attrs

from sorry_rules.conformance.adapter.engines import CommandEngine, Engine, FunctionEngine, ask
from sorry_rules.conformance.adapter.process import EngineFailure
from sorry_rules.conformance.adapter.protocol import MOST_QUOTED, read_hello
from sorry_rules.conformance.cases.suite import Scope, cases_of, read_case_count
from sorry_rules.conformance.cases.tries import every_move, followed_up, probing_moves, varied_moves
from sorry_rules.conformance.diagnosis.diagnose import diagnose
from sorry_rules.conformance.diagnosis.evidence import Evidence
from sorry_rules.conformance.diagnosis.exact.setup import deck_card
from sorry_rules.conformance.diagnosis.numbering import misnumbered, renumbering
from sorry_rules.conformance.report.judging import refuse_other_rules
from sorry_rules.conformance.report.report import Report
from sorry_rules.conformance.report.text import report_to_text
from sorry_rules.conformance.report.values import CaseResults
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.arguments import read_list
from sorry_rules.core.cards import Card, CardLike, read_card
from sorry_rules.core.colors import ColorLike, read_players
from sorry_rules.core.errors import SorryError
from sorry_rules.core.messages import excerpt
from sorry_rules.core.rules import Rules, RulesLike, read_rules
from sorry_rules.core.state import State, card_in
from sorry_rules.game.shuffler import read_given_seed

Progress: TypeAlias = Callable[[int, int], None]
Outcomes: TypeAlias = Callable[[Any, str], Iterable[Any]]

TIMEOUT = 5.0
MAX_TIMEOUT = 3600

# These failures are slow, so each kind has two limits: how many in a row before we skip the rest of
# that card's cases, and how many in total before we abandon the run.
_PATIENCE = {"timeout": (2, 4), "crash": (5, 40), "wrong-id": (5, 40), "invalid-json": (5, 40)}
_TRIES_OF_A_KIND = 2


class _Asker:
    """Sends cases to an engine, and skips them once it has failed too often (see `_PATIENCE`)."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.in_a_row: dict[Card, Counter[str]] = defaultdict(Counter)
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
    """The settings of a run.

    `only` is a single position and card to ask instead of the whole suite. `failed` is an earlier
    run's results, and limits this run to the cases that were wrong then. `earlier_rules` is the
    rule set of the baseline that this run will be compared with, so that a mismatch is caught
    early. `record` is called with the answer to each of the run's cases.
    """

    rules: Rules | None
    cases: int | None = attrs.field(converter=read_case_count)
    seed: int = attrs.field(converter=read_given_seed)
    only: tuple[State, Card] | None = None
    failed: CaseResults | None = None
    earlier_rules: Rules | None = None
    progress: Progress | None = None
    record: Callable[[Trial], None] | None = None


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
    if plan.record and only_judges:
        raise SorryError("--record needs an engine that lists outcomes, and this one only has try")
    evidence, asker = Evidence(name, scope), _Asker(engine)
    probe, cases = _questions(scope, only_judges, plan)
    if not plan.only:
        evidence.setup.read(hello, scope.rules)
    if plan.failed:
        evidence.only_failed = True
        # Without right answers to compare the wrong ones with, almost any explanation would fit.
        were_right = (case for case in probe + cases if case.key in plan.failed.right)
        evidence.assumed_right = list(map(Trial.answered_rightly, were_right))
        probe, cases = [], list(dict.fromkeys(each.case for each in plan.failed.wrong))

    def answer_to(case: Case) -> Trial:
        trial = asker(case)
        if plan.record:
            plan.record(trial)
        return trial

    probed = list(map(answer_to, probe))
    if numbering := renumbering(probed):
        return misnumbered(name, scope.rules, numbering, probed)
    for done, trial in enumerate(chain(probed, map(answer_to, cases))):
        evidence.add(trial, followed_up(trial, asker))
        if evidence.abandoned:
            break
        if plan.progress:
            plan.progress(done, len(probe) + len(cases))
    evidence.abandoned |= asker.has_given_up()
    return diagnose(evidence, None if plan.only else lambda case: followed_up(asker(case), asker))


def _questions(scope: Scope, only_judges: bool, plan: Plan) -> tuple[list[Case], list[Case]]:
    """Returns the probe (the cases that reveal the engine's board), and the remaining cases."""
    if plan.only:
        state, card = plan.only
        state = state.replace(rules=scope.rules)
        case = Case(state, card_in(state, card))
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
        return attrs.evolve(run(engine, " ".join(command), plan), _command=tuple(command))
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
    """Checks a program that speaks the adapter protocol, and returns the `Report`.

    `command` is the program and its arguments, such as `["python3", "adapter.py"]`. It runs without
    a shell but with your own permissions, so run untrusted code in a container.

    `rules` overrides the rule set that the engine declares. `cases` is the number of positions to
    test (about 2,400 by default), and `seed` picks the random ones among them. `timeout` is the
    number of seconds to wait for each answer.

    Raises `SorryError` if an argument is invalid. An engine that crashes, hangs or cannot be
    started raises nothing: the report describes the failure.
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
    """Checks an engine that is a Python function, and returns the `Report`.

    `outcomes(state, card)` is called with a position in its JSON form and a card as a string, such
    as `"7"`. It must return every board that the card can lead to, each as a `State` or as a dict
    with `pawns`, as in the adapter protocol. It can raise `NotImplementedError` to skip a case. Any
    other exception fails that case.

    - `rules` is the rule set that the engine is meant to play.
    - `cards` and `seats` limit the check to the cards and seatings that the engine supports. A
      seating is a number of players or a list of colours.
    - `cases` is the number of positions to test (about 2,400 by default), and `seed` picks the
      random ones among them.
    - `deck` maps each card to its count in the engine's deck, and `opening` is the engine's first
      board, as a dict with `pawns`. Each is checked only if it is given.

    Raises `SorryError` if an argument is invalid.

    >>> from sorry_rules import outcomes, state_from_json
    >>> def my_outcomes(state, card):
    ...     return outcomes(state_from_json(state), card)
    >>> check_function(my_outcomes, rules="classic", cases=50).passed
    True
    """
    hello: dict[str, Any] = {"opening": opening}
    if deck is not None:
        hello["deck"] = {deck_card(card): count for card, count in deck.items()}
    if cards is not None:
        given, known = read_list(cards, "cards", "cards"), read_rules(rules).cards
        hello["cards"] = [read_card(card, "cards", known) for card in given]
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
    """Checks a Python function in a test, and returns the `Report` if it passes.

    Otherwise raises `AssertionError`, with the whole report as its message. `known` and `strict`
    are as in `Report.judged`, and the other arguments are as in `check_function`.
    """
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
