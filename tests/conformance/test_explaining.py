"""Engines with the faults of real ones: the board and the options first, and then the rest."""

import pickle
import random
import re
from functools import cache
from xml.etree import ElementTree

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from sorry_rules import outcomes as our_outcomes
from sorry_rules import parse_rules, state_to_json, why_illegal
from sorry_rules.conformance import check_function, report_to_junit, report_to_text
from tests.conformance.checks import PLAIN, check_judge, report_of
from tests.conformance.faults import FAULTS, without
from tests.conformance.mixtures import (
    OPTIONS,
    Mixture,
    Slip,
    default_cases,
    falsely_passed,
    is_hidden,
)
from tests.conformance.plain_engine import SAFETY_ENTRY, Engine, Position
from tests.schemas import valid

pytestmark = pytest.mark.slow

cases = cache(default_cases)


@cache
def report_on(*causes):
    return Mixture(causes).report()


def ids(report):
    return [finding.id for finding in report.findings]


LATE_ENTRIES = (Slip("entry", 1), Slip("short-owner", -1), "safety:forward", "must-switch")


def test_a_board_and_options_are_each_reported_once_as_a_fact_and_in_the_order_to_fix_them():
    report = report_on(*LATE_ENTRIES)
    assert ids(report) == [
        *("safety-entry/misplaced", "slide/owner/short"),
        *("backward/from-safety", "eleven-optional/no-pass/11"),
    ]
    assert all(finding.exact for finding in report.findings)
    assert "red turns into Safety from 3, and should turn in from 2." in report.findings[0].message
    assert "from 1 to 4 is green's, and should be red's." in report.findings[1].message
    assert valid("report", report.to_json())["board"]["colors"]["red"] == {
        "circle": 4,
        "entry": 3,
        "slides": [[1, 4], [24, 28], [31, 34], [39, 43], [46, 49], [54, 58]],
    }
    assert (report.board["track"], report.board["safety"]) == (60, 5)
    text = report_to_text(report)
    assert text.startswith(f"{report.correct:,} of {report.cases:,} cases right.")
    assert "--rules classic+safety:forward+must-switch" in text
    assert pickle.loads(pickle.dumps(report)) == report


def test_rules_that_are_right_on_the_engines_own_board_pass():
    statuses = {rule: tally.status for rule, tally in report_on(*LATE_ENTRIES).rules.items()}
    failed = {"safety-entry", "slide", "backward", "eleven-optional"}
    assert {rule for rule in statuses if statuses[rule] == "failed"} == failed
    assert {rule for rule in statuses if statuses[rule] == "obscured"} == {"own-slide"}


@pytest.mark.parametrize(
    ("slip", "id", "words"),
    [
        (Slip("long", 1), "slide/misplaced/long", "run from 10 to 14, and should run from 9 to 13"),
        (
            Slip("short-end", -1, ("blue",)),
            "slide/any/to-16",
            "Blue's short slide runs from 16 to 18",
        ),
        (Slip("circle", 1, ("green",)), "leave-start/misplaced/green", "green comes out on 50"),
        (Slip("entry", -1), "safety-entry/misplaced", "Each Safety entry is 1 square early"),
    ],
)
def test_one_wrong_constant_gives_one_finding(slip, id, words):
    (finding,) = report_on(slip).findings
    assert (finding.id, finding.exact) == (id, True)
    assert words in finding.message


@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_that_was_not_declared_is_found(option):
    report = report_on(option)
    (finding,) = report.findings
    assert (finding.rule, finding.exact) == (OPTIONS[option], True)
    assert report.closest_rules == parse_rules(f"classic+{option}")


def test_other_slides_and_other_owners_are_told_apart_under_modern():
    mixture = Mixture((Slip("entry", 1), Slip("short-owner", -1)))
    played = "modern+slides:own+start:circle+safety:forward+must-switch+bump-first"

    def outcomes(state, card):
        with mixture.causes[0].patches(), mixture.causes[1].patches():
            return PLAIN.outcomes(state | {"rules": played}, card)

    report = check_function(outcomes, rules="modern")
    assert (str(report.closest_rules), len(report.findings)) == (played, 7)


