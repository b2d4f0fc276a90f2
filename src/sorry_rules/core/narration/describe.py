"""Describes a move in a sentence."""

from collections.abc import Iterable, Mapping

from sorry_rules.core.board import is_backward
from sorry_rules.core.cards import SORRY
from sorry_rules.core.colors import Color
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
from sorry_rules.core.narration.phrases import Wording
from sorry_rules.core.state import ColorKey, State

_PLAIN = {Passed: "pass", Kept: "keep", DrawsAgain: "draw-again"}


def describe(
    state: State,
    move: Move,
    *,
    names: Mapping[ColorKey, str] | None = None,
    phrases: Mapping[str, str] | None = None,
) -> str:
    """Returns a sentence that describes what happens in `move`.

    `names` maps colours to player names, which are used instead of the colours. `phrases` overrides
    entries of the English `PHRASES`, by key.

    Raises `IllegalMoveError` if the move is illegal, and `SorryError` if a phrase has an unknown
    key or field.

    >>> from sorry_rules import parse_move, parse_state
    >>> state = parse_state("red=13 yellow=18")
    >>> describe(state, parse_move(state, "3:13-16"))
    "Red moves from 13 to 16, slides to 19 and bumps yellow's pawn on 18."
    >>> describe(state, parse_move(state, "3:13-16"), names={"red": "Ana", "yellow": "Luis"})
    "Ana moves from 13 to 16, slides to 19 and bumps Luis's pawn on 18."
    """
    return sentence_of(Wording(names, phrases), state, move)


def sentence_of(say: Wording, state: State, move: Move) -> str:
    clauses = clauses_of(say, events(state, move), move.player, [s.color for s in move.steps])
    sentence = "split" if move.kind is SPLIT else "sentence"
    if move.steps and played_card(move) is SORRY:
        sentence = "saved-sorry" if move.saved else "sorry"
    return say(sentence, player=say.subject(move.player), clauses=clauses)


def clauses_of(say: Wording, happened: Iterable[Event], player: Color, moving: list[Color]) -> str:
    """Returns the clauses that describe what `player` does, joined into one string.

    `moving` lists the colours of the pawns that the player moves. A sliding pawn of any other
    colour is the other pawn of a switch.
    """
    parts: list[list[str]] = [[]]
    for event in happened:
        if isinstance(event, Started | Moved) and parts[-1]:
            parts.append([])
        if clause := _clause(say, event, player, moving):
            parts[-1].append(clause)
    return say("then").join(map(say.joined, parts))


def _clause(say: Wording, event: Event, player: Color, moving: list[Color]) -> str:
    def about(key: str, color: Color, **fields: str) -> str:
        """Returns a clause about a pawn of the player or the player's partner."""
        return say(key if color is player else f"{key}-partner", owner=say.name(color), **fields)

    match event:
        case Started(color, target):
            return about("start", color, target=say.square(target))
        case Moved(color, source, target, path):
            key = "back" if is_backward(source, path) else "move"
            return about(key, color, source=say.square(source), target=say.square(target))
        case Switched(color, source, target, other):
            return about(
                "switch", color, source=str(source), target=str(target), other=say.name(other)
            )
        case Slid(color, _, target):
            key = "slide" if color in moving else "slide-other"
            return say(key, owner=say.name(color), target=say.square(target))
        case Bumped(color, square, by):
            key = "bump-own" if color is player else "bump"
            key = key if by in moving else "bump-by-other"
            return say(key, owner=say.name(color), square=say.square(square))
        case Won(winners):
            partners = [color for color in winners if color is not player]
            return say("win-with", partner=say.name(partners[0])) if partners else say("win")
    return say(_PLAIN[type(event)]) if type(event) in _PLAIN else ""
