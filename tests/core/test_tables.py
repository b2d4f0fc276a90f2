"""The tables hold every decision, with the ids of the rules behind it, for any board."""

import attrs
import pytest
from hypothesis import given

from sorry_rules import (
    RULE_IDS,
    Card,
    Color,
    MoveKind,
    Slide,
    SorryError,
    Zone,
    apply,
    legal_moves,
    parse_move,
    parse_rules,
    why_illegal,
)
from sorry_rules.conformance.boards import geometry_of, offset, on_board, pawns_of
from sorry_rules.conformance.traits.arrivals import arrivals, turn_rules
from sorry_rules.core.bitboard import SPOTS
from sorry_rules.core.board import STANDARD, Detour, Geometry, shifted
from sorry_rules.core.hops import landings
from sorry_rules.core.movement import Way, arriving, counts, parts
from sorry_rules.core.moves import against_drawing_again, draws_again
from sorry_rules.core.rulebook import in_force, meaning, meanings, setting_of, summary
from sorry_rules.core.rules import OPTIONS, cards_that, refuse_options
from sorry_rules.core.tables import hop_by
from sorry_rules.puzzles.search import most_home
from sorry_rules.strategies import states
from tests.core.rulebook import position


@pytest.mark.parametrize(
    ("rules", "square", "card", "rule"),
    [
        ("classic", Zone.HOME, Card.FOUR, "home-is-final"),
        ("classic", Zone.START, Card.FIVE, "leave-start"),
        ("modern", Zone.START, Card.FOUR, "any-start"),
        ("classic", Zone.SAFE4, Card.THREE, "exact-home"),
    ],
)
def test_a_walk_that_is_forbidden_gives_the_id_of_the_rule(rules, square, card, rule):
    rules = parse_rules(rules)
    assert hop_by(rules, STANDARD, SPOTS[Color.RED][square], counts(rules, card)[0]) == rule


@pytest.mark.parametrize(
    ("text", "move", "rules"),
    [
        ("red=21 yellow=", "3:21-24", "card-distance slide"),
        ("red=13 yellow=", "4:13-9", "backward card-distance own-slide"),
        ("red= yellow=", "2:start-4", "leave-start"),
        ("red= yellow=24", "sorry:start-24", "sorry-card slide"),
        ("red=1,20 yellow=", "7:20-23,1-safe3", "safety-entry seven-split"),
        ("red=safe3 yellow= rules=modern+overshoot", "sorry:safe3-home", "overshoot sorry-four"),
        ("red=5 yellow=24 rules=classic+slides:none", "11:5x24", "eleven-switch slides"),
    ],
)
def test_a_hop_names_the_rules_that_shaped_it(text, move, rules):
    state = position(text)
    assert arrivals(state, parse_move(state, move))[-1].rule_ids == tuple(rules.split())


def test_drawing_again_is_a_table_from_which_a_search_takes_its_bounds():
    state = position("red=20 yellow= rules=classic+hand:5")
    step, idle = parse_move(state, "2:20-22"), parse_move(state, "2:pass")
    assert draws_again(state.rules, Card.TWO, MoveKind.STEP)
    assert not draws_again(state.rules, Card.TWO, MoveKind.PASS)
    assert turn_rules(state, step) == ("draw-again",)
    assert turn_rules(state, idle) == ("hand", "draw-again")
    assert cards_that("again", state.rules) == [Card.TWO]
    assert cards_that("again", parse_rules("modern")) == []
    assert (most_home(state.rules, Card.SEVEN), most_home(state.rules, Card.EIGHT)) == (2, 1)


def test_an_option_comes_into_force_and_repeals_what_it_replaces():
    classic, modern = (set(in_force(parse_rules(name))) for name in ("classic", "modern"))
    assert modern - classic == {"any-start", "no-redraw", "sorry-four", "pawns"}
    assert classic - modern == {"leave-start", "draw-again"}
    assert "partner-switch" not in in_force(parse_rules("family"))  # it needs teams


SLIPPED = attrs.evolve(
    STANDARD,
    circles=(5, 19, 34, 49),
    entries=(3, 17, 32, 47),
    slides=(Slide(Color.BLUE, (10, 11, 12, 13, 14)),),
)