class OwnSlideLeadsIn(Position):
    """Going forward, a pawn's own short slide sweeps as usual, and ends in Safety."""

    def walk(self, board, pawn, count, may_start=False):
        walked = super().walk(board, pawn, count, may_start)
        if not (walked and count > 0 and walked[0].target == SAFETY_ENTRY[pawn.color] - 1):
            return walked
        return (
            None
            if self.is_blocked(board, pawn, "safe1")
            else (walked[0], walked[1] | {pawn: "safe1"})
        )


def test_a_slide_into_safety_is_read_from_the_lone_pawns():
    report = check_function(Engine(OwnSlideLeadsIn).outcomes, rules="classic+slides:all")
    assert ids(report) == ["slide/into-safety/to-1,16,31,46"]
    assert valid("report", report.to_json())["board"]["colors"]["red"]["slides"][0] == [1, "safe1"]


def test_a_slide_that_shares_its_numbers_with_safety_is_reached():
    class Unwrapped(Position):
        def splits(self):
            def is_refused(move):
                red = {step.source: step.target for step in move.steps if step.color == "red"}
                return 46 in red.values() and {"safe1", "safe2"} & set(red)

            return without(super().splits(), is_refused)

    assert check_function(Engine(Unwrapped).outcomes, rules="classic").verdict == "deviates"


@pytest.mark.parametrize("cards", [None, ["3", "5", "8", "12"]])
def test_a_move_that_ends_wrongly_is_not_taken_for_one_that_an_option_forbids(cards):
    class SlideBumpsNothing(Position):
        def slide(self, board, pawn):
            return board | {pawn: super().slide(board, pawn)[pawn]}

    report = check_function(Engine(SlideBumpsNothing).outcomes, rules="classic", cards=cards)
    assert str(report.closest_rules) == "classic"
    assert [finding.rule for finding in report.findings] == ["one-per-square", "slide-bump"]


def test_an_engine_with_no_split_never_passes_it_whatever_else_is_wrong():
    report = report_on(Slip("entry", 1), "any-start", "seven-cannot-split", "may-always-pass")
    assert report.rules["seven-split"].status == "failed"
    assert report.rules["split-order"].status == "obscured"
    tests = ElementTree.fromstring(report_to_junit(report)).iter("testcase")
    passes = {test.get("name") for test in tests if not len(test)}
    assert passes == {rule for rule, tally in report.rules.items() if tally.status == "passed"}


def test_a_7_that_stops_early_does_not_pass_the_split():
    report = report_on(Slip("long-end", 1), "own-blocks-slide", "split-may-stop-at-home")
    assert report.rules["seven-split"].status == "obscured"


def test_an_engine_with_no_slides_cannot_pass_the_rules_of_slides():
    report = check_function(
        lambda state, card: PLAIN.outcomes(state | {"rules": "classic+slides:none"}, card),
        rules="classic",
    )
    assert ids(report) == ["slide/plays-slides:none"]
    for rule in ("slide-bump", "own-slide", "switch-slide", "null-move"):
        assert report.rules[rule].status == "obscured"
    assert report.rules["bump"].status == "passed"
    assert report.board["colors"]["blue"]["slides"] == []


@pytest.mark.parametrize("fault", ["no-slide-after-switch", "no-slide-in-split"])
@pytest.mark.parametrize("square", ["shared", "free"])
def test_a_known_finding_hides_no_wrong_board_that_comes_only_in_its_own_cases(fault, square):
    engine = FAULTS[fault].engine()

    def outcomes(state, card):
        boards = engine.outcomes(state, card)
        if [b for b in boards if b not in PLAIN.outcomes(state, card)]:
            for other in ("37", "38", "52"):
                mine = ["37", "37"] if square == "shared" else [other]
                boards.append({"pawns": {state["turn"]: mine}})
        return boards

    known = ids(report_of(fault))
    report = check_function(outcomes, rules="classic").judged(known=known)
    assert not report.passed
    assert (report.rules["one-per-square"].status == "failed") or square == "free"


