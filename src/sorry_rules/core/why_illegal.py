"""Finds the rule that an illegal move breaks, and says what is wrong with the move.

`play` decides whether a move is legal. This module is called only for moves that are not, and picks
the explanation that is most useful to the player. A function named `against_...` returns the
`Reason` why something is illegal.
"""

from functools import reduce
from itertools import permutations

import attrs

from sorry_rules.core.bitboard import SPOTS, Spot
from sorry_rules.core.board import (
    HOME,
    SAFETY,
    START,
    TRACK,
    Geometry,
    Square,
    shifted,
    square_name,
)
from sorry_rules.core.cards import SORRY, Card, card_name
from sorry_rules.core.colors import Color
from sorry_rules.core.hops import CountedHop, Hop, barrier_to, landings, play_hop
from sorry_rules.core.messages import join_words, spelled
from sorry_rules.core.move import (
    KEEP,
    PASS,
    SPLIT,
    STEP,
    SWITCH,
    Move,
    Step,
    make_split,
    played_card,
)
from sorry_rules.core.movement import Count, Way, arriving, counts, parts
from sorry_rules.core.moves import forcing_move, hops_of_switch, sorry_bumps, sorry_hop
from sorry_rules.core.reason import (
    Reason,
    about_move,
    about_step,
    blocked,
    by_option,
    game_over,
    out_of_turn,
    suggesting,
    with_params,
)
from sorry_rules.core.rulebook import card_words, cards_named, gist
from sorry_rules.core.rules import OPTIONS, card_powers, cards_that, defined_cards
from sorry_rules.core.splits import find_split, play_split
from sorry_rules.core.state import State, powers_in
from sorry_rules.core.tables import hop_by

_FAR = 12  # a target further ahead than this is assumed to be a backward move


def explain(state: State, move: Move) -> Reason:
    """Returns the `Reason` for a move that is known to be illegal."""
    return about_move(against_move(state, move), move)


def against_move(state: State, move: Move) -> Reason:
    """Works like `explain`, but is faster because it leaves out the usual `params`."""
    if state.is_over:
        return game_over(state.winners)
    if move.player is not state.turn:
        return out_of_turn(state, move.player)
    if reason := _saved_card(state, move):
        return reason
    if move.kind is PASS:
        return _pass(state, move.card)
    if move.kind is SPLIT:
        return against_split(state, move.card, move.steps)
    step = move.steps[0]
    if reason := against_pawn(state, step):
        return reason
    if move.kind is SWITCH:
        return _switch(state, move.card, step)
    return against_step(state, move)


def _pass(state: State, card: Card) -> Reason:
    example = forcing_move(state._turn, state._board, state._turn.cards[card])
    assert example
    if example.kind is SWITCH:
        return suggesting(by_option(state, "must-switch"), f"One switch is {example}.", example)
    reason = Reason("must-move", "This card can be used, so it must be played.")
    return suggesting(reason, f"Try {example}.", example)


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


def _lacks(state: State, card: Card, power: str, rule: str, deed: str) -> Reason:
    """Explains that `card` does not have a power, by which the other cards do `deed`."""
    message = f"No card {deed}."
    if cards_that(power, state.rules):
        message = f"Only {cards_named(power, state.rules)} {deed}, not {card_name(card)}."
    return Reason(rule, message + _what_it_does(state, card))


def _what_it_does(state: State, card: Card) -> str:
    """Returns a sentence on the powers of a card that the rule set defines, and otherwise ""."""
    if card not in defined_cards(state.rules):
        return ""
    return f" With {card_name(card)} you may {card_words(card, state.rules)}."


def _switch(state: State, card: Card, step: Step) -> Reason:
    turn, board, table = state._turn, state._board, state._turn.cards[card]
    if not table.powers.switch:
        return _lacks(state, card, "switch", "eleven-switch", "switches pawns")
    if step.source not in TRACK or step.target not in TRACK:
        return Reason("safety-protects", "A pawn in Start, Safety or Home cannot be switched.")
    if hops := hops_of_switch(turn, board, table, step):
        return blocked(state, play_hop(board, hops[0]), hops[1])
    other = state.occupant(step.target)
    if state.rules.partner_switch and other in state._turn.team and other is not step.color:
        return Reason(
            "partner-switch",
            f"Partners switch only from {state.turn}'s own pawn, and only when the team has no"
            f" other use for {card_name(card)} and no opponent is on the track.",
        )
    return Reason("eleven-switch", f"A switch needs an opponent's pawn: {step.target} has none.")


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
    left = len(state._turn.geometry.ahead(step.color, step.source))
    message = f"From {step.source}, {count} is too many. Home takes the exact count: {left}."
    return with_params(Reason("exact-home", message), count=count, needed=left)


