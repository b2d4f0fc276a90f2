"""A move in words."""

from sorry_rules.core.board import is_backward, square_name
from sorry_rules.core.cards import SORRY
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import SPLIT, Move, played_card
from sorry_rules.core.narration.events import (
    Bumped,
    DrawsAgain,
    Event,
    Kept,
    Moved,
    Passed,
    Slid,
    Started,
    Switched,
    Won,
    events,
)
from sorry_rules.core.state import State


def describe(state: State, move: Move) -> str:
    """What happens in `move`, as an English sentence. Raises `IllegalMoveError` as `apply` does.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=13 yellow=18")
    >>> describe(state, parse_move(state, "3:13-16"))
    "Red moves from 13 to 16, slides to 19 and bumps yellow's pawn on 18."
    """
    parts: list[list[str]] = [[]]
    for event in events(state, move):
        if isinstance(event, Started | Moved) and parts[-1]:
            parts.append([])
        if clause := _clause(event, move):
            parts[-1].append(clause)
    opening = ""
    if move.kind is SPLIT:
        opening = "splits the 7: it "
    elif move.steps and played_card(move) is SORRY:
        opening = f"plays {'a saved ' if move.saved else ''}Sorry!: it "
    return f"{move.player.title()} {opening}{', then '.join(map(join_words, parts))}."


def _clause(event: Event, move: Move) -> str:
    match event:
        case Started(color, target):
            pawn = "a pawn" if color is move.player else f"{color}'s pawn"
            return f"takes {pawn} from Start to {target}"
        case Moved(color, source, target, path):
            pawn = "" if color is move.player else f"{color}'s pawn "
            back = "back " if is_backward(source, path) else ""
            return f"moves {pawn}{back}from {source} to {square_name(target)}"
        case Switched(color, source, target, other):
            pawn = "its" if color is move.player else f"{color}'s"
            return f"switches {pawn} pawn on {source} with {other}'s on {target}"
        case Slid(color, _, target):
            moving = any(step.color is color for step in move.steps)
            return f"slides to {target}" if moving else f"sends {color}'s pawn sliding to {target}"
        case Bumped(color, square, by):
            if all(step.color is not by for step in move.steps):  # both-slide
                return f"has that slide bump {color}'s pawn on {square}"
            whose = "its own" if color is move.player else f"{color}'s"
            return f"bumps {whose} pawn on {square}"
        case Passed():
            return "passes"
        case Kept():
            return "keeps the Sorry! card for later"
        case DrawsAgain():
            return "draws again"
        case Won(winners):
            partners = [color for color in winners if color is not move.player]
            return f"wins with {partners[0]}" if partners else "wins"
    return ""
