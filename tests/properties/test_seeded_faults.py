"""The properties notice a broken rule, without help from the comparison with the plain engine.

Each test puts an engine with one mistake in the library's place, and checks the properties in
the same positions as usual.
"""

import pytest

from sorry_rules import Reason, why_illegal
from tests.conformance import more_faults  # noqa: F401
from tests.conformance.faults import FAULTS, altered
from tests.conformance.plain_engine import COUNTS, Position
from tests.properties import test_refusals
from tests.properties.positions import sample
from tests.properties.stand_in import stand_in
from tests.properties.subjects import API_PROPERTIES, RULE_PROPERTIES

pytestmark = pytest.mark.slow


class FourGoesBackThree(Position):
    counts = COUNTS | {"4": [-3]}


class TurnSkipsAPlayer(Position):
    def next_player(self, card, move, board):
        player = super().next_player(card, move, board)
        return altered(self, player=player).next_player(card, move, board)


class BumpedPawnLeavesTheGame(Position):
    def outcome(self, card, move, board):
        kept = {
            p: square
            for p, square in board.items()
            if square != "start" or self.board[p] == "start"
        }
        return super().outcome(card, move, kept)


def ignoring(option):
    """An engine that plays as if `option` were not in the rule set."""

    class Ignoring(Position):
        def __init__(self, state_json):
            kept = [each for each in state_json["rules"].split("+") if each != option]
            super().__init__(state_json | {"rules": "+".join(kept)})

    return Ignoring


# Each option that no fault in `FAULTS` is about, and a property that states it.
STATED_BY = {
    "slides:own": "on_its_own_slide_or_any_other_square_a_pawn_stays_where_it_lands",
    "start:count": "a_pawn_leaves_start_by_its_start_circle",
    "start:circle": "a_pawn_leaves_start_by_its_start_circle",
    "safety:closed": "a_card_moves_a_pawn_by_exactly_its_count",
    "safety:forward": "a_card_moves_a_pawn_by_exactly_its_count",
    "no-back-slide": "on_its_own_slide_or_any_other_square_a_pawn_stays_where_it_lands",
    "no-switch-slide": "on_its_own_slide_or_any_other_square_a_pawn_stays_where_it_lands",
    "no-sorry-slide": "on_its_own_slide_or_any_other_square_a_pawn_stays_where_it_lands",
    "own-blocks-slide": "with_own_blocks_slide_no_pawn_slides_into_its_own_color",
    "partners-block": "a_pawn_never_lands_on_a_pawn_of_its_own_color",
    "must-switch": "a_player_who_can_use_the_card_may_not_pass",
    "bump-first": "sorry_takes_a_pawn_from_start_to_an_opponents_square",
    "no-idle-redraw": "the_turn_goes_clockwise_to_the_next_seated_color",
    "any-split": "a_7_may_be_split_between_any_two_pawns_in_either_order",
}

ENGINES = {name: fault.position_class for name, fault in FAULTS.items()} | {
    "four-goes-back-three": FourGoesBackThree,
    "turn-skips-a-player": TurnSkipsAPlayer,
    "bumped-pawn-leaves-the-game": BumpedPawnLeavesTheGame,
    "ignores-own-blocks-slide": ignoring("own-blocks-slide"),
}

