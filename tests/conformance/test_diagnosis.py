import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest
from hypothesis import Phase, given, settings

from sorry_rules import State
from sorry_rules.conformance import assert_conforms, check_function, corpus, report_to_text
from sorry_rules.conformance.trial import Case
from sorry_rules.notation.jsonl import json_objects
from sorry_rules.strategies import rule_sets
from tests.commands import ROOT
from tests.conformance.checks import PLAIN, check_judge, names_it, report_of
from tests.conformance.faults import FAULTS
from tests.conformance.plain_engine import Engine
from tests.schemas import valid


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "family", "modern"])
def test_a_correct_engine_conforms_and_every_rule_is_tested(rules):
    report = assert_conforms(PLAIN.outcomes, rules=rules, strict=True)
    assert (report.verdict, str(report.closest_rules)) == ("conforms", rules)
    assert min(tally.tested for tally in report.rules.values()) >= 3
    valid("report", report.to_json())


@pytest.mark.parametrize("cases", [100, 300, 400])
def test_a_short_run_still_tests_every_rule(cases):
    assert check_function(PLAIN.outcomes, rules="classic", cases=cases).untested == ()


def test_a_short_run_passes_a_correct_engine_and_names_the_fault_of_another():
    assert check_function(PLAIN.outcomes, rules="classic", cases=600).findings == ()
    (finding,) = report_of("twelve-starts", cases=600).findings
    assert finding.id == "leave-start/allowed/12"


@pytest.mark.slow
@given(rule_sets())
@settings(max_examples=25, phases=[Phase.generate])
def test_a_correct_engine_conforms_under_any_options(rules):
    assert check_function(PLAIN.outcomes, rules=rules).verdict == "conforms"


@pytest.mark.slow
def test_a_correct_judge_conforms():
    assert check_judge(PLAIN.attempt, "family").verdict == "conforms"


# Users keep these ids in their lists of known findings.
PINNED = [line for _, line in json_objects(ROOT / "tests/conformance/files/finding-ids.jsonl")]


def diagnosed(op, name):
    """The ids, and whether the right rule is named."""
    fault = FAULTS[name]
    report = (
        report_of(name) if op == "outcomes" else check_judge(fault.engine().attempt, fault.rules)
    )
    report_of.cache_clear()
    passed = [rule for rule, tally in report.rules.items() if tally.status == "passed"]
    assert fault.blames[0] not in passed, name
    return sorted(finding.id for finding in report.findings), names_it(report, fault)


# A reply to `try` has no turn and no saved cards, and these faults show in nothing else.
UNSEEN_BY_TRY = {
    *("split-advances-turn-twice", "starting-two-ends-turn", "finished-color-loses-its-turns"),
    *("keeps-at-most-one-card", "two-from-hand-ends-turn"),
    *("turn-goes-anticlockwise", "turn-goes-to-empty-seat", "one-draws-again"),
    *("two-never-draws-again", "unused-two-ends-turn", "two-still-draws-again"),
    *("discarded-two-draws-again", "saved-card-after-two-draws-again", "saved-card-is-not-spent"),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "names"),
    [("outcomes", list(FAULTS)), ("try", sorted({*FAULTS} - UNSEEN_BY_TRY))],
    ids=["outcomes", "try"],
)
def test_every_fault_is_caught_and_nine_in_ten_are_named(op, names):
    with ProcessPoolExecutor() as pool:
        results = dict(zip(names, pool.map(partial(diagnosed, op), names), strict=True))
    assert [name for name, (caught, _) in results.items() if not caught] == []
    misnamed = [name for name, (_, named) in results.items() if not named]
    print(f"{len(names) - len(misnamed)} of {len(names)} named; not {misnamed}")
    assert len(misnamed) <= len(names) / 10, misnamed
    pinned = {line["fault"]: line["ids"] for line in PINNED if line["op"] == op}
    pinned = {name: ids for name, ids in pinned.items() if name in results}
    assert len(pinned) > 10
    assert {name: results[name][0] for name in pinned} == pinned


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "id", "pawns_out"),
    [
        ("no-slide-after-switch", "slide/any/switch", 2),
        ("start-circle-stops-switch", "eleven-switch/on-its-start-circle", 2),
        ("cannot-jump-own-pawn", "jump/own", 2),
        ("twelve-starts", "leave-start/allowed/12", 0),
        ("back-one-is-optional", "must-move/pass/10", 1),
        ("unused-two-ends-turn", "draw-again/turn-after-pass/2", 1),
    ],
)
def test_one_fault_gives_one_finding_on_the_smallest_board(name, id, pawns_out):
    (finding,) = report_of(name).findings
    assert (finding.id, Case(finding.state, finding.card).size()[0]) == (id, pawns_out)
    assert len(finding.state.players) == 2
    assert finding.missing or finding.extra


