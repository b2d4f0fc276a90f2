"""Which rules a case puts to the test, and which an engine left untested."""

from sorry_rules.conformance.cases.near_misses import forbidding, near_misses
from sorry_rules.conformance.diagnosis.traits import rule_of
from sorry_rules.conformance.trial import Trial
from sorry_rules.core.cards import TWO
from sorry_rules.core.move import PASS
from sorry_rules.core.rules import Rules

# Each rule that the protocol can test, in a few words. The manual has them in full.
RULES = {
    "one-per-square": "Only Start and Home hold more than one pawn.",
    "turn-order": "The seated colours take turns: red, blue, yellow, green.",
    "own-pawns": "A player moves only their own pawns.",
    "must-move": "A card that can be used must be.",
    "draw-again": "A 2 draws again, whether or not it could be used.",
    "game-over": "The last pawn Home ends the game.",
    "leave-start": "Only a 1 or a 2 leaves Start, and only to the start circle.",
    "card-distance": "A card moves a pawn by its count: 4 backward, and 10 forward or back one.",
    "jump": "A pawn passes over others, and counts their squares.",
    "own-square": "A pawn may not land on its own colour.",
    "bump": "Landing on another colour sends that pawn to Start.",
    "slide": "Landing on the first square of another colour's slide, in any way, goes to its last.",
    "own-slide": "A pawn does not slide on its own colour.",
    "slide-bump": "A sliding pawn bumps every pawn on the slide, its own colour too.",
    "safety-entry": "Going forward, a pawn turns in at its own entry, and at no other.",
    "safety-protects": "Only pawns on the track can be bumped or switched.",
    "backward": "A pawn can back out of Safety and past its entry, but not into Safety.",
    "exact-home": "Home is one step after safe5, and takes the exact count.",
    "home-is-final": "A pawn in Home never moves again.",
    "seven-split": "Two different pawns can share a 7, both forward, using all seven steps.",
    "eleven-switch": "An 11 can switch a pawn with an opponent's, both on the track.",
    "eleven-optional": "A switch is never forced, but a forward 11 forbids a pass.",
    "sorry-card": "Sorry! puts a pawn from Start in the place of an opponent's on the track.",
    "split-order": "One part of a split is played to its end before the other.",
    "switch-slide": "After a switch only the player's pawn slides.",
    "null-move": "A move that changes nothing is still a move.",
    "teams": "Partners move each other's pawns, bump each other and win together.",
    "keep-sorry": "Sorry! can be kept, and played later instead of a drawn card.",
    "partner-switch": "With nothing else to do with an 11, partners can switch.",
    "both-slide": "After a switch the other pawn slides too.",
    "overshoot": "Too large a count still reaches Home.",
    "any-start": "Every forward count leaves Start, with the start circle as its first step.",
    "no-redraw": "A 2 does not draw again.",
    "sorry-four": "Sorry! can move a pawn forward four instead.",
    "slides": "All slides carry all pawns, or none does.",
    "hand": "A 2 that is discarded gives no other turn.",
}
_MOST_PAWNS_SEARCHED = 4  # for near misses, which is slow. So a tally can be a little low.
ENGINE_ERROR = "engine-error"
TURN_RULES = {"turn-order", "draw-again", "no-redraw", "hand"}


def testable(rules: Rules) -> list[str]:
    """The rules that are in force under `rules`, and that a position can show."""
    several, slides = rules.pawns > 1, rules.slides != "none"
    in_force = {
        "draw-again": not rules.no_redraw,
        "leave-start": not rules.any_start,
        "one-per-square": several,
        "own-square": several,
        "home-is-final": several,
        "slide": slides,
        "own-slide": rules.slides == "others",
        "slide-bump": slides,
        "seven-split": several or rules.teams,
        "split-order": several or rules.teams,
        "switch-slide": slides and not rules.both_slide,
        "null-move": slides,
        "teams": rules.teams,
        "keep-sorry": rules.can_keep,
        "partner-switch": rules.teams and rules.partner_switch,
        "both-slide": slides and rules.both_slide,
        "overshoot": rules.overshoot,
        "any-start": rules.any_start,
        "no-redraw": rules.no_redraw,
        "sorry-four": rules.sorry_four,
        "slides": rules.slides != "others",
        "hand": bool(rules.hand) and not (rules.no_redraw or rules.overshoot),  # a 2 to discard
    }
    return [rule for rule in RULES if in_force.get(rule, True)]


def rules_tested(trial: Trial) -> set[str]:
    """The rules of the case's legal moves, and those that forbid others."""
    case, rules = trial.case, trial.case.state.rules
    tested = set(map(rule_of, frozenset[str]().union(*trial.traits.values())))
    if case.move:
        tested |= forbidding(case, [] if trial.expected else [case.move])
    elif trial.played or case.size()[0] <= _MOST_PAWNS_SEARCHED:
        tested |= forbidding(case, near_misses(case))
    if any(board.turn for board in trial.boards) and not case.state.is_over:
        tested.add("turn-order")
        if case.card is TWO:
            tested |= {"draw-again", "no-redraw"}
            if any(move.kind is PASS for each in trial.expected for move in each.moves):
                tested.add("hand")
    return tested.intersection(testable(rules))