def test_a_known_way_to_share_a_square_hides_no_other_way():
    known = ids(report_on("slide-spares-last-square"))
    report = report_on("slide-spares-last-square", "stacks-in-safety")
    assert not report.judged(known=known).passed


def test_a_known_id_still_holds_when_its_fault_shows_with_fewer_cards():
    report = report_of("twelve-starts")
    assert ids(report) == ["leave-start/allowed/12"]
    broader = report.judged(known=["leave-start/allowed/10,12"])
    assert (broader.passed, broader.known_gone) == (True, ())
    assert "is accepted as part of leave-start/allowed/10,12." in report_to_text(broader)
    assert not report.judged(known=["leave-start/allowed/10"]).passed


def test_the_engine_is_said_to_allow_a_move_that_alone_gives_its_board():
    (finding,) = report_of("backs-out-of-home").findings
    assert "home-" in str(finding.move)
    assert finding.message.startswith(f"The engine allows {finding.move}.")
    assert why_illegal(finding.state, finding.move).rule == finding.rule


def test_a_board_that_a_split_may_have_given_is_only_described():
    (finding,) = report_of("bumped-pawn-leaves-start-in-split").findings
    assert finding.move is None
    assert finding.message.startswith("No legal move with a 7 gives the engine's board, which has")


def test_a_move_that_ends_on_the_wrong_square_is_told_by_that_square():
    (finding,) = report_of("two-colors-step-forward-off-entry").findings
    assert finding.id == "backward/off-entry/red,yellow"
    assert re.fullmatch(r"After \S+, \w+ ends on \d+, and should end on \d+\.", finding.message)


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("slider-bumps-itself", "A pawn that backs onto the slide it stands on is sent to Start."),
        ("safety-zones-are-shared", "Safety squares are shared between colours."),
        ("turn-goes-anticlockwise", "The turn passes in the order red, green, yellow, blue."),
        ("cannot-jump-own-pawn", "A pawn cannot jump over its own colour."),
        ("back-one-only-when-stuck", "A pawn cannot always move back 1."),
        ("seven-cannot-split", "A 7 cannot be split between pawns."),
        (
            "lands-on-own-pawn-at-slide-head",
            "A pawn can land on its own colour at the head of a slide.",
        ),
    ],
)
def test_a_title_states_the_cause(name, title):
    assert [finding.title for finding in report_of(name).findings] == [title]


CARDS = [
    ("classic", "card-7:7", "seven-split/any"),
    ("classic", "card-4:4", "card-distance/back-4"),
    ("classic", "card-10:10", "card-distance/back-1"),
    ("classic", "card-11:11", "eleven-switch/any"),
    ("classic", "card-2:2/again", "leave-start/any/2"),
    ("classic", "card-12:11", "card-distance/forward-12"),
    ("classic", "card-3:3/start+card-12:12/start", "leave-start/allowed/3,12"),
    ("modern", "card-7:7", "seven-split/any"),
    ("classic+card-6:6/split+card-8:none", "card-6:6", "seven-split/any/6"),
    ("classic+card-4:4", "card-4:back4", "card-distance/forward-4"),
]


@pytest.mark.parametrize("op", ["outcomes", "try"])
@pytest.mark.parametrize(("declared", "cards", "id"), CARDS)
def test_a_changed_card_is_one_exact_finding(op, declared, cards, id):
    name = cards.partition(":")[0]
    played = "+".join([*(o for o in declared.split("+") if not o.startswith(name)), cards])
    if op == "try":
        report = check_judge(lambda s, move: PLAIN.attempt(s | {"rules": played}, move), declared)
    else:
        report = check_function(
            lambda state, card: PLAIN.outcomes(state | {"rules": played}, card), rules=declared
        )
    assert [(finding.id, finding.exact) for finding in report.findings] == [(id, True)]
    assert report.closest_rules == parse_rules(played)


