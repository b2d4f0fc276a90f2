"""Naming the rule that an illegal move breaks.

Whether a move is legal is settled in `legality`. This module is asked only about moves that are
not, and looks for the fault that it would help the player most to hear of.
"""

import attrs

from sorry_rules.core.board import ENTRY, HOME, SAFETY, START, TRACK, Square, ahead, square_name
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY, Card, card_name
from sorry_rules.core.errors import IllegalMoveError
from sorry_rules.core.messages import join_words, shorten
from sorry_rules.core.move import KEEP, PASS, SPLIT, STEP, SWITCH, Move, Step, played_card
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.splits import are_two_pawns, find_split, is_swept_off, play_split
from sorry_rules.core.state import State
from sorry_rules.core.tables.bitboard import SPOTS
from sorry_rules.core.tables.walks import SPLIT_COUNTS, counts, walk


@attrs.frozen
class Reason:
    """Why a move is illegal: the id of a `rule`, and a `message` for the player."""

    rule: str
    message: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


def refusal(state: State, move: Move, reason: Reason) -> IllegalMoveError:
    """The error that refuses `move` for `reason`."""
    message = f"{move} breaks {reason} The position is {shorten(str(state), 300)}"
    return IllegalMoveError(message, reason.rule)


def explain(state: State, move: Move) -> Reason:
    """The reason against a move that is known to be illegal."""
    if state.is_over:
        return Reason("game-over", f"The game is over: {join_words(state.winners)} won.")
    if move.player is not state.turn:
        return Reason("turn-order", f"It is {state.turn}'s turn, not {move.player}'s.")
    if reason := _saved_card(state, move):
        return reason
    if move.kind is PASS:
        example = legal_moves(state, move.card)[0]
        return Reason("must-move", f"A card that can be used must be, for example as {example}.")
    if move.kind is SPLIT:
        return _split(state, move.card, *move.steps)
    step = move.steps[0]
    if reason := _pawn(state, step):
        return reason
    if move.kind is SWITCH:
        return _switch(state, move.card, step)
    card = played_card(move)
    rules = state.rules
    paths = {n: walk(rules, step.color, step.source, card, n) for n in counts(rules, card)}
    if any(path[-1:] == (step.target,) for path in paths.values()):
        return _own_square(step)
    for path in filter(None, paths.values()):
        if reason := _aims_at_slides_end(state, step, path[-1]):
            return reason
    if card is SORRY and (step.source is START or not paths):
        return _sorry(state, step)
    if step.source is START:
        return _leave_start(state, card, paths)
    return _distance(card, step, paths)


def _saved_card(state: State, move: Move) -> Reason | None:
    if move.kind is PASS and move.card is SORRY and state.rules.can_keep and not move.saved:
        return Reason("keep-sorry", "A Sorry! card that is not played is kept: play sorry:keep.")
    if not move.saved and move.kind is not KEEP:
        return None
    if not state.rules.can_keep:
        message = f"No card can be saved under {state.rules}."
    elif not move.saved:
        message = f"Only Sorry! can be kept, not {card_name(move.card)}."
    elif not state.saved(move.player):
        message = f"{move.player.title()} has no saved Sorry! card."
    elif move.card is SORRY:
        message = "A saved card cannot take the place of a drawn Sorry!: play the drawn one."
    elif move.kind is not STEP:
        message = "A saved Sorry! card moves one pawn, as a drawn one does."
    else:
        return None
    return Reason("keep-sorry", message)


def _pawn(state: State, step: Step) -> Reason | None:
    """What is wrong with the pawn that a step picks up."""
    if step.color not in state._turn.team:
        return Reason("own-pawns", f"{state.turn.title()} cannot move {step.color}'s pawns.")
    if step.source not in state.pawns(step.color):
        where = "in" if step.source in (START, HOME) else "on"
        return Reason(
            "own-pawns", f"{step.color.title()} has no pawn {where} {square_name(step.source)}."
        )
    if step.source is HOME:
        return Reason("home-is-final", "A pawn in Home never moves again.")
    return None


def _own_square(step: Step, advice: str = "") -> Reason:
    return Reason(
        "own-square", f"{step.color.title()} already has a pawn on {step.target}.{advice}"
    )


def _aims_at_slides_end(state: State, step: Step, lands_on: Square) -> Reason | None:
    if state._turn.tables.landings[step.color][lands_on].slide[-1:] != (step.target,):
        return None
    message = f"A move names the square before the slide: {lands_on}, not {step.target}."
    return Reason("card-distance", message)


def _leave_start(state: State, card: Card, paths: dict[int, tuple[Square, ...]]) -> Reason:
    rule = "any-start" if state.rules.any_start else "leave-start"
    if path := next(filter(None, paths.values()), ()):
        return Reason(rule, f"From Start, {card_name(card)} takes a pawn to {path[-1]}.")
    needed = "a forward count" if state.rules.any_start else "a 1 or a 2"
    return Reason(rule, f"A pawn needs {needed} to leave Start, not {card_name(card)}.")


