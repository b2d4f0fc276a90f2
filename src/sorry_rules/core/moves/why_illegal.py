"""Naming the rule that an illegal move breaks.

Whether a move is legal is settled in `legality`. This module is asked only about moves that are
not, and looks for the fault that it would help the player most to hear of.
"""

from functools import reduce
from itertools import permutations

import attrs

from sorry_rules.core.board import (
    HOME,
    SAFETY,
    START,
    TRACK,
    Geometry,
    shifted,
    square_name,
)
from sorry_rules.core.cards import ELEVEN, SEVEN, SORRY, Card, card_name
from sorry_rules.core.errors import IllegalMoveError
from sorry_rules.core.messages import join_words, shorten
from sorry_rules.core.move import KEEP, PASS, SPLIT, STEP, SWITCH, Move, Step, played_card
from sorry_rules.core.moves.listing import forced_moves, forcing_move
from sorry_rules.core.moves.sorries import sorry_bumps, sorry_hop
from sorry_rules.core.moves.splits import find_split, play_split
from sorry_rules.core.moves.switches import switch_hops
from sorry_rules.core.rules import OPTIONS
from sorry_rules.core.state import State
from sorry_rules.core.tables.bitboard import SPOTS, Spot
from sorry_rules.core.tables.hops import CountedHop, Hop, barrier_to, play_hop
from sorry_rules.core.tables.landings import Way
from sorry_rules.core.tables.walks import PARTS, Count, counts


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
        return _pass(state, move.card)
    if move.kind is SPLIT:
        return _split(state, move.card, move.steps)
    step = move.steps[0]
    if reason := _pawn(state, step):
        return reason
    if move.kind is SWITCH:
        return _switch(state, move.card, step)
    return _step(state, played_card(move), step)


def _pass(state: State, card: Card) -> Reason:
    example = forcing_move(state._turn, state._board, card)
    if example and example.kind is SWITCH:
        return _by_option(state, "must-switch", f"One switch is {example}.")
    return Reason("must-move", f"A card that can be used must be, for example as {example}.")


def _step(state: State, card: Card, step: Step) -> Reason:
    """Why one of the player's pawns cannot go to the step's target."""
    book, source = state._turn.book, SPOTS[step.color][step.source]
    walks = {count: book.hop(source, count) for count in counts(state.rules, card)}
    hops = [hop for hop in walks.values() if not isinstance(hop, str)]
    for hop in hops:
        if hop.step == step and barrier_to(state._board, hop):
            return _blocked(state, state._board, hop)
        if hop.step == step:
            example = sorry_bumps(state._turn, state._board, state._turn.tables.drawn[SORRY])[0]
            return _by_option(state, "bump-first", f"It can, on {example.steps[0].target}.")
    for count, walked in walks.items():
        if reason := _forbidden_by_option(state, step, count, walked):
            return reason
    for hop in hops:
        if hop.landing.slide[-1:] == (step.target,):
            message = (
                f"A move names the square before the slide: {hop.step.target}, not {step.target}."
            )
            return Reason("card-distance", message)
    if card is SORRY and (step.source is START or not walks):
        return _sorry(state, step)
    if step.source is START:
        return _leave_start(state, card, next(iter(walks.values())))
    return _distance(state, step, walks)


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


def _by_option(state: State, name: str, detail: str = "") -> Reason:
    """A refusal in the name of an option, in the words of its declaration."""
    option = OPTIONS[name]
    words = option.settings[option.of(state.rules)].refusal or option.summary
    return Reason(name, f"{words} {detail}".strip())


def _forbidden_by_option(
    state: State, step: Step, count: Count, walked: CountedHop | str
) -> Reason | None:
    """The reason against a step that `count` would make, if an option did not forbid the walk."""
    if not isinstance(walked, str) or walked not in OPTIONS:
        return None
    geometry = state._turn.book.geometry
    if count.steps > 0:
        squares = geometry.ahead(step.color, step.source)[: count.steps]
    elif step.source is not START:
        squares = geometry.behind(step.color, step.source, -count.steps)
    else:
        return None
    return _by_option(state, walked) if step.target == squares[-1] else None