def _walked(state: State, step: Step, count: Count) -> CountedHop | str:
    """Returns the hop of the step's pawn by `count`, or the id of the rule against it."""
    return hop_by(state.rules, state._turn.geometry, SPOTS[step.color][step.source], count)


def against_step(state: State, move: Move) -> Reason:
    """Explains why one of the player's pawns cannot move to the step's target."""
    card, step = played_card(move), move.steps[0]
    walks = {count: _walked(state, step, count) for count in counts(state.rules, card)}
    hops = [hop for hop in walks.values() if not isinstance(hop, str)]
    for hop in hops:
        if hop.step == step and barrier_to(state._board, hop):
            return blocked(state, state._board, hop)
        if hop.step == step:
            table = (state._turn.saved_cards if move.saved else state._turn.cards)[move.card]
            example = sorry_bumps(state._turn, state._board, table)[0]
            sentence = f"It can, on {example.steps[0].target}."
            return suggesting(by_option(state, "bump-first"), sentence, example)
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
        return _leave_start(state, card, hops)
    if not powers_in(state, card).counts:
        message = f"{card_name(card).capitalize()} moves no pawn by a count."
        return Reason("card-distance", message + _what_it_does(state, card))
    return _distance(state, card, step, walks)


def _forbidden_by_option(
    state: State, step: Step, count: Count, walked: CountedHop | str
) -> Reason | None:
    """Returns a reason if `count` would lead to the target but an option forbids it.

    `walked` is the result of `_walked` for that count.
    """
    if not isinstance(walked, str) or walked not in OPTIONS:
        return None
    geometry = state._turn.geometry
    if count.steps > 0:
        squares = geometry.ahead(step.color, step.source)[: count.steps]
    elif step.source is not START:
        squares = geometry.behind(step.color, step.source, -count.steps)
    else:
        return None
    return by_option(state, walked) if step.target == squares[-1] else None


def _leave_start(state: State, card: Card, hops: list[CountedHop]) -> Reason:
    """Explains why a pawn in Start does not reach the target. `hops` are the card's ways out."""
    rules, name = state.rules, card_name(card)
    if hops:
        targets = join_words(dict.fromkeys(hop.step.target for hop in hops), "or")
        message, rule = f"From Start, {name} takes a pawn to {targets}.", hops[-1].rule_ids[0]
        if rule == "start":
            far = "whole count" if rules.start == "count" else "one step to its start circle"
            message += f" It goes the {far}."
        return Reason(rule, message)
    starters = [powers for powers in card_powers(rules).values() if powers.start]
    by_any_count = rules.any_start and all(powers.forward for powers in starters)
    needed = "a forward count" if by_any_count else cards_named("start", rules)
    message = f"A pawn needs {needed} to leave Start, not {name}."
    message = message if starters else gist("leave-start", rules)
    rule = "any-start" if rules.any_start else "leave-start"
    return Reason(rule, message + _what_it_does(state, card))


def _passes_entry(geometry: Geometry, step: Step, count: Count) -> Reason | None:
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


def _distance(state: State, card: Card, step: Step, walks: dict[Count, CountedHop | str]) -> Reason:
    """Explains why a pawn on the track or in Safety does not reach the step's target."""
    geometry = state._turn.geometry
    targets = [square_name(hop.step.target) for hop in walks.values() if not isinstance(hop, str)]
    for count, walked in ((count, walked) for count, walked in walks.items() if count.steps):
        if reason := _passes_entry(geometry, step, count):
            return reason
        if not isinstance(walked, str):
            if reason := _enters_safety_wrongly(geometry, step, walked):
                return reason
        elif walked != "exact-home":
            if not targets:
                return by_option(state, walked)
        elif step.target is HOME or not targets:
            reason = too_many_for_home(state, step, count.steps)
            return attrs.evolve(reason, message=reason.message + _what_it_does(state, card))
    return Reason(
        next(iter(walks)).rule,
        f"From {step.source}, {card_name(card)} takes a pawn to {join_words(targets, 'or')},"
        f" not to {square_name(step.target)}.",
    )


