"""The rule in whose name `why_illegal` refuses a move."""

from functools import lru_cache

import attrs

from sorry_rules import RULE_IDS, is_legal, legal_moves, why_illegal
from tests.properties.positions import for_every_card, has_few_splits
from tests.properties.rulebook import has, opponents_on_track, slide_is_blocked

# The options that forbid moves, each by its rule id and with the value that turns it off.
FORBIDDING = {
    "safety": "open",
    "start": "usual",
    "own-blocks-slide": False,
    "partners-block": False,
    "must-switch": False,
    "bump-first": False,
}
# These forbid nothing themselves, but can allow a move that rules out a pass, or add a slide.
OTHERS = {
    "slides": "others",
    "no-back-slide": False,
    "no-switch-slide": False,
    "no-sorry-slide": False,
    "any-split": False,
}


@lru_cache
def relaxations(state):
    """For each of those options that is on, the same position with that option off."""
    return {
        option: state.replace(rules=attrs.evolve(state.rules, **{field: off}))
        for option, off in (FORBIDDING | OTHERS).items()
        if getattr(state.rules, field := option.replace("-", "_")) != off
    }


def fair_names(state, move, options):
    """The rules that may be named for a move that is legal without any one of `options`."""
    if move.kind in ("pass", "switch"):
        # An option that allows a count does not itself forbid what is only for a stuck player.
        can_count = any(
            each.kind in ("step", "split") and not each.saved
            for each in legal_moves(state, move.card)
        )
        if can_count and move.kind == "pass":
            return {"must-move"}
        if can_count and not opponents_on_track(state):
            return {"partner-switch"}
    if forbidding := options & FORBIDDING.keys():
        return forbidding
    # What is left is a split, spoilt by a slide that works only because of `slides`.
    assert (move.kind, options) == ("split", {"slides"})
    names = {"split-order", "own-square"}
    if slide_is_blocked(state, move):  # then it breaks two rules
        names |= {"own-blocks-slide"} | (relaxations(state).keys() & {"partners-block"})
    return names


@for_every_card
def test_a_move_that_only_an_option_forbids_is_refused_in_its_name(state, card, moves):
    relaxed = relaxations(state)
    others = [
        each
        for each in relaxed.values()
        if not has(state.rules, card, "split") or has_few_splits(each)
    ]
    for move in {move for each in others for move in legal_moves(each, card)}.difference(moves):
        if reason := why_illegal(state, move):  # else another order of this split is listed
            options = {option for option, each in relaxed.items() if is_legal(each, move)}
            assert reason.rule in fair_names(state, move, options), move
            assert reason.rule in RULE_IDS