def _blocked(state: State, board: int, hop: Hop, advice: str = "") -> Reason:
    """The reason against a hop that another pawn on `board` is known to block."""
    barrier = barrier_to(board, hop)
    assert barrier
    rule, pawn = barrier
    if rule in OPTIONS:
        return _by_option(state, rule, f"{pawn.color.title()} has a pawn on {pawn.square}.{advice}")
    return Reason(rule, f"{pawn.color.title()} already has a pawn on {pawn.square}.{advice}")


def _leave_start(state: State, card: Card, walked: CountedHop | str) -> Reason:
    if not isinstance(walked, str):
        message = f"From Start, {card_name(card)} takes a pawn to {walked.step.target}."
        return Reason(walked.rules[0], message)
    if needed := {"leave-start": "a 1 or a 2", "any-start": "a forward count"}.get(walked):
        return Reason(walked, f"A pawn needs {needed} to leave Start, not {card_name(card)}.")
    return _by_option(state, walked)


def _passes_entry(geometry: Geometry, step: Step, count: Count) -> Reason | None:
    """The reason against a step that counts forward along the track, past its own entry."""
    if (
        count.steps > 0
        and isinstance(step.source, int)
        and step.target == shifted(step.source, count.steps)
        and step.target not in geometry.ahead(step.color, step.source)
    ):
        entry = geometry.entry(step.color)
        message = f"{step.color.title()} turns into Safety at {entry}, and cannot pass."
        return Reason("safety-entry", message)
    return None


def _distance(state: State, step: Step, walks: dict[Count, CountedHop | str]) -> Reason:
    """Why a pawn on the track or in Safety does not reach the step's target."""
    geometry = state._turn.book.geometry
    targets = [square_name(hop.step.target) for hop in walks.values() if not isinstance(hop, str)]
    for count, walked in walks.items():
        if reason := _passes_entry(geometry, step, count):
            return reason
        if not isinstance(walked, str):
            if reason := _enters_safety_wrongly(geometry, step, walked):
                return reason
        elif walked in OPTIONS:
            if not targets:
                return _by_option(state, walked)
        elif step.target is HOME or not targets:
            left = len(geometry.ahead(step.color, step.source))
            message = f"{count.steps} is too many. Home takes the exact count: {left}."
            return Reason(walked, f"From {step.source}, {message}")
    return Reason(
        count.rule,
        f"From {step.source}, {card_name(count.card)} takes a pawn to {join_words(targets, 'or')},"
        f" not to {square_name(step.target)}.",
    )


def _enters_safety_wrongly(geometry: Geometry, step: Step, hop: Hop) -> Reason | None:
    """The reason against a step from the track into Safety, where the count leads to `hop`."""
    if step.target not in SAFETY or not isinstance(step.source, int):
        return None
    entry, passed = geometry.entry(step.color), (step.source, *hop.path[:-1])
    if "backward" in hop.rules:
        if entry in passed[1:]:
            return Reason("backward", "A pawn cannot back into Safety.")
    elif entry not in passed and set(passed) & set(geometry.entries):
        message = f"{step.color.title()} enters only its own Safety zone, from {entry}."
        return Reason("safety-entry", message)
    return None


def _sorry(state: State, step: Step) -> Reason:
    if hop := sorry_hop(state._turn, state._board, step):
        return _blocked(state, state._board, hop)
    if step.source is not START:
        return Reason("sorry-card", "Sorry! moves a pawn from Start, not one that is already out.")
    opponents = (color for color in state.players if color not in state._turn.team)
    if step.target not in TRACK and any(step.target in state.pawns(c) for c in opponents):
        return Reason("safety-protects", "A pawn in Start, Safety or Home cannot be bumped.")
    message = f"Sorry! takes the place of an opponent's pawn: {square_name(step.target)} has none."
    if state.rules.teams and not state.rules.partners_block:
        message += " With no opponent on the track, it takes a partner's place."
    if state.rules.sorry_four:
        message += " It may count four instead."
    return Reason("sorry-card", message)