def _enters_safety_wrongly(geometry: Geometry, step: Step, hop: Hop) -> Reason | None:
    """Returns a reason if the step enters Safety backward or at another colour's entry.

    `hop` is where the count really leads.
    """
    if step.target not in SAFETY or not isinstance(step.source, int):
        return None
    entry, passed = geometry.entry(step.color), (step.source, *hop.path.squares[:-1])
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


def against_split(state: State, card: Card, steps: tuple[Step, ...]) -> Reason:
    table, name = state._turn.cards[card], card_name(card)
    if not table.powers.split:
        return _lacks(state, card, "split", "seven-split", "can be split")
    if len(steps) > 2 and not state.rules.any_split:
        message = f"{name.capitalize()} is split between two pawns, not {len(steps)}."
        return Reason("seven-split", message)
    if reason := _split_pawns(state, steps):
        return reason
    hops = find_split(table, steps)
    return _split_order(state, card, hops) if hops else _split_distance(state, card, steps)


def parts_of(state: State, card: Card, color: Color, source: Square) -> dict[Step, Reason | None]:
    """Maps each step that a pawn could take as part of a split to the reason if it is blocked."""
    table, board = state._turn.cards[card], state._board
    hops = filter(None, table.parts[SPOTS[color][source]]) if table.powers.split else ()
    return {hop.step: barrier_to(board, hop) and blocked(state, board, hop) for hop in hops}


def _split_pawns(state: State, steps: tuple[Step, ...]) -> Reason | None:
    """Returns why the split cannot use these pawns, or None if it can."""
    waiting, how = state._board, arriving(state.rules, Way.PART)
    used: list[Spot] = []  # where the pawns of earlier parts were, and where they are now
    for step in steps:
        source = SPOTS[step.color][step.source]
        if source in used and not waiting & source.mask:
            between = "among" if state.rules.any_split else "between two"
            return Reason("seven-split", f"A split is {between} different pawns.")
        if reason := against_pawn(state, step):
            return about_step(reason, step)
        waiting -= source.one
        used += source, landings(state._turn.geometry, how, step.color)[step.target].end
    return None


def _split_distance(state: State, card: Card, steps: tuple[Step, ...]) -> Reason:
    geometry, whole = state._turn.geometry, state._turn.cards[card].whole
    for step in steps:
        for count in parts(state.rules, card):
            walked = _walked(state, step, count)
            if step.source is START and isinstance(walked, str):
                return Reason(
                    walked, f"A part of {card_name(card)} cannot take a pawn out of Start."
                )
            if reason := _passes_entry(geometry, step, count):
                return about_step(reason, step)
    which = "two parts must both" if len(steps) == 2 else "parts must all"
    message = f"The {which} go forward, and add up to {spelled(whole)} before any slide."
    aheads = [geometry.ahead(step.color, step.source)[:_FAR] for step in steps]
    if all(step.target in ahead for step, ahead in zip(steps, aheads, strict=True)):
        total = sum(ahead.index(s.target) + 1 for s, ahead in zip(steps, aheads, strict=True))
        message += f" These add up to {total}."
    return Reason("seven-split", message)


def _split_order(state: State, card: Card, hops: tuple[CountedHop, ...]) -> Reason:
    """Explains why parts that add up to the count cannot be played in this order."""
    board = state._board
    # Report the first part that cannot be played.
    played = next(n for n in range(len(hops)) if not play_split(board, hops[: n + 1]))
    earlier, hop = hops[:played], hops[played]
    if any(each.sweeps & hop.source.mask for each in earlier):
        which = "The first" if played == 1 else "An earlier"
        message = f"{which} part sends the pawn on {hop.step.source} to Start."
        reason = about_step(Reason("split-order", message), hop.step)
    else:
        reason = blocked(state, reduce(play_hop, earlier, board), hop)
    if order := next((each for each in permutations(hops) if play_split(board, each)), None):
        example = make_split(state.turn, card, tuple(each.step for each in order))
        which = "The other" if len(hops) == 2 else "Another"
        return suggesting(reason, f"{which} order is legal.", example)
    return reason