# Each property, and a fault that it must catch by itself.
CATCHES = {
    "no_pawn_is_made_or_lost": "bumped-pawn-leaves-the-game",
    "a_track_or_safety_square_holds_at_most_one_pawn": "stacks-in-safety",
    "the_player_to_move_plays_the_card_drawn_with_pawns_of_their_side": "four-moves-any-pawn",
    "a_pawn_never_lands_on_a_pawn_of_its_own_color": "bumps-own-pawn",
    "a_card_moves_a_pawn_by_exactly_its_count": "four-goes-back-three",
    "home_takes_the_exact_count": "overshoots-home",
    "a_pawn_in_home_stays_there": "backs-out-of-home",
    "opponents_in_safety_and_home_are_out_of_reach": "safety-zones-are-shared",
    "only_a_1_or_a_2_leaves_start": "twelve-starts",
    "a_pawn_leaves_start_by_its_start_circle": "two-starts-one-further",
    "a_pawn_that_lands_where_another_colors_slide_begins_goes_to_its_end": (
        "blue-long-slide-too-short"
    ),
    "on_its_own_slide_or_any_other_square_a_pawn_stays_where_it_lands": "slides-on-own-color",
    "a_sliding_pawn_sweeps_every_other_pawn_off_the_slide": "slide-bumps-only-at-its-end",
    "with_own_blocks_slide_no_pawn_slides_into_its_own_color": "ignores-own-blocks-slide",
    "a_pawn_that_is_landed_on_or_swept_goes_back_to_its_start": "backward-does-not-bump",
    "every_other_pawn_stays_where_it_is_even_if_jumped_over": "jumped-opponent-is-bumped",
    "a_split_moves_its_pawns_forward_seven_steps_in_all": "split-starts-pawn",
    "a_pawn_that_one_part_of_a_split_bumps_cannot_take_the_other": "split-slides-after-both-parts",
    "only_an_11_switches_and_only_with_an_opponent_on_the_track": (
        "eleven-treats-partner-as-opponent"
    ),
    "sorry_takes_a_pawn_from_start_to_an_opponents_square": "sorry-from-the-track",
    "a_drawn_sorry_may_always_be_kept_and_no_other_card_may": "keeps-only-when-stuck",
    "a_saved_sorry_may_replace_any_other_card_and_moves_as_a_drawn_one": (
        "saved-card-only-when-stuck"
    ),
    "keeping_adds_a_saved_card_and_playing_one_spends_it": "saved-card-is-not-spent",
    "a_player_who_can_use_the_card_may_not_pass": "may-always-pass",
    "a_player_who_cannot_use_the_card_may_pass": "switch-is-forced",
    "the_turn_goes_clockwise_to_the_next_seated_color": "turn-skips-a-player",
    "after_a_2_the_same_player_draws_again": "unused-two-ends-turn",
    "the_first_side_with_every_pawn_home_wins_at_once": "three-home-wins",
    "after_a_win_the_turn_stays_and_no_move_is_legal": "plays-on-after-win",
    "any_pawn_that_can_take_the_count_may_take_it": "ten-cannot-go-back",
    "a_7_may_be_split_between_any_two_pawns_in_either_order": "seven-cannot-split",
    "an_11_may_switch_any_pawn_on_the_track_with_any_opponent_there": "switch-only-when-stuck",
    "sorry_may_bump_any_opponent_on_the_track": "sorry-takes-only-next-player",
}


def check_the_sample(properties):
    for state in sample():
        for each in properties:
            each.check_position(state)


def test_the_plain_engine_without_a_fault_has_every_property(monkeypatch):
    stand_in(monkeypatch, Position)
    check_the_sample(RULE_PROPERTIES.values())


@pytest.mark.parametrize("name", RULE_PROPERTIES)
def test_each_property_catches_a_fault_of_its_own_subject(name, monkeypatch):
    stand_in(monkeypatch, ENGINES[CATCHES[name]])
    with pytest.raises(AssertionError):
        check_the_sample([RULE_PROPERTIES[name]])


@pytest.mark.parametrize("fault", ENGINES)
def test_every_fault_breaks_a_property(fault, monkeypatch):
    stand_in(monkeypatch, ENGINES[fault])
    with pytest.raises(AssertionError):
        check_the_sample(RULE_PROPERTIES.values())


@pytest.mark.parametrize("option", STATED_BY)
def test_an_engine_that_ignores_an_option_breaks_the_property_that_states_it(option, monkeypatch):
    stand_in(monkeypatch, ignoring(option))
    with pytest.raises(AssertionError):
        check_the_sample([RULE_PROPERTIES[STATED_BY[option]]])


@pytest.mark.parametrize(
    "rule", [*test_refusals.FORBIDDING, "must-move", "partner-switch", "split-order"]
)
def test_a_refusal_in_the_name_of_another_rule_is_caught(rule, monkeypatch):
    def misnaming(state, move):
        reason = why_illegal(state, move)
        return Reason("jump", reason.message) if reason and reason.rule == rule else reason

    monkeypatch.setattr(test_refusals, "why_illegal", misnaming)
    with pytest.raises(AssertionError):
        check_the_sample(
            [API_PROPERTIES["a_move_that_only_an_option_forbids_is_refused_in_its_name"]]
        )
