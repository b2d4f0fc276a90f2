"""Explains why a split is illegal."""

from functools import reduce
from itertools import permutations

from sorry_rules.core.board import (
    START,
)
from sorry_rules.core.cards import SEVEN, Card, card_name
from sorry_rules.core.move import Step
from sorry_rules.core.moves.refusals.reason import Reason, about_step, blocked
from sorry_rules.core.moves.refusals.steps import against_pawn, passes_entry
from sorry_rules.core.moves.splits import find_split, play_split
from sorry_rules.core.state import State
from sorry_rules.core.tables.bitboard import SPOTS, Spot
from sorry_rules.core.tables.hops import CountedHop, play_hop
from sorry_rules.core.tables.landings import Way
from sorry_rules.core.tables.walks import PARTS

_FAR = 12  # a target further ahead than this is assumed to be a backward move


def against_split(state: State, card: Card, steps: tuple[Step, ...]) -> Reason:
    if card is not SEVEN:
        return Reason("seven-split", f"Only a 7 can be split, not {card_name(card)}.")
    if len(steps) > state._turn.book.most_parts:
        return Reason("seven-split", f"A 7 is split between two pawns, not {len(steps)}.")
    if reason := _split_pawns(state, steps):
        return reason
    hops = find_split(state._turn, steps)
    return _split_order(state, hops) if hops else _split_distance(state, *steps)


def _split_pawns(state: State, steps: tuple[Step, ...]) -> Reason | None:
    """Returns why the split cannot use these pawns, or None if it can."""
    waiting, landings = state._board, state._turn.book.landings[Way.PART]
    used: list[Spot] = []  # where the pawns of earlier parts were, and where they are now
    for step in steps:
        source = SPOTS[step.color][step.source]
        if source in used and not waiting & source.mask:
            between = "among" if state.rules.any_split else "between two"
            return Reason("seven-split", f"A split is {between} different pawns.")
        if reason := against_pawn(state, step):
            return about_step(reason, step)
        waiting -= source.one
        used += source, landings[step.color][step.target].end
    return None


def _split_distance(state: State, *steps: Step) -> Reason:
    book = state._turn.book
    for step in steps:
        for count in PARTS:
            walked = book.hop(SPOTS[step.color][step.source], count)
            if step.source is START and isinstance(walked, str):
                return Reason(walked, "A part of a 7 cannot take a pawn out of Start.")
            if reason := passes_entry(book.geometry, step, count):
                return about_step(reason, step)
    parts = "two parts must both" if len(steps) == 2 else "parts must all"
    message = f"The {parts} go forward, and add up to seven before any slide."
    aheads = [book.geometry.ahead(step.color, step.source)[:_FAR] for step in steps]
    if all(step.target in ahead for step, ahead in zip(steps, aheads, strict=True)):
        total = sum(ahead.index(s.target) + 1 for s, ahead in zip(steps, aheads, strict=True))
        message += f" These add up to {total}."
    return Reason("seven-split", message)


def _split_order(state: State, hops: tuple[CountedHop, ...]) -> Reason:
    """Explains why parts that add up to seven cannot be played in this order."""
    board, advice = state._board, ""
    if any(play_split(board, order) for order in permutations(hops)):
        advice = " The other order is legal." if len(hops) == 2 else " Another order is legal."
    # Report the first part that cannot be played.
    played = next(n for n in range(len(hops)) if not play_split(board, hops[: n + 1]))
    earlier, hop = hops[:played], hops[played]
    if any(each.sweeps & hop.source.mask for each in earlier):
        which = "The first" if played == 1 else "An earlier"
        message = f"{which} part sends the pawn on {hop.step.source} to Start.{advice}"
        return about_step(Reason("split-order", message), hop.step)
    return blocked(state, reduce(play_hop, earlier, board), hop, advice)
