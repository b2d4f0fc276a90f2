"""Names the pawns of a position, and describes moves by counting squares: "A goes back 1"."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import attrs

from sorry_rules.core.board import HOME, PROGRESS, SAFETY, START, Square, is_backward
from sorry_rules.core.cards import SORRY, Card, card_name
from sorry_rules.core.colors import Color
from sorry_rules.core.events import (
    Bumped,
    Event,
    Moved,
    ReachedHome,
    Slid,
    Started,
    Switched,
    Won,
    events,
)
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import KEEP, PASS, SPLIT, Move, played_card
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply
from sorry_rules.core.rules import team
from sorry_rules.core.state import State, side_to_move
from sorry_rules.game.pawn_ids import PawnIds, first_ids, numbered

Pawn: TypeAlias = tuple[Color, int]  # a colour, and an index into `Scene.ids[color]`

DEEDS = {"win": "win", "bump": "bump an opposing pawn", "home": "bring a pawn Home"}

_LETTERS = "ABCDEFGHJKLMNPQR"  # without I and O, which look like digits


@attrs.frozen
class Scene:
    """A position as it is described to the solver, whose colour is `solver`.

    By default a pawn is named by its square, as in "your pawn on 57". A real board has no numbers,
    so a scene can name pawns by `letters` instead. `ids` lists each colour's squares in a fixed
    order of pawns, so that a pawn keeps its letter as it moves.
    """

    state: State
    solver: Color
    ids: PawnIds
    letters: Mapping[Pawn, str]

    @staticmethod
    def of(state: State, *, lettered: bool = False) -> "Scene":
        """Returns a puzzle's opening scene. If `lettered`, the solver's leading pawn is A."""
        side, ids = side_to_move(state), first_ids(state)
        pawns = [
            (c, index) for c in ids for index, square in enumerate(ids[c]) if square is not HOME
        ]
        seats = sorted(ids, key=lambda color: (color not in side, color is not state.turn))
        pawns.sort(
            key=lambda pawn: (seats.index(pawn[0]), -PROGRESS[pawn[0]][ids[pawn[0]][pawn[1]]])
        )
        return Scene(
            state, state.turn, ids, dict(zip(pawns, _LETTERS, strict=False)) if lettered else {}
        )

    @property
    def side(self) -> tuple[Color, ...]:
        return team(self.state.rules, self.solver)

    @property
    def rivals(self) -> list[Color]:
        """The colours that the solver plays against."""
        return [color for color in self.state.players if color not in self.side]

    @property
    def opponents(self) -> str:
        """The `rivals`, in words."""
        return join_words(self.rivals)

    def after(self, move: Move) -> "Scene":
        _, ids = numbered(self.ids, events(self.state, move))
        return attrs.evolve(self, state=apply(self.state, move), ids=ids)

    def name(self, color: Color, square: Square) -> str:
        """Returns the name of the pawn of `color` on `square`."""
        is_there = square in self.ids.get(color, ())
        return self._name(color, self.ids[color].index(square) if is_there else None, square)

    def subject(self, color: Color, square: Square) -> str:
        """Returns a pawn's name as "pawn A", where a bare "A" could be read as the article."""
        name = self.name(color, square)
        return f"pawn {name}" if len(name) == 1 else name

    def _name(self, color: Color, index: int | None, square: Square | None = None) -> str:
        if index is not None:
            square = self.ids[color][index]
            if letter := self.letters.get((color, index)):
                return letter if color is self.solver else f"{color}'s {letter}"
        owner = "your" if color is self.solver else f"{color}'s"
        where = f"in {str(square).title()}" if square in (START, HOME) else f"on {square}"
        return f"{owner} pawn {where}"

    def tell(self, move: Move) -> str:
        """Describes a legal move as a clause, such as "A goes back 1, and slides"."""
        if not move.steps:
            return self._without_a_step(move)
        with_card = " with the Sorry! card" if move.card is SORRY else ""
        with_card = " with a saved Sorry! card" if move.saved else with_card
        parts: list[list[str]] = []
        moving: Pawn | None = None
        for event in numbered(self.ids, events(self.state, move))[0]:
            if isinstance(event, Started | Moved | Switched):
                moving = event.color, event.pawn or 0
                name = self._name(*moving)
                if name.endswith(" pawn in Start"):
                    name = f"one of {name.removesuffix(' pawn in Start')} pawns"
                parts.append([f"{name} {self._deed(event)}{with_card}"])
            elif clause := self._consequence(event, moving):
                parts[-1].append(clause)
        return "; then ".join(map(_joined, parts))

    def tell_card(self, move: Move) -> str:
        """Describes a move as `tell` does, and names the card unless it is already obvious."""
        told = self.tell(move)
        is_counted = move.kind is not SPLIT and re.search(rf"(forward|back) {move.card}\b", told)
        is_plain = is_counted or not move.steps or played_card(move) is SORRY
        return told if is_plain else f"with the {move.card}, {told}"

    def _deed(self, event: Started | Moved | Switched) -> str:
        if isinstance(event, Switched):
            return f"switches places with {self._name(event.other, event.other_pawn)}"
        count = len(event.path)
        if isinstance(event, Started):
            return "comes out of Start" if count == 1 else f"goes forward {count} from Start"
        if is_backward(event.source, event.path):
            return f"goes back {count}"
        enters = event.target in SAFETY and event.source not in SAFETY
        return f"goes forward {count}{' into Safety' if enters else ''}"

    def _consequence(self, event: Event, moving: Pawn | None) -> str:
        match event:
            case Slid(color):
                is_moving = (color, event.pawn) == moving
                return "slides" if is_moving else f"sends {self._name(color, event.pawn)} sliding"
            case Bumped(color):
                return f"bumps {self._name(color, event.pawn)}"
            case ReachedHome():
                return "reaches Home"
            case Won():
                return "wins the game"
        return ""

    def _without_a_step(self, move: Move) -> str:
        is_solver = move.player is self.solver
        player, s = ("you", "") if is_solver else (str(move.player), "s")
        if move.kind is KEEP:
            return f"{player} keep{s} the Sorry! card for later"
        passes = "pass" if is_solver else "passes"
        if any(other.kind is not PASS for other in legal_moves(self.state, move.card)):
            return f"{player} {passes}"
        return f"{player} cannot use the {face(move.card)}, and {passes}"


def _joined(clauses: list[str]) -> str:
    *most, last = clauses
    return f"{', '.join(most)}, and {last}" if most else last


def sentence(clause: str) -> str:
    """Returns the clause with a capital letter and a full stop."""
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith(("!", "?", ".")) else ".")


def face(card: Card) -> str:
    """Returns a card's name for use after "the" or "your"."""
    return "Sorry! card" if card is SORRY else str(card)


def printed_face(card: Card) -> str:
    """Returns the text that is printed on a card."""
    return "Sorry!" if card is SORRY else str(card)


def a_card(card: Card) -> str:
    return "a Sorry! card" if card is SORRY else card_name(card)


def card_list(cards: Iterable[Card], last: str = "and") -> str:
    return join_words(map(a_card, cards), last)