def _passes_entry(step: Step, count: int) -> Reason | None:
    """The reason against a step that counts forward along the track, past its own entry."""
    if (
        isinstance(step.source, int)
        and step.target == (step.source + count) % len(TRACK)
        and step.target not in ahead(step.color, step.source)
        and count > 0
    ):
        message = f"{step.color.title()} turns into Safety at {ENTRY[step.color]}, and cannot pass."
        return Reason("safety-entry", message)
    return None


def _distance(card: Card, step: Step, paths: dict[int, tuple[Square, ...]]) -> Reason:
    """Why a pawn on the track or in Safety does not reach the step's target."""
    entry = ENTRY[step.color]
    for count, path in paths.items():
        if reason := _passes_entry(step, count):
            return reason
        if not path and (step.target is HOME or not any(paths.values())):
            steps = len(ahead(step.color, step.source))
            message = (
                f"From {step.source}, {count} is too many. Home takes the exact count: {steps}."
            )
            return Reason("exact-home", message)
        if step.target in SAFETY and isinstance(step.source, int):
            passed = (step.source, *path[:-1])
            if count < 0 and entry in passed[1:]:
                return Reason("backward", "A pawn cannot back into Safety.")
            if count > 0 and path and entry not in passed and set(passed) & set(ENTRY.values()):
                message = f"{step.color.title()} enters only its own Safety zone, from {entry}."
                return Reason("safety-entry", message)
    targets = join_words((square_name(path[-1]) for path in paths.values() if path), "or")
    return Reason(
        "sorry-four" if card is SORRY else "card-distance",
        f"From {step.source}, {card_name(card)} takes a pawn to {targets},"
        f" not to {square_name(step.target)}.",
    )


def _sorry(state: State, step: Step) -> Reason:
    if step.source is not START:
        return Reason("sorry-card", "Sorry! moves a pawn from Start, not one that is already out.")
    opponents = (color for color in state.players if color not in state._turn.team)
    if step.target not in TRACK and any(step.target in state.pawns(c) for c in opponents):
        return Reason("safety-protects", "A pawn in Start, Safety or Home cannot be bumped.")
    message = f"Sorry! takes the place of an opponent's pawn: {square_name(step.target)} has none."
    if state.rules.teams:
        message += " With no opponent on the track, it takes a partner's place."
    if state.rules.sorry_four:
        message += " It may count four instead."
    return Reason("sorry-card", message)


def _switch(state: State, card: Card, step: Step) -> Reason:
    if card is not ELEVEN:
        return Reason("eleven-switch", f"Only an 11 switches pawns, not {card_name(card)}.")
    if step.source not in TRACK or step.target not in TRACK:
        return Reason("safety-protects", "A pawn in Start, Safety or Home cannot be switched.")
    other = state.occupant(step.target)
    if state.rules.partner_switch and other in state._turn.team and other is not step.color:
        return Reason(
            "partner-switch",
            f"Partners switch only from {state.turn}'s own pawn, and only when the team has no"
            " forward 11 and no opponent is on the track.",
        )
    return Reason("eleven-switch", f"A switch needs an opponent's pawn: {step.target} has none.")


def _split(state: State, card: Card, first: Step, second: Step) -> Reason:
    if card is not SEVEN:
        return Reason("seven-split", f"Only a 7 can be split, not {card_name(card)}.")
    if reason := _pawn(state, first):
        return reason
    turn, board = state._turn, state._board
    one, other = SPOTS[first.color][first.source], SPOTS[second.color][second.source]
    rests_on = turn.tables.landings[first.color][first.target].end
    if other in (one, rests_on) and not are_two_pawns(board, one, other):
        return Reason("seven-split", "A split is between two different pawns.")
    if reason := _pawn(state, second):
        return reason
    hops = find_split(turn, first, second)
    if not hops:
        return _split_distance(state, first, second)
    a, b = hops
    advice = " The other order is legal." if play_split(board, b, a) else ""
    if board & a.landing.blocker:
        return _own_square(first, advice)
    if is_swept_off(a, b):
        message = f"The first part sends the pawn on {second.source} to Start.{advice}"
        return Reason("split-order", message)
    return _own_square(second, advice)


def _split_distance(state: State, *steps: Step) -> Reason:
    for step in steps:
        if step.source is START and not state.rules.any_start:
            return Reason("leave-start", "A part of a 7 cannot take a pawn out of Start.")
        for count in SPLIT_COUNTS:
            if reason := _passes_entry(step, count):
                return reason
    message = "The two parts must both go forward, and add up to seven before any slide."
    return Reason("seven-split", message)