@pytest.mark.slow
def test_a_run_is_repeatable_and_its_ids_outlast_another_seed():
    name = "no-slide-after-switch"
    assert report_of(name, seed=0) == report_of(name)
    other = report_of(name, seed=5, cases=3000)
    assert (other.cases, other.findings[0].id) == (3000, "slide/any/switch")


@pytest.mark.slow
def test_a_ruling_is_reported_with_the_closest_rules_and_fails_only_a_strict_run():
    report = report_of("both-pawns-slide")
    (finding,) = report.findings
    assert (finding.rule, finding.ruling, report.verdict) == ("switch-slide", True, "conforms")
    assert str(report.closest_rules) == "classic+both-slide"
    assert (report.passed, report.judged(strict=True).passed) == (True, False)


@pytest.mark.slow
def test_several_undeclared_options_are_found_and_the_declared_rules_are_named():
    def plays_modern(state, card):
        return PLAIN.outcomes(state | {"rules": "modern+pawns:4"}, card)

    report = check_function(plays_modern, rules="classic")
    assert str(report.closest_rules) == "modern+pawns:4"
    assert {f.rule for f in report.findings} == {"leave-start", "draw-again", "sorry-card"}


@pytest.mark.slow
def test_accepting_one_deviation_does_not_hide_another_of_the_same_rule():
    first, second = (FAULTS[n].engine() for n in ("no-slide-after-switch", "no-slide-backward"))

    def both(state, card):
        return (first if card == "11" else second).outcomes(state, card)

    known = ["slide/any/switch", "jump/own"]
    assert assert_conforms(first.outcomes, rules="classic", known=known).known_gone == ("jump/own",)
    with pytest.raises(AssertionError, match="fault slide/any/backward"):
        assert_conforms(both, rules="classic", known=known)


@pytest.mark.slow
def test_a_second_fault_of_a_kindred_rule_leaves_the_first_its_id():
    names = ("green-long-slide-missing", "slide-sweeps-one-too-far")
    both = type("Both", tuple(FAULTS[name].position_class for name in names), {})
    report = check_function(Engine(both).outcomes, rules="classic")
    assert {f.id for f in report.findings} == {"slide/any/to-54", "slide-bump/pawn-after-it"}


def test_what_an_engine_leaves_out_is_untested_and_never_passed():
    def sketch(state, card):
        if card == "7":
            raise NotImplementedError
        return [{"pawns": board["pawns"]} for board in PLAIN.outcomes(state, card)]

    report = check_function(sketch, rules="family", seats=[2, 4], cards=[1, 2, 4, 5, 7, "sorry"])
    assert (report.verdict, report.findings) == ("partial", ())
    gaps = {"turn", "saved", "skipped-cases", "card:7", "card:3", "seats:red,blue", "seven-split"}
    assert gaps <= set(report.untested)
    assert report.judged(known=["seven-split/any", "bump/any"]).known_gone == ("bump/any",)
    assert {report.rules[rule].status for rule in ("seven-split", "draw-again")} == {"untested"}
    assert (report.passed, report.judged(strict=True).passed) == (True, False)
    accepted = report.judged(known=[*report.untested, "slide"], strict=True)
    assert (accepted.passed, accepted.known_gone) == (True, ("slide",))
    assert "'slide' is listed as known, but is not a finding's id" in report_to_text(accepted)
    assert not report.judged(known={*report.untested} - {"card:7"}, strict=True).passed