def test_a_fault_that_only_splits_show_is_blamed_on_the_split():
    for name in ("no-slide-in-split", "split-overshoots-home"):
        assert [finding.rule for finding in report_of(name).findings] == ["seven-split"]


def test_each_of_many_faults_is_one_finding_whose_example_shows_no_other():
    names = {
        "two-colors-step-forward-off-entry": "backward/off-entry/red,yellow",
        "lands-on-own-pawn-at-slide-head": "own-square/allowed/slide-head",
        "bumped-pawn-leaves-start-in-split": "split-order/bumped-pawn-moves",
        "eleven-treats-partner-as-opponent": "eleven-switch/on-partner",
        "players-color-blocks-partner": "teams/blocked-as-the-player",
        "sorry-always-takes-partner": "sorry-card/on-partner",
    }
    classes = [FAULTS[name].position_class for name in reversed(names)]
    report = check_function(Engine(type("All", tuple(classes), {})).outcomes, rules="classic+teams")
    assert sorted(ids(report)) == sorted(names.values())
    assert str(report.closest_rules) == "classic+teams"  # partner-switch explains too little
    for name, id in names.items():
        finding = next(each for each in report.findings if each.id == id)
        case = state_to_json(finding.state), finding.card
        wrong = [n for n in names if FAULTS[n].engine().outcomes(*case) != PLAIN.outcomes(*case)]
        assert wrong == [name]


def test_an_example_agrees_with_the_rule_set_that_it_names():
    played = "classic+any-start+card-8:9"
    report = check_function(
        lambda state, card: PLAIN.outcomes(state | {"rules": played}, card), rules="classic"
    )
    assert report.closest_rules == parse_rules(played)
    for finding in report.findings:
        right = {str(after) for after in our_outcomes(finding.state, finding.card)}
        assert right.issuperset(finding.missing)
        assert right.isdisjoint(finding.extra)
        assert len(finding.extra) == 1


def test_a_known_id_accepts_no_other_fault_of_its_rule():
    known = ["leave-start/misplaced/green"]
    report = report_on(Slip("circle", 1, ("green",)), "twelve-starts").judged(known=known)
    assert [finding["known"] for finding in report.to_json()["findings"]] == [True, False]
    assert not report_on("no-switch-slide").judged(known=["slide/any"]).passed


@pytest.mark.parametrize("shift", [1, -1, 15])
def test_a_shifted_track_is_recognised_among_other_faults(shift):
    mixture = Mixture((Slip("long", 1), "safety:forward", "cannot-jump-own-pawn", "any-start"))

    def moved(pawns, by):
        return {
            c: [str((int(s) + by) % 60) if s.isdigit() else s for s in p] for c, p in pawns.items()
        }

    def outcomes(state, card):
        boards = mixture.outcomes(state | {"pawns": moved(state["pawns"], shift)}, card)
        return [board | {"pawns": moved(board["pawns"], -shift)} for board in boards]

    assert (
        f"its square 0 is our square {shift % 60}."
        in check_function(outcomes, rules="classic").problem
    )


def test_safety_that_is_numbered_from_0_is_recognised():
    def outcomes(state, card):
        boards = PLAIN.outcomes(state, card)
        lower = {f"safe{n}": f"safe{n - 1}" for n in range(1, 6)}
        return [
            {"pawns": {c: [lower.get(s, s) for s in p] for c, p in b["pawns"].items()}}
            for b in boards
        ]

    assert "numbers Safety from safe0" in check_function(outcomes, rules="classic").problem


@given(st.integers(0, 2**32))
@settings(max_examples=settings().max_examples // 10, phases=[Phase.generate])
def test_among_several_faults_no_broken_rule_passes_and_no_known_id_hides_another(seed):
    mixture = Mixture.drawn(random.Random(seed)).reduced(cases())
    report = mixture.report()
    assert falsely_passed(mixture, report) == [], mixture
    assert not is_hidden(mixture, report, mixture.causes[-1]), mixture