def test_a_position_on_another_board_follows_that_boards_circle_entry_and_slides():
    state = on_board(position("red=2,9 yellow=12"), SLIPPED)
    assert list(map(str, legal_moves(state, 1))) == ["1:start-5", "1:2-3", "1:9-10"]
    slid = apply(state, parse_move(state, "1:9-10"))
    assert slid == on_board(position("red=2,14 yellow= turn=yellow"), SLIPPED)
    assert slid != position("red=2,14 yellow= turn=yellow")
    assert "turns into Safety at 3" in why_illegal(state, parse_move(state, "2:2-4")).message


@given(states())
def test_a_board_that_is_turned_by_one_square_gives_the_turned_outcomes(state):
    geometry = Geometry(
        circles=tuple(square + 1 for square in STANDARD.circles),
        entries=tuple(square + 1 for square in STANDARD.entries),
        slides=tuple(Slide(s.color, tuple(x + 1 for x in s.squares)) for s in STANDARD.slides),
    )

    def turned(plain):
        pawns = {c: [shifted(square, 1) for square in plain.pawns(c)] for c in plain.players}
        return on_board(plain.replace(pawns=pawns), geometry)

    there = turned(state)
    for card in Card:
        expected = {turned(apply(state, move)) for move in legal_moves(state, card)}
        assert {apply(there, move) for move in legal_moves(there, card)} == expected


@pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)
def test_every_id_in_a_declaration_or_a_table_is_a_rule_id(option):
    for value in option.changes:
        setting = setting_of(option, value)
        rules = attrs.evolve(parse_rules("classic+teams+sorry-four"), **{option.field: value})
        named = {setting.overrules or option.name, *setting.repeals, *setting.also_changes}
        named.update(
            against_drawing_again(rules, kind, saved) or "draw-again"
            for kind in MoveKind
            for saved in (False, True)
        )
        for spot in SPOTS[Color.RED].values():
            for count in (n for card in Card for n in (*parts(rules, card), *counts(rules, card))):
                hop = hop_by(rules, STANDARD, spot, count)
                named.update([hop] if isinstance(hop, str) else hop.rule_ids)
            for way in Way:
                landing = landings(STANDARD, arriving(rules, way), Color.RED)[spot.square]
                named.update(landing.rule_ids, (rule for rule, _ in landing.barriers))
        assert named <= set(RULE_IDS)


def test_a_summary_names_the_options_that_change_its_rule():
    rules = parse_rules("classic+slides:own+no-back-slide")
    assert summary("slide", rules).endswith(" This is changed by slides:own and no-back-slide.")
    assert summary("slides", rules).startswith("A pawn slides on the two slides of its own colour")
    assert summary("bump", rules) == "Landing on another colour sends that pawn to Start."


def test_a_number_is_explained_with_its_value_or_its_range():
    assert meaning(OPTIONS["pawns"], 2) == "The number of pawns of each colour is 2."
    assert meanings(OPTIONS["hand"])["hand:N"].endswith("2 to 8. The usual game is `hand:0`.")
    assert list(meanings(OPTIONS["deck"])) == ["deck:44"]


def test_an_option_can_be_refused_by_name():
    refuse_options(parse_rules("modern"), "this", "hand")
    with pytest.raises(SorryError, match="this cannot play the option hand, and the rules"):
        refuse_options(parse_rules("modern+hand:2"), "this", "any-split", "hand")


def test_a_detour_carries_one_colour_and_leads_into_safety_only_going_forward():
    detours = Detour(Color.RED, (1, 2, 3, 4, Zone.SAFE1)), Detour(Color.RED, (24,))
    geometry = attrs.evolve(STANDARD, detours=detours)

    def ends(text, card):
        state = on_board(position(text), geometry)
        assert geometry_of(state) == geometry
        return [pawns_of(apply(state, move))[0][-1] for move in legal_moves(state, card)]

    assert ends("red=58 yellow=", 3) == ["safe1"]
    assert ends("red=5 yellow=", 4) == [1]
    assert ends("red=21 yellow=", 3) == [24]
    assert ends("red=58,safe1 yellow=", 3) == ["safe4"]  # the pawn on 58 is blocked
    assert ends("red=start blue=58 turn=blue", 3) == ["start"]
    assert [offset(1, 59), offset(59, 1)] == [2, -2]
