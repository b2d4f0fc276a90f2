"""Explains why a single pawn's step is illegal."""

from sorry_rules.core.board import (
    HOME,
    SAFETY,
    START,
    TRACK,
    Geometry,
    shifted,
    square_name,
)
from sorry_rules.core.cards import SORRY, Card, card_name
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import Step
from sorry_rules.core.moves.refusals.reason import Reason, blocked, by_option, with_params
from sorry_rules.core.moves.sorries import sorry_bumps, sorry_hop
from sorry_rules.core.rules import OPTIONS
from sorry_rules.core.state import State, geometry_of
from sorry_rules.core.tables.bitboard import SPOTS
from sorry_rules.core.tables.hops import CountedHop, Hop, barrier_to
from sorry_rules.core.tables.walks import Count, counts


def against_pawn(state: State, step: Step) -> Reason | None:
    """Returns why the player to move cannot move the step's pawn, or None if they can."""
    if step.color not in state._turn.team:
        return Reason("own-pawns", f"{state.turn.title()} cannot move {step.color}'s pawns.")
    return against_source(state, step)


def against_source(state: State, step: Step) -> Reason | None:
    """Returns a reason if the step's source has no such pawn or is Home, and else None."""
    if step.source not in state.pawns(step.color):
        where = "in" if step.source in (START, HOME) else "on"
        message = f"{step.color.title()} has no pawn {where} {square_name(step.source)}."
        if (holder := state.occupant(step.source)) in state._turn.team:
            message += f" The pawn there is {holder}'s."
        return Reason("own-pawns", message)
    if step.source is HOME:
        return Reason("home-is-final", "A pawn in Home never moves again.")
    return None


def too_many_for_home(state: State, step: Step, count: int) -> Reason:
    left = len(geometry_of(state).ahead(step.color, step.source))
    message = f"From {step.source}, {count} is too many. Home takes the exact count: {left}."
    return with_params(Reason("exact-home", message), count=count, needed=left)


def against_step(state: State, card: Card, step: Step) -> Reason:
    """Explains why one of the player's pawns cannot move to the step's target."""
    book, source = state._turn.book, SPOTS[step.color][step.source]
    walks = {count: book.hop(source, count) for count in counts(state.rules, card)}
    hops = [hop for hop in walks.values() if not isinstance(hop, str)]
    for hop in hops:
        if hop.step == step and barrier_to(state._board, hop):
            return blocked(state, state._board, hop)
        if hop.step == step:
            example = sorry_bumps(state._turn, state._board, state._turn.tables.drawn[SORRY])[0]
            return by_option(state, "bump-first", f"It can, on {example.steps[0].target}.")
    for count, walked in walks.items():
        if reason := forbidden_by_option(state, step, count, walked):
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
        return _leave_start(card, next(iter(walks.values())))
    return _distance(state, step, walks)


def forbidden_by_option(
    state: State, step: Step, count: Count, walked: CountedHop | str
) -> Reason | None:
    """Returns a reason if `count` would lead to the target but an option forbids it.

    `walked` is the result of `Rulebook.hop` for that count.
    """
    if not isinstance(walked, str) or walked not in OPTIONS:
        return None
    geometry = state._turn.book.geometry
    if count.steps > 0:
        squares = geometry.ahead(step.color, step.source)[: count.steps]
    elif step.source is not START:
        squares = geometry.behind(step.color, step.source, -count.steps)
    else:
        return None
    return by_option(state, walked) if step.target == squares[-1] else None


def _leave_start(card: Card, walked: CountedHop | str) -> Reason:
    if not isinstance(walked, str):
        message = f"From Start, {card_name(card)} takes a pawn to {walked.step.target}."
        if walked.rule_ids[0] == "start":
            counting = "whole count" if len(walked.path) > 1 else "one step to its start circle"
            message += f" It goes the {counting}."
        return Reason(walked.rule_ids[0], message)
    needed = "a forward count" if walked == "any-start" else "a 1 or a 2"
    return Reason(walked, f"A pawn needs {needed} to leave Start, not {card_name(card)}.")


def passes_entry(geometry: Geometry, step: Step, count: Count) -> Reason | None:
    """Returns a reason if the step continues along the track past the pawn's Safety entry."""
    if (
        count.steps > 0
        and isinstance(step.source, int)
        and step.target == shifted(step.source, count.steps)
        and step.target not in geometry.ahead(step.color, step.source)
    ):
        entry = geometry.entry(step.color)
        message = f"{step.color.title()} turns into Safety at {entry}, and cannot pass."
        return with_params(Reason("safety-entry", message), entry=str(entry))
    return None


def _distance(state: State, step: Step, walks: dict[Count, CountedHop | str]) -> Reason:
    """Explains why a pawn on the track or in Safety does not reach the step's target."""
    geometry = state._turn.book.geometry
    targets = [square_name(hop.step.target) for hop in walks.values() if not isinstance(hop, str)]
    for count, walked in walks.items():
        if reason := passes_entry(geometry, step, count):
            return reason
        if not isinstance(walked, str):
            if reason := _enters_safety_wrongly(geometry, step, walked):
                return reason
        elif walked != "exact-home":
            if not targets:
                return by_option(state, walked)
        elif step.target is HOME or not targets:
            return too_many_for_home(state, step, count.steps)
    card, _, rule = next(iter(walks))
    return Reason(
        rule,
        f"From {step.source}, {card_name(card)} takes a pawn to {join_words(targets, 'or')},"
        f" not to {square_name(step.target)}.",
    )


def _enters_safety_wrongly(geometry: Geometry, step: Step, hop: Hop) -> Reason | None:
    """Returns a reason if the step enters Safety backward or at another colour's entry.

    `hop` is where the count really leads.
    """
    if step.target not in SAFETY or not isinstance(step.source, int):
        return None
    entry, passed = geometry.entry(step.color), (step.source, *hop.path[:-1])
    if "backward" in hop.rule_ids:
        if entry in passed[1:]:
            return Reason("backward", "A pawn cannot back into Safety.")
    elif entry not in passed and set(passed) & set(geometry.entries):
        message = f"{step.color.title()} enters only its own Safety zone, from {entry}."
        return with_params(Reason("safety-entry", message), entry=str(entry))
    return None


def _sorry(state: State, step: Step) -> Reason:
    if hop := sorry_hop(state._turn, state._board, step):
        return blocked(state, state._board, hop)
    if step.source is not START:
        return Reason("sorry-card", "Sorry! moves a pawn from Start, not one that is already out.")
    opponents = (color for color in state.players if color not in state._turn.team)
    if step.target not in TRACK and any(step.target in state.pawns(c) for c in opponents):
        return Reason("safety-protects", "A pawn in Start, Safety or Home cannot be bumped.")
    message = f"Sorry! takes the place of an opponent's pawn: {square_name(step.target)} has none."
    if state.rules.teams and not state.rules.partners_block:
        message += " With no opponent on the track, it takes a partner's place."
    if state.rules.sorry_four:
        stays = state.rules.start != "usual"
        message += " It may count four instead" + (", but not out of Start." if stays else ".")
    return Reason("sorry-card", message)