@pytest.mark.slow
def test_a_function_may_answer_with_states_or_an_empty_list_for_a_pass():
    def terse(state, card):
        boards = PLAIN.outcomes(state, card)
        if [board["pawns"] for board in boards] == [state["pawns"]]:
            return []
        return [State.from_pawns(**b, rules="classic") for b in boards * 2]

    assert check_function(terse, rules="classic", cases=1000).findings == ()


@pytest.mark.slow
def test_an_exception_is_an_engine_error_on_a_shrunk_board():
    def brittle(state, card):
        assert "safe3" not in state["pawns"][state["turn"]]
        return PLAIN.outcomes(state, card)

    (finding,) = check_function(brittle, rules="classic", cases=1000).findings
    assert (finding.id, "AssertionError" in finding.message) == ("engine-error/error", True)
    assert Case(finding.state, finding.card).size()[0] == 1


def renumbered(engine, there, back):
    def boards(state, card):
        def each(pawns, change):
            return {
                color: [str(change(color, int(s)) % 60) if s.isdigit() else s for s in squares]
                for color, squares in pawns.items()
            }

        answers = engine.outcomes(state | {"pawns": each(state["pawns"], there)}, card)
        return [board | {"pawns": each(board["pawns"], back)} for board in answers]

    return boards


CORNER = {"red": 0, "blue": 15, "yellow": 30, "green": 45}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("there", "back", "words"),
    [
        (lambda _, s: s + 1, lambda _, s: s - 1, "its square 0 is our square 1."),
        (lambda _, s: s - 15, lambda _, s: s + 15, "its square 0 is our square 45."),
        (lambda _, s: -s, lambda _, s: -s, "it counts anticlockwise"),
        (lambda _, s: s, lambda _, s: s + 1, "in the answers only"),
        (lambda c, s: s + CORNER[c], lambda c, s: s - CORNER[c], "from its own corner"),
    ],
)
def test_an_adapter_with_other_numbers_is_told_so_once(there, back, words):
    report = check_function(renumbered(PLAIN, there, back), rules="classic")
    assert (report.verdict, report.findings) == ("unusable", ())
    assert words in report.problem


@pytest.mark.slow
def test_a_single_misplaced_slide_is_a_finding_and_no_renumbering():
    assert report_of("green-long-slide-missing").verdict == "deviates"


HOUSE_RULES = [
    *(f"classic+{option}" for option in ("slides:own", "start:count", "safety:closed")),
    *(f"classic+{option}" for option in ("safety:forward", "no-back-slide", "no-switch-slide")),
    *(f"classic+{option}" for option in ("no-sorry-slide", "own-blocks-slide", "must-switch")),
    *("classic+no-idle-redraw", "modern+start:circle", "modern+start:count", "modern+bump-first"),
    *("classic+teams+partners-block", "classic+teams+any-split"),
]


@pytest.mark.slow
@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_a_declared_house_rule_is_put_to_the_test(rules):
    without, _, option = rules.rpartition("+")
    name = option.partition(":")[0]
    assert assert_conforms(PLAIN.outcomes, rules=rules, strict=True).rules[name].tested >= 3

    def ignores_it(state, card):
        return PLAIN.outcomes(state | {"rules": without}, card)

    (finding,) = check_function(ignores_it, rules=rules).findings
    assert finding.id == f"{name}/not-played"


@pytest.mark.slow
def test_under_any_split_every_right_reply_is_within_the_limits():
    for line in corpus(rules="modern+teams+overshoot+any-split+pawns:4"):
        assert len(line["outcomes"]) <= 2000
        assert len(json.dumps(line)) < 2**20