def _switch(state: State, card: Card, step: Step) -> Reason:
    if card is not ELEVEN:
        return Reason("eleven-switch", f"Only an 11 switches pawns, not {card_name(card)}.")
    if step.source not in TRACK or step.target not in TRACK:
        return Reason("safety-protects", "A pawn in Start, Safety or Home cannot be switched.")
    turn, board = state._turn, state._board
    can_count = bool(forced_moves(turn, board, turn.tables.drawn[ELEVEN]))
    if hops := switch_hops(turn, board, step, can_count):
        return _blocked(state, play_hop(board, hops[0]), hops[1])
    other = state.occupant(step.target)
    if state.rules.partner_switch and other in state._turn.team and other is not step.color:
        return Reason(
            "partner-switch",
            f"Partners switch only from {state.turn}'s own pawn, and only when the team has no"
            " forward 11 and no opponent is on the track.",
        )
    return Reason("eleven-switch", f"A switch needs an opponent's pawn: {step.target} has none.")


def _split(state: State, card: Card, steps: tuple[Step, ...]) -> Reason:
    if card is not SEVEN:
        return Reason("seven-split", f"Only a 7 can be split, not {card_name(card)}.")
    if len(steps) > state._turn.book.most_parts:
        return Reason("seven-split", f"A 7 is split between two pawns, not {len(steps)}.")
    if reason := _split_pawns(state, steps):
        return reason
    hops = find_split(state._turn, steps)
    return _split_order(state, hops) if hops else _split_distance(state, *steps)


def _split_pawns(state: State, steps: tuple[Step, ...]) -> Reason | None:
    """What is wrong with the pawns that a split picks up."""
    waiting, landings = state._board, state._turn.book.landings[Way.FORWARD]
    used: list[Spot] = []  # where the pawns of earlier parts were, and where they are now
    for step in steps:
        source = SPOTS[step.color][step.source]
        if source in used and not waiting & source.mask:
            between = "among" if state.rules.any_split else "between two"
            return Reason("seven-split", f"A split is {between} different pawns.")
        if reason := _pawn(state, step):
            return reason
        waiting -= source.one
        used += source, landings[step.color][step.target].end
    return None


def _split_order(state: State, hops: tuple[CountedHop, ...]) -> Reason:
    """Why parts that add up to seven cannot be played in this order."""
    board, advice = state._board, ""
    if any(play_split(board, order) for order in permutations(hops)):
        advice = " The other order is legal." if len(hops) == 2 else " Another order is legal."
    # The first part that cannot be played is the one to speak of.
    played = next(n for n in range(len(hops)) if not play_split(board, hops[: n + 1]))
    earlier, hop = hops[:played], hops[played]
    if any(each.sweeps & hop.source.mask for each in earlier):
        which = "The first" if played == 1 else "An earlier"
        message = f"{which} part sends the pawn on {hop.step.source} to Start.{advice}"
        return Reason("split-order", message)
    return _blocked(state, reduce(play_hop, earlier, board), hop, advice)


def _split_distance(state: State, *steps: Step) -> Reason:
    book = state._turn.book
    for step in steps:
        for count in PARTS:
            walked = book.hop(SPOTS[step.color][step.source], count)
            if step.source is START and isinstance(walked, str):
                return Reason(walked, "A part of a 7 cannot take a pawn out of Start.")
            if reason := _forbidden_by_option(state, step, count, walked):
                return reason
            if reason := _passes_entry(book.geometry, step, count):
                return reason
    parts = "two parts must both" if len(steps) == 2 else "parts must all"
    message = f"The {parts} go forward, and add up to seven before any slide."
    return Reason("seven-split", message)
