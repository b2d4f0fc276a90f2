"""Finds what a solver is likely to get wrong in a position.

A surprise is something that makes a legal move easy to miss. A lure is an illegal move that looks
legal.
"""

from collections.abc import Iterator
from enum import Enum

from sorry_rules.core.board import HOME, PROGRESS, SAFETY, START, is_backward
from sorry_rules.core.cards import Card
from sorry_rules.core.events import Bumped, Moved, Slid, events
from sorry_rules.core.move import KEEP, PASS, SPLIT, SWITCH, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.rules import OPTIONS
from sorry_rules.core.state import State, powers_in, side_to_move
from sorry_rules.near_misses import near_misses_of, rule_against


class Surprise(Enum):
    """A reason why a legal move is easy to miss.

    `points` is what it adds to a puzzle's difficulty, and `rule` is the sentence that explains it.
    """

    OWN_BUMP = 2, "A move is legal even if it sends a pawn of your own side back to Start."
    NULL_MOVE = 2, "A move counts even if the pawn slides back to where it stood."
    INTO_ITS_PLACE = 2, "In a split, a pawn may land on the square that another has just left."
    NO_SWITCH = 2, "If the card has no other use, you may pass instead of switching."
    BACK_IN_SAFETY = 2, "A pawn in Safety can still move backward."
    PAST_ITS_START = 1, "A move backward can take a pawn close to its Safety zone."
    BACK_INSTEAD = 1, "This card can also move a pawn backward."
    SWITCH_BACK = 1, "You may switch even if your pawn loses ground."
    SPLIT_HOME = 1, "A part of a split can take a pawn Home, if another pawn takes the rest."
    JUMP_IN_SAFETY = 1, "A pawn may jump over another one, even in Safety."
    ONLY_A_PASS = 1, "If no pawn can use the card, you pass."
    SAVED_CARD = 1, "A saved Sorry! card can be played in the place of the card that you drew."
    KEEP_IT = 1, "You may always keep a Sorry! card for later."
    PARTNER = 1, "You may move your partner's pawns too."

    def __init__(self, points: int, rule: str) -> None:
        self.points, self.rule = points, rule


def surprises(state: State, *moves: Move) -> list[Surprise]:
    """Returns the surprises in these legal moves, the most surprising first."""
    found = {surprise for move in moves for surprise in _surprises(state, move)}
    return [surprise for surprise in Surprise if surprise in found]


def _surprises(state: State, move: Move) -> Iterator[Surprise]:
    own = {square for color in side_to_move(state) for square in state.pawns(color)}
    can_do_more = not move.steps and len(legal_moves(state, move.card)) > 1
    if move.kind is PASS and any(m.kind is SWITCH for m in legal_moves(state, move.card)):
        yield Surprise.NO_SWITCH
    elif move.kind is PASS and not can_do_more and own - {START, HOME}:
        yield Surprise.ONLY_A_PASS
    if move.kind is KEEP and can_do_more:
        yield Surprise.KEEP_IT
    if move.saved:
        yield Surprise.SAVED_CARD
    left = set()
    for step in move.steps:
        progress = PROGRESS[step.color]
        if step.color is not move.player and step.color in side_to_move(state):
            yield Surprise.PARTNER
        if move.kind is SWITCH and progress[step.target] < progress[step.source]:
            yield Surprise.SWITCH_BACK
        if move.kind is SPLIT and step.target is HOME:
            yield Surprise.SPLIT_HOME
        if (step.color, step.target) in left:
            yield Surprise.INTO_ITS_PLACE
        left.add((step.color, step.source))
    yield from _on_the_way(state, move)


def _on_the_way(state: State, move: Move) -> Iterator[Surprise]:
    for event in events(state, move):
        match event:
            case Bumped(color) if color in side_to_move(state):
                yield Surprise.OWN_BUMP
            case Slid(_, _, end) if move.kind is not SPLIT and end == move.steps[0].source:
                yield Surprise.NULL_MOVE
            case Moved(color, source, target, path) if is_backward(source, path):
                if source in SAFETY:
                    yield Surprise.BACK_IN_SAFETY
                elif PROGRESS[color][target] > PROGRESS[color][source]:
                    yield Surprise.PAST_ITS_START
                if powers_in(state, move.card).forward:
                    yield Surprise.BACK_INSTEAD
            case Moved(color, _, _, path):
                if set(path[:-1]).intersection(SAFETY, state.pawns(color)):
                    yield Surprise.JUMP_IN_SAFETY


def lures(state: State, card: Card) -> dict[str, Move]:
    """Returns illegal moves that look right if you only count squares, one per broken rule."""
    found: dict[str, Move] = {}
    for move in near_misses_of(state, card):
        rule = rule_against(state, move)
        if move.steps and (rule in ("own-square", "exact-home") or rule in OPTIONS):
            found.setdefault(rule, move)
    return found
